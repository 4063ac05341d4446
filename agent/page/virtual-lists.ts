// A virtual list draws only the rows near the view, in a box that a script has made as tall as all of them.

import type { PartialList } from '../contract/page.ts';
import { isField } from './fields.ts';
import { keptQuery } from './kept-queries.ts';
import { boxOf, isPage, isRendered, overflowOf } from './layout.ts';
import { cached } from './layout-cache.ts';
import { childElementsAsSeen } from './seen-order.ts';
import { attributeOf, childrenOf, nativeProperty, parentOf, roleOf, selfAndAncestors, tagOf } from './tree.ts';
import { isVisible } from './visibility.ts';
import { isFace } from './widget-faces.ts';

export interface VirtualList extends PartialList {
  /** The rows' parent. */
  holder: Element;
  /** The box that is as tall as the whole list. */
  sizer: Element;
  scroller: Element;
}

const tallStyle = /(?:^|[ ;])(?:height|padding(?:-top|-bottom)?):[^;]*?(?<![\d.])\d{3,}(?:\.\d+)?px/;
const fewestRows = 3;
/** With fewer rows, a tall box is only one with room to spare. */
const shortestList = 10;
const mostLists = 5;

const hasText = (element: Element): boolean => /\S/.test(nativeProperty(element, 'textContent'));

export const drawnRowsOf = (holder: Element): Element[] =>
  childElementsAsSeen(holder).filter((row) => hasText(row) && boxOf(row).height > 0);

/** The nearest box that scrolls up and down, by a script if not by a bar. */
export const scrollerOf = (element: Element): Element =>
  selfAndAncestors(element).find(
    (box) =>
      !isPage(box) &&
      overflowOf(box) !== 'visible' &&
      nativeProperty(box, 'scrollHeight') > nativeProperty(box, 'clientHeight') + 8,
  ) ??
  document.scrollingElement ??
  document.documentElement;

/** The stretch of the window through which a scroller shows its content. */
export const viewOf = (scroller: Element): { top: number; bottom: number } =>
  scroller === document.scrollingElement ? { top: 0, bottom: innerHeight } : boxOf(scroller);

function holderIn(sizer: Element, depth = 0): Element | undefined {
  const rows = drawnRowsOf(sizer);
  if (rows.length >= fewestRows && new Set(rows.map(tagOf)).size === 1) return sizer;
  return depth < 4
    ? rows
        .values()
        .map((part) => holderIn(part, depth + 1))
        .find(Boolean)
    : undefined;
}

function declaredLengthOf(holder: Element, row: Element): number {
  const grid = selfAndAncestors(holder, 8).find((outer) => attributeOf(outer, 'aria-rowcount') !== null);
  const headings = grid?.querySelectorAll(':is([role=row], tr):has([role=columnheader], th[scope=col])').length ?? 0;
  return grid ? Number(attributeOf(grid, 'aria-rowcount')) - headings : Number(attributeOf(row, 'aria-setsize'));
}

function outgrowsView(sizer: Element): boolean {
  const scroller = scrollerOf(sizer);
  const view = viewOf(scroller);
  return sizer === scroller || boxOf(sizer).height > view.bottom - view.top;
}

function listAt(tall: Element): VirtualList | undefined {
  // An empty box stands in for the rows before or after those that are drawn.
  const sizer = isRendered(tall) && selfAndAncestors(tall, 3).find(hasText);
  const holder = sizer && childrenOf(sizer).length > 0 && outgrowsView(sizer) && holderIn(sizer);
  if (!holder) return undefined;
  const rows = drawnRowsOf(holder);
  const [first = holder, last = holder] = [rows[0], rows.at(-1)];
  const scroller = scrollerOf(holder);
  const [whole, view] = [boxOf(sizer), viewOf(scroller)];
  const height = sizer === scroller ? scroller.scrollHeight : whole.height;
  const drawn =
    rows.reduce((bottom, row) => Math.max(bottom, boxOf(row).bottom), boxOf(last).bottom) - boxOf(first).top;
  const viewHeight = view.bottom - view.top;
  const isPartial =
    drawn >= viewHeight * 0.7 && height - drawn >= Math.max(viewHeight / 2, (fewestRows * drawn) / rows.length);
  const isInEditor = selfAndAncestors(holder).some(
    (outer) => isField(outer) || isFace(outer) || roleOf(outer) === 'code',
  );
  if (!isPartial || isInEditor || !isVisible(holder)) return undefined;
  const declared = declaredLengthOf(holder, first);
  const length = declared > 0 ? declared : Math.round((height * rows.length) / drawn);
  if (length < shortestList) return undefined;
  return { holder, sizer, scroller, drawn: rows.length, length, isExact: declared > 0 };
}

export const virtualLists = cached<void, VirtualList[]>(() => {
  const lists = new Map<Element, VirtualList>();
  for (const tall of keptQuery(document, '[style*=height], [style*=padding]')) {
    const list =
      lists.size < mostLists && tallStyle.test(attributeOf(tall, 'style') ?? '') && parentOf(tall) && listAt(tall);
    if (list) lists.set(list.holder, list);
  }
  return [...lists.values()];
});
