// Text that lies under something opaque, however a person scrolls.
import {
  type Box,
  boxOf,
  displayOf,
  intersection,
  isPage,
  isRendered,
  overflowOf,
  overlaps,
  positionOf,
  smallest,
  styleOf,
} from './layout.ts';
import { cached } from './layout-cache.ts';
import { boxOfText, colourOf } from './legibility.ts';
import { nodesIn, type Stretch, stretchesOf } from './long-lists.ts';
import { isPaintedOver } from './paint-order.ts';
import { childElementsOf, inherited, isWithin, nativeProperty, parentOf, tagOf, walk } from './tree.ts';
import { clipOf, opacityOf, takesRoom } from './visibility.ts';

/** Covers are filed by the bands of the page that they reach into, so that a text is compared with few. */
const bandHeight = 200;
const bandOf = (y: number): number => Math.floor(y / bandHeight);
/** In pixels. How far a cover may stand out of the item of a long list that it belongs to. */
const coverReach = 1000;
/** Through more than this, no text can be made out. */
const leastOpacity = 0.97;

const contains = (outer: Box, inner: Box): boolean =>
  outer.left - smallest <= inner.left &&
  outer.right + smallest >= inner.right &&
  outer.top - smallest <= inner.top &&
  outer.bottom + smallest >= inner.bottom;

function isOpaquePicture(picture: HTMLImageElement): boolean {
  if (!picture.complete || picture.naturalWidth === 0 || !/fill|cover/.test(styleOf(picture).objectFit)) return false;
  const canvas = new OffscreenCanvas(8, 8).getContext('2d');
  try {
    canvas?.drawImage(picture, 0, 0, 8, 8);
    return !!canvas?.getImageData(0, 0, 8, 8).data.every((value, at) => at % 4 < 3 || value >= 255 * leastOpacity);
  } catch {
    // Another origin's pixels cannot be read. Most pictures are opaque.
    return true;
  }
}

const backgroundAlphaOf = (element: Element): number => colourOf(styleOf(element).backgroundColor)[3];

/** Whether it fills its rectangle: not masked, blended or turned. */
const isPlain = inherited<boolean>(
  () => true,
  (element, outer) => {
    const { clipPath, maskImage, mixBlendMode, rotate, transform } = styleOf(element);
    if (!outer || mixBlendMode !== 'normal' || [clipPath, maskImage, rotate].some((value) => value !== 'none'))
      return false;
    const { a, b, c, d } = new DOMMatrix(transform);
    return a > 0 && d > 0 && b === 0 && c === 0;
  },
);

const isOpaque = cached((element: Element): boolean => {
  if (!takesRoom(element) || opacityOf(element) < leastOpacity || !isPlain(element)) return false;
  if (backgroundAlphaOf(element) >= leastOpacity) return styleOf(element).backgroundClip !== 'text';
  return element instanceof HTMLImageElement && isOpaquePicture(element);
});

function scrollsItsContent(element: Element): boolean {
  if (isPage(element) || !/auto|scroll/.test(overflowOf(element))) return false;
  const size = (name: 'scrollHeight' | 'clientHeight' | 'scrollWidth' | 'clientWidth') => nativeProperty(element, name);
  return size('scrollHeight') > size('clientHeight') || size('scrollWidth') > size('clientWidth');
}

/** What an element's content moves with, if not with the page. */
const carrierOf = inherited<Element | undefined>(
  () => undefined,
  (element, outer) => (/fixed|sticky/.test(positionOf(element)) || scrollsItsContent(element) ? element : outer),
);

function carrierOfBox(element: Element): Element | undefined {
  if (/fixed|sticky/.test(positionOf(element))) return element;
  const parent = parentOf(element);
  return parent && carrierOf(parent);
}

/** Only a negative `z-index` puts text under the background of an element that holds it. */
const isSunk = inherited(
  () => false,
  (element, outer) => outer || styleOf(element).zIndex.startsWith('-'),
);

const isFixed = (carrier: Element | undefined): boolean => !!carrier && positionOf(carrier) === 'fixed';

/** How far the page can be scrolled each way. */
const scrollRoom = cached<void, { sideways: number; down: number; up: number; view: Box }>(() => {
  const { scrollWidth, scrollHeight, clientWidth, clientHeight } =
    document.scrollingElement ?? document.documentElement;
  const view = { left: 0, top: 0, right: clientWidth, bottom: clientHeight };
  return { sideways: scrollWidth - clientWidth, down: scrollHeight - clientHeight - scrollY, up: scrollY, view };
});

/** The part of the viewport through which scrolling the page can move a box. */
function sweepOf({ left, top, right, bottom }: Box): Box {
  const { sideways, down, up, view } = scrollRoom();
  return intersection({ left: left - sideways, right: right + sideways, top: top - down, bottom: bottom + up }, view);
}

const areaOf = (cover: Element): Box => intersection(boxOf(cover), clipOf(cover));

/** Whether `cover` lies across the box wherever that is scrolled to. */
function staysAcross(cover: Element, box: Box, element: Element): boolean {
  const area = areaOf(cover);
  const [own, other] = [carrierOf(element), carrierOfBox(cover)];
  if (own === other) return contains(area, box);
  if (!own) return isFixed(other) && contains(area, sweepOf(box));
  if (isFixed(own)) return isFixed(other) && contains(area, scrollsItsContent(own) ? boxOf(own) : box);
  const outer = parentOf(own);
  return !!outer && staysAcross(cover, boxOf(own), outer);
}

