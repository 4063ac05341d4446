// What makes a page large is a long list, and most of its items lie far from whatever is being read.
import { displacedChildren, shortestSampledList } from './displaced-elements.ts';
import { isLargePage } from './kept-queries.ts';
import type { Heights } from './layout.ts';
import { cached } from './layout-cache.ts';
import { childrenAsSeen, mayBeReordered } from './seen-order.ts';
import { nativeProperty, shadowRootOf } from './tree.ts';

/** The children from `first` up to `next`, and the heights between which they lie. */
export interface Stretch extends Heights {
  first: Node;
  next: Node | null;
}

const shortestLongList = 20;
/** In a sampled list, only one item in this many is measured, apart from those at its ends. */
const stride = 32;
const anywhere: Heights = { top: Number.NEGATIVE_INFINITY, bottom: Number.POSITIVE_INFINITY };

/** Such text counts as part of the item, but does not move with it. */
const isFollowedByText = (item: Element): boolean =>
  nodesIn({ first: item, next: nativeProperty(item, 'nextElementSibling') }).some(
    (node) => node instanceof Text && node.data.trim() !== '',
  );

/** Nothing, unless the element is a long list on a large page, with its items in the order of their markup. */
export const stretchesOf = cached((list: Element): Stretch[] | undefined => {
  const count = isLargePage() && !shadowRootOf(list) ? nativeProperty(list, 'childElementCount') : 0;
  const [items, start] = [
    count >= shortestLongList && nativeProperty(list, 'children'),
    nativeProperty(list, 'firstChild'),
  ];
  if (!items || !start || list instanceof HTMLSlotElement) return undefined;
  const itemAt = (index: number): Element => items.item(index) as Element;
  if (mayBeReordered(list, [itemAt(0), itemAt(1), itemAt(count - 1)])) return undefined;
  const displaced = displacedChildren().get(list);
  const all = displaced ? [...items] : [];
  // One with no height of its own, or with a displaced part, may have content anywhere.
  const heightsOf = (item: Element): Heights => {
    const { top, bottom } = Element.prototype.getBoundingClientRect.call(item);
    const hasDisplacedPart = displaced?.has(item) && (displacedChildren().has(item) || isFollowedByText(item));
    return bottom > top && !hasDisplacedPart ? { top, bottom } : anywhere;
  };
  const isPlainRun = (from: number): boolean =>
    !all.slice(from, from + stride + 1).some((item) => displaced?.has(item));
  const stretches: Stretch[] = [{ first: start, next: itemAt(0), ...anywhere }];
  for (let index = 0; index < count; ) {
    const first = itemAt(index);
    const own = heightsOf(first);
    const isInMiddle = count >= shortestSampledList && index >= stride && index + 2 * stride < count;
    const ahead = isInMiddle && own !== anywhere && isPlainRun(index) ? heightsOf(itemAt(index + stride)) : anywhere;
    const runsDown = ahead.top >= own.top && ahead !== anywhere;
    index += runsDown ? stride : 1;
    const bottom = runsDown ? Math.max(own.bottom, ahead.bottom) : own.bottom;
    // Text between two items may run on for many lines.
    const previous = stretches.at(-1);
    if (previous && own !== anywhere) previous.bottom = Math.max(previous.bottom, own.top);
    stretches.push({ first, next: items.item(index), top: own.top, bottom: index < count ? bottom : anywhere.bottom });
  }
  return stretches;
});

export function nodesIn({ first, next }: Pick<Stretch, 'first' | 'next'>): Node[] {
  const nodes: Node[] = [];
  for (let node: Node | null = first; node && node !== next; node = nativeProperty(node, 'nextSibling'))
    nodes.push(node);
  return nodes;
}

/** The children of an element, less the items of a long list that lie above or below `area`. */
export function childrenNear(parent: Element, area: Heights): readonly Node[] {
  const isNear = ({ top, bottom }: Heights): boolean => top <= area.bottom && bottom >= area.top;
  return stretchesOf(parent)?.filter(isNear).flatMap(nodesIn) ?? childrenAsSeen(parent);
}
