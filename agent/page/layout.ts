// An element's style and box, and where it stands in relation to the viewport.
import type { Rect } from '../contract/page.ts';
import { cached } from './layout-cache.ts';
import { inherited, parentOf, tagOf } from './tree.ts';

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export type Heights = Pick<Box, 'top' | 'bottom'>;

/** In pixels. Anything thinner cannot be seen. */
export const smallest = 2;

/** A computed style is live, so it can be kept. Making one costs as much as reading three properties. */
export function stylesOf(pseudo?: string): (element: Element) => CSSStyleDeclaration {
  const styles = new WeakMap<Element, CSSStyleDeclaration>();
  return (element) => {
    const known = styles.get(element);
    if (known) return known;
    const style = getComputedStyle(element, pseudo);
    styles.set(element, style);
    return style;
  };
}

export const styleOf = cached(stylesOf());
export const displayOf = cached((element: Element) => styleOf(element).display);
export const boxOf = cached((element: Element) => {
  // Copied, because each field of a DOMRect is a call into the browser.
  const { x, y, width, height } = Element.prototype.getBoundingClientRect.call(element);
  return { x, y, width, height, left: x, top: y, right: x + width, bottom: y + height };
});
export function rectOf(element: Element): Rect {
  const { x, y, width, height } = boxOf(element);
  return { x, y, width, height };
}
export const overflowOf = cached((element: Element) => styleOf(element).overflow);
export const positionOf = cached((element: Element) => styleOf(element).position);
export const viewport = cached<void, Box>(() => ({ left: 0, top: 0, right: innerWidth, bottom: innerHeight }));

export const intersection = (a: Box, b: Box): Box => ({
  left: Math.max(a.left, b.left),
  top: Math.max(a.top, b.top),
  right: Math.min(a.right, b.right),
  bottom: Math.min(a.bottom, b.bottom),
});

export function overlaps(a: Box, b: Box, least = smallest): boolean {
  return (
    Math.min(a.right, b.right) - Math.max(a.left, b.left) >= least &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) >= least
  );
}

export const scrolls = (overflow: string): boolean => overflow === 'auto' || overflow === 'scroll';

/** The root's overflow belongs to the viewport, and so does the body's unless the root has its own. */
export const isPage = (element: Element): boolean =>
  element === document.documentElement ||
  (element === document.body && styleOf(document.documentElement).overflow === 'visible');

/** False where nothing inside can be drawn, so that a walk may skip it. */
export const isRendered = cached((element: Element): boolean => {
  if (displayOf(element) === 'none') return false;
  const parent = parentOf(element);
  return !(parent instanceof HTMLDetailsElement) || parent.open || tagOf(element) === 'summary';
});

export const isBlock = (element: Element): boolean => !/^(inline|contents|ruby|math)/.test(displayOf(element));

/** The part of the viewport that scroll containers leave for an element's content. */
const windowOf = inherited(viewport, (element, outer): Box => {
  const open = positionOf(element) === 'fixed' ? viewport() : outer;
  return /auto|scroll/.test(overflowOf(element)) && !isPage(element) ? intersection(open, boxOf(element)) : open;
});

export const isInViewport = (element: Element): boolean =>
  overlaps(boxOf(element), viewport(), 1) && overlaps(boxOf(element), windowOf(element), 1);