/** The parts of `box` that lie outside `area`. */
function without(box: Box, area: Box): Box[] {
  if (!overlaps(box, area)) return [box];
  const { top, bottom } = intersection(box, area);
  return [
    { ...box, bottom: top },
    { ...box, top: bottom },
    { top, bottom, left: box.left, right: area.left },
    { top, bottom, left: area.right, right: box.right },
  ].filter((part) => overlaps(part, part));
}

/** Whether covers that move with the text hide it between them. */
function hideTogether(covers: Element[], box: Box, element: Element): boolean {
  if (covers.length < 2) return false;
  const over = covers.filter(
    (cover) => carrierOfBox(cover) === carrierOf(element) && isPaintedOver(cover, element) && isOpaque(cover),
  );
  const open = over.reduce((parts, cover) => parts.flatMap((part) => without(part, areaOf(cover))), [box]);
  return open.length === 0;
}

/** An inline element's box spans lines that it does not fill. */
const mayBeCover = (element: Element): boolean =>
  tagOf(element) === 'img' ||
  (displayOf(element) !== 'inline' && backgroundAlphaOf(element) >= leastOpacity && !isPage(element));

/** A quick look for the usual kind of cover, where the whole test would cost too much. */
export const hasPositionedCover = cached((root: Element): boolean => {
  let found = false;
  walk(root, {
    enter(element) {
      if (!isRendered(element)) return false;
      found = positionOf(element) === 'absolute' && mayBeCover(element) && takesRoom(element);
      return tagOf(element) !== 'svg';
    },
    done: () => found,
  });
  return found;
});

/** Returns the test for text under something in `root`. A long list's items are searched for covers only once text near them is tested. */
export function coveredTextTest(root: Element = document.documentElement): (node: Text) => boolean {
  const bands = new Map<number, Element[]>();
  const fixed: Element[] = [];
  let waiting: Stretch[] = [];
  const searchedAround = new Set<number>();
  function file(cover: Element): void {
    if (isFixed(carrierOfBox(cover))) fixed.push(cover);
    const { top, bottom } = boxOf(cover);
    for (let band = bandOf(top); band <= bandOf(bottom); band++) {
      const filed = bands.get(band) ?? [];
      filed.push(cover);
      bands.set(band, filed);
    }
  }
  function search(part: Element): void {
    walk(part, {
      childrenOf: childElementsOf,
      enter(element) {
        if (!isRendered(element)) return false;
        if (mayBeCover(element)) file(element);
        const stretches = stretchesOf(element);
        for (const stretch of stretches ?? []) waiting.push(stretch);
        return !stretches;
      },
    });
  }
  function searchAround(y: number): void {
    const step = Math.round(y / coverReach);
    if (waiting.length === 0 || searchedAround.has(step)) return;
    searchedAround.add(step);
    const rest: Stretch[] = [];
    // An item may hold a long list of its own, which adds to this array.
    for (const stretch of waiting) {
      if (stretch.top > (step + 1.5) * coverReach || stretch.bottom < (step - 1.5) * coverReach) rest.push(stretch);
      else for (const node of nodesIn(stretch)) if (node instanceof Element) search(node);
    }
    waiting = rest;
  }
  search(root);
  searchAround(0);

  return (node) => {
    const parent = parentOf(node);
    if (!parent || bands.size + waiting.length === 0) return false;
    const { left, right, top, bottom, height } = boxOfText(node);
    // A line is taller than its letters.
    const margin = Math.min(4, height / 5);
    const box = { left, right, top: top + margin, bottom: bottom - margin };
    const carrier = carrierOf(parent);
    const places = [box, ...(carrier ? [boxOf(carrier)] : [])];
    for (const place of places) searchAround((place.top + place.bottom) / 2);
    const near = places.flatMap((place) => bands.get(bandOf((place.top + place.bottom) / 2)) ?? []);
    const mayCover = (cover: Element): boolean => !isWithin(parent, cover) || isSunk(parent);
    const hidesAlone = (cover: Element): boolean =>
      mayCover(cover) && staysAcross(cover, box, parent) && isPaintedOver(cover, parent) && isOpaque(cover);
    if ([...near, ...(isFixed(carrier) ? [] : fixed)].some(hidesAlone)) return true;
    const across = new Set([box.top, box.bottom].flatMap((y) => bands.get(bandOf(y)) ?? []));
    return hideTogether(
      [...across].filter((cover) => overlaps(boxOf(cover), box) && mayCover(cover)),
      box,
      parent,
    );
  };
}

const cachedTestOf = cached((root: Element) => coveredTextTest(root));

export const isCoveredWithin = (root: Element, node: Text): boolean => cachedTestOf(root)(node);

const seenUncovered = new WeakMap<Text, string>();

/**
 * Whether something on the page has covered the text each time that it was looked at. So a menu that opens over a row
 * does not make it another row, and only new text costs a walk of the whole page.
 */
export function wasAlwaysCovered(node: Text): boolean {
  if (seenUncovered.get(node) === node.data) return false;
  if (isCoveredWithin(document.documentElement, node)) return true;
  seenUncovered.set(node, node.data);
  return false;
}
