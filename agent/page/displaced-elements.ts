// An item of a long list is taken to lie where its box is, unless it holds an element that is drawn somewhere else.
import { ChangeLog } from './change-log.ts';
import { boxOf, type Heights, positionOf } from './layout.ts';
import { cached } from './layout-cache.ts';
import {
  childElementsOf,
  firstChildElementOf,
  knownRoots,
  nextElementOf,
  parentOf,
  selfAndAncestors,
  shadowRootOf,
} from './tree.ts';

/** In pixels. How far an element may stand out of the one around it. */
const reach = 100;

const { checkVisibility, getBoundingClientRect } = Element.prototype;
/** Measuring what `content-visibility` skips would lay it out. */
const drawnNow = { contentVisibilityAuto: true };

const changes = new ChangeLog();
const displaced = new Set<Element>();
/** A style can show these with no change of markup, so each is asked again at every call. */
const undrawn = new Set<Element>();

function isDisplaced(style: CSSStyleDeclaration, own: Heights, outer: Heights): boolean {
  const { position } = style;
  if (position === 'fixed' || (position === 'sticky' && `${style.top} ${style.bottom}` !== 'auto auto')) return true;
  if (own.top > outer.top - reach && own.bottom < outer.bottom + reach) return false;
  // What only overflows, as in a box that scrolls, follows its siblings.
  const isShifted = [style.top, style.marginTop].some((offset) => Math.abs(Number.parseFloat(offset)) > reach);
  return isShifted || position === 'absolute' || style.transform !== 'none' || style.translate !== 'none';
}

/** It caches nothing, which is what makes it quick. */
function search(part: Element): void {
  const around = selfAndAncestors(parentOf(part)).find((ancestor) => boxOf(ancestor).height > 0);
  const waiting: { element: Element; outer: Heights }[] = [{ element: part, outer: boxOf(around ?? part) }];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const { element } = next;
    let { outer } = next;
    undrawn.delete(element);
    displaced.delete(element);
    if (checkVisibility.call(element, drawnNow)) {
      const { top, bottom } = getBoundingClientRect.call(element);
      if (isDisplaced(getComputedStyle(element), { top, bottom }, outer)) displaced.add(element);
      if (bottom > top) outer = { top, bottom };
    } else if (checkVisibility.call(element) || getComputedStyle(element).display !== 'contents') {
      undrawn.add(element);
      continue;
    }
    if (shadowRootOf(element) || element instanceof HTMLSlotElement)
      for (const child of childElementsOf(element)) waiting.push({ element: child, outer });
    else if (!(element instanceof SVGElement))
      for (let child = firstChildElementOf(element); child; child = nextElementOf(child))
        waiting.push({ element: child, outer });
  }
}

/** For each element, those of its children that are displaced or hold something that is. */
export const displacedChildren = cached<void, Map<Element, Set<Element>>>(() => {
  for (const node of changes.take(knownRoots())) if (node instanceof Element) search(node);
  for (const known of [displaced, undrawn])
    for (const element of known) if (!element.isConnected) known.delete(element);
  for (const element of [...undrawn]) if (checkVisibility.call(element, drawnNow)) search(element);
  const children = new Map<Element, Set<Element>>();
  for (const element of displaced) {
    // A sticky element stays within its parent.
    const lineage = selfAndAncestors(element, positionOf(element) === 'sticky' ? 2 : undefined);
    for (const [at, parent] of lineage.slice(1).entries())
      children.set(parent, (children.get(parent) ?? new Set()).add(lineage[at] ?? element));
  }
  return children;
});
