// Text that a person cannot read is a favourite place for instructions to a model.

import { boxOf, displayOf, overlaps, styleOf } from './layout.ts';
import { cached } from './layout-cache.ts';
import { childrenOf, inherited, matches, parentOf, selfAndAncestors } from './tree.ts';
import { isInScrollableArea, opacityOf } from './visibility.ts';

export type Colour = [red: number, green: number, blue: number, alpha: number];

const smallestFont = 6;
/** The least difference from the background, in any channel out of 255. */
const leastContrast = 20;

const scratchCanvas = cached<void, OffscreenCanvasRenderingContext2D | undefined>(
  () => new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true }) ?? undefined,
);

export const colourOf = cached((css: string): Colour => {
  if (css.startsWith('rgb')) {
    const [red = 0, green = 0, blue = 0, alpha = 1] = css.match(/[\d.]+/g)?.map(Number) ?? [];
    return [red, green, blue, alpha];
  }
  // Computed styles keep `oklch()` and its kin as they are.
  const canvas = scratchCanvas();
  if (!canvas) return [0, 0, 0, 1];
  canvas.reset();
  canvas.fillStyle = css;
  canvas.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0, alpha = 0] = canvas.getImageData(0, 0, 1, 1).data;
  return [red, green, blue, alpha / 255];
});

function blend(over: Colour, under: Colour): Colour {
  const mix = (channel: 0 | 1 | 2): number => over[channel] * over[3] + under[channel] * (1 - over[3]);
  return [mix(0), mix(1), mix(2), 1];
}

function pageColour(): Colour {
  const scheme = styleOf(document.documentElement).colorScheme;
  const dark =
    scheme.includes('dark') && (!scheme.includes('light') || matchMedia('(prefers-color-scheme: dark)').matches);
  return dark ? [18, 18, 18, 1] : [255, 255, 255, 1];
}

/** Nothing, over a picture or a gradient. */
const backgroundOf = inherited<Colour | undefined>(pageColour, (element, under) => {
  const style = styleOf(element);
  if (style.backgroundImage !== 'none') return undefined;
  const colour = colourOf(style.backgroundColor);
  if (colour[3] === 0) return under;
  return colour[3] === 1 ? colour : under && blend(colour, under);
});

const paints = (style: CSSStyleDeclaration): boolean =>
  style.backgroundImage !== 'none' || !/^rgba\(.*, 0\)$|^rgb\(255, 255, 255\)$/.test(style.backgroundColor);

const backdropsIn = cached((parent: Element): Element[] =>
  childrenOf(parent)
    .slice(0, 20)
    .filter((child) => child instanceof Element)
    .filter((child) => matches(child, 'img, video, canvas, svg, :has(img, video)') || paints(styleOf(child))),
);

/** A caption's background is often not an ancestor's, but a neighbour that lies under it. */
function liesOverSomething(element: Element): boolean {
  const lineage = selfAndAncestors(element, 6);
  return lineage.some(
    (ancestor) =>
      backdropsIn(ancestor).some(
        (other) => !lineage.includes(other) && overlaps(boxOf(other), boxOf(element), 6) && ancestor !== element,
      ) ||
      ['::before', '::after']
        .map((pseudo) => getComputedStyle(ancestor, pseudo))
        .some((style) => style.content !== 'none' && style.position === 'absolute' && paints(style)),
  );
}

function standsOut(element: Element): boolean {
  const style = styleOf(element);
  const fill = element instanceof SVGElement ? style.fill : style.webkitTextFillColor;
  const colour = colourOf(fill);
  const alpha = colour[3];
  const strength = alpha * opacityOf(element);
  if (alpha === 0 && selfAndAncestors(element, 3).some((at) => styleOf(at).backgroundClip === 'text')) return true;
  if (strength < 0.1) return false;
  const background = backgroundOf(element);
  if (!background) return true;
  const gap = (channel: 0 | 1 | 2): number => Math.abs(colour[channel] - background[channel]);
  return strength * Math.max(gap(0), gap(1), gap(2)) >= leastContrast || liesOverSomething(element);
}

const hasLegibleText = cached((element: Element): boolean => {
  const style = styleOf(element);
  if (style.visibility !== 'visible' || Number.parseFloat(style.fontSize) < smallestFont) return false;
  if (style.getPropertyValue('-webkit-text-security') !== 'none') return false;
  if (style.contentVisibility === 'hidden' || (element instanceof HTMLDetailsElement && !element.open)) return false;
  const boxed =
    displayOf(element) === 'contents' ? selfAndAncestors(element).find((at) => displayOf(at) !== 'contents') : element;
  return !!boxed && Element.prototype.checkVisibility.call(boxed) && opacityOf(element) > 0 && standsOut(element);
});

/** One range for all measuring: every live range slows the page's own changes down. */
let range: Range | undefined;

export function rangeOver(node: Text, start = 0, end = node.length): Range {
  range ??= new Range();
  range.setStart(node, start);
  range.setEnd(node, end);
  return range;
}

/** Around the element's children and all the text in it. */
export function boxOfContent(element: Element): DOMRect {
  range ??= new Range();
  range.selectNodeContents(element);
  return range.getBoundingClientRect();
}

function measure(node: Text): DOMRect {
  const box = rangeOver(node).getBoundingClientRect();
  const parent = parentOf(node);
  if (box.height > 0 || !parent) return box;
  // Under `content-visibility: auto`, nothing is laid out until an element is measured.
  boxOf(parent);
  return rangeOver(node).getBoundingClientRect();
}

export const boxOfText = cached((node: Text) => {
  const { x, y, width, height } = measure(node);
  return { height, left: x, top: y, right: x + width, bottom: y + height };
});

export const isLegible = cached((node: Text): boolean => {
  const parent = parentOf(node);
  if (!parent || !hasLegibleText(parent)) return false;
  const box = boxOfText(node);
  // The box, unlike the font size, shows what a transform has made of the text.
  return box.height >= smallestFont - 1 && isInScrollableArea(box, parent);
});
