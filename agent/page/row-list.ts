import type { Failure } from '../contract/failure.ts';
import type { RowList } from '../contract/page.ts';
import { elementOf, rowOf } from './refs.ts';
import { declaredRowOf } from './rows.ts';
import { visibleTextOf } from './text.ts';
import { attributeOf, childrenOf, matches, parentOf, tagOf } from './tree.ts';

/** A list may be split into groups, such as a table for each year. */
const deepestGrouping = 3;
const headings = 'tr:not(:has(td)), :has([role=columnheader])';
const noEntries = `${headings}, article, :is(thead, tfoot, nav, [role=menu], [role=toolbar]) *`;

/** The elements that stand where this one does, in its own group and in groups that are built alike. */
function peersOf(element: Element, depth = 0): Element[] {
  const parent = parentOf(element);
  if (!parent || depth > deepestGrouping) return [element];
  // A row that is not ready often has a class of its own.
  const isAlike = (other: Node): other is Element =>
    other instanceof Element &&
    tagOf(other) === tagOf(element) &&
    (depth === 0 || attributeOf(other, 'class') === attributeOf(element, 'class'));
  const isGrouped = depth > 0 || /^(tr|li)$/.test(tagOf(element)) || attributeOf(parent, 'class') !== null;
  return (isGrouped ? peersOf(parent, depth + 1) : [parent]).flatMap((group) => childrenOf(group).filter(isAlike));
}

export function rowList(id: number): RowList | Failure {
  const element = elementOf(id);
  if (!(element instanceof Element)) return element;
  const own = rowOf(element) ?? element;
  const rows = peersOf(own);
  const texts = (some: Element[]): string[] =>
    some.flatMap((row) => (!matches(row, headings) && visibleTextOf(row)) || []);
  const at = rows.indexOf(own);
  const declared = declaredRowOf(element);
  const isEntry = !!declared && !matches(declared, noEntries);
  return { before: texts(rows.slice(0, at)), own: visibleTextOf(own), after: texts(rows.slice(at + 1)), isEntry };
}
