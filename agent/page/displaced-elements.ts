// An item of a long list is taken to lie where its box is, unless it holds an element that is drawn somewhere else.
import { ChangeLog } from './change-log.ts';
import { boxOf, displayOf, type Heights, positionOf } from './layout.ts';
import { cached } from './layout-cache.ts';
import {
  childElementsOf,
  firstChildElementOf,
  knownRoots,
  nativeProperty,
  nextElementOf,
  parentOf,
  selfAndAncestors,
  shadowRootOf,
} from './tree.ts';

/** In pixels. How far an element may stand out of the one around it. */
const reach = 100;
/** Only some items of a list this long are measured, so one that is moved within it counts as displaced too. */
export const shortestSampledList = 1000;
const nowhere: Heights = { top: Number.POSITIVE_INFINITY, bottom: Number.NEGATIVE_INFINITY };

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

/** Where the element's content is expected. */
const roomIn = (element: Element, own: Heights): Heights =>
  nativeProperty(element, 'childElementCount') < shortestSampledList ? own : nowhere;

function roomAround(part: Element): Heights {
  const parent = parentOf(part);
  if (!parent) return boxOf(part);
  return roomIn(parent, boxOf(parent).height > 0 ? boxOf(parent) : roomAround(parent));
}

/** Sorts the part's elements into `displaced` and `undrawn`. It goes past the layout cache, which would slow it. */
function search(part: Element): void {
  const waiting = [{ element: part, outer: roomAround(part) }];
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
    outer = roomIn(element, outer);
    if (shadowRootOf(element) || element instanceof HTMLSlotElement)
      for (const child of childElementsOf(element)) waiting.push({ element: child, outer });
    else if (!(element instanceof SVGElement))
      for (let child = firstChildElementOf(element); child; child = nextElementOf(child))
        waiting.push({ element: child, outer });
  }
}

/** The element and its ancestors, up to the one that it cannot leave. */
function lineageOf(element: Element): Element[] {
  const lineage = selfAndAncestors(element);
  if (positionOf(element) !== 'sticky') return lineage;
  // A table's rows and cells stick within the whole table.
  const bound = lineage.findIndex((at, index) => index > 0 && !/^(table-(?!cell)|contents)/.test(displayOf(at)));
  return bound < 0 ? lineage : lineage.slice(0, bound + 1);
}

/** For each element, those of its children that are displaced or hold something that is. */
export const displacedChildren = cached<void, Map<Element, Set<Element>>>(() => {
  for (const node of changes.take(knownRoots())) if (node instanceof Element) search(node);
  for (const known of [displaced, undrawn])
    for (const element of known) if (!element.isConnected) known.delete(element);
  for (const element of [...undrawn]) if (checkVisibility.call(element, drawnNow)) search(element);
  const children = new Map<Element, Set<Element>>();
  for (const element of displaced) {
    const lineage = lineageOf(element);
    for (const [at, parent] of lineage.slice(1).entries())
      children.set(parent, (children.get(parent) ?? new Set()).add(lineage[at] ?? element));
  }
  return children;
});
