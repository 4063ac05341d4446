// A control's row: the text that tells it from others with the same label.

import { isCheckable } from './control-kinds.ts';
import { hasPositionedCover } from './covered-text.ts';
import { isField, isNativeField, shownValueOf } from './fields.ts';
import { boxOf, isRendered } from './layout.ts';
import { cached, cachedByPair } from './layout-cache.ts';
import { gridOf } from './looks/grids.ts';
import { isFellowCell, isNameless } from './looks/nameless.ts';
import { hasWords, longestString, oneLine } from './strings.ts';
import { type TextOptions, textBeside, visibleTextOf } from './text.ts';
import { childrenOf, matches, parentOf, roleOf, selfAndAncestors, tagOf, walk } from './tree.ts';
import { faceOf, isFace } from './widget-faces.ts';

const deepestInRow = 12;
const tallestRow = 600;
/** A block with more links than this is a menu. */
const mostLinksInRow = 8;
const submenu = 'li > :is(ul, :has(> ul))';

/** These show only under the pointer, or are the same in every row. */
const isLeftOutOfRow = (element: Element): boolean => isOperatedOrPopup(element) || isFace(element);
const isOperatedOrPopup = cached(
  (element: Element): boolean =>
    /^(button|tooltip|menu|listbox)$/.test(roleOf(element) || tagOf(element)) || isField(element),
);

const isMenu = cached(
  (element: Element): boolean =>
    Element.prototype.getElementsByTagName.call(element, 'a').item(mostLinksInRow) !== null,
);

function valuesIn(row: Element): string {
  const values: string[] = [];
  let visited = 0;
  walk(row, {
    enter(element) {
      if (isNativeField(element) && isRendered(element)) values.push(shownValueOf(element));
      return isRendered(element);
    },
    done: () => visited++ > longestString,
  });
  return values.join(' ');
}

/** As a menu's item often does, which saves reading it. */
function holdsOnly(row: Element, control: Element): boolean {
  const parent = parentOf(control);
  const isBeside = (node: Node): boolean => node !== control && (!(node instanceof Text) || /\S/.test(node.data));
  return !!parent && !childrenOf(parent).some(isBeside) && (parent === row || holdsOnly(row, parent));
}

function readRow(control: Element, row: Element, covers: Pick<TextOptions, 'coversIn' | 'seenOnly'> = {}): string {
  const face = faceOf(control) ?? control;
  const isCell = isNameless(control);
  if (row === control && isCell && gridOf(control)) return '';
  if (row === control)
    return textBeside(face, 'previousSibling', covers.seenOnly) || textBeside(face, 'nextSibling', covers.seenOnly);
  if (holdsOnly(row, control)) return '';
  const lineage = ancestorsOf(control);
  const parent = parentOf(control);
  const isOwn = (other: Element): boolean =>
    other === control ||
    (parentOf(other) === parent && matches(other, submenu)) ||
    (isCell && isFellowCell(control, other));
  const skip = (other: Element): boolean => isOwn(other) || (isLeftOutOfRow(other) && !lineage.includes(other));
  // What follows a text box, such as a counter or an error message, changes with what is typed into it.
  const before = isField(control) && !isCheckable(control) ? visibleTextOf(row, { skip, ...covers, until: face }) : '';
  const text = hasWords(before) ? before : visibleTextOf(row, { skip, ...covers });
  if (hasWords(text)) return text;
  // Filling one field of a row must not change the row of the next.
  if (isField(control)) return '';
  const rest = oneLine(`${valuesIn(row)} ${visibleTextOf(row, { skip: isOwn, ...covers })}`);
  return hasWords(rest) ? rest : '';
}

/** The text of `row`, apart from the control's own. */
export const rowTextOf = cachedByPair(readRow);

/** The same, less what is covered. A menu that opens over the row does not change it. */
export const shownRowTextOf = (control: Element, row: Element): string =>
  readRow(control, row, { coversIn: hasPositionedCover(row) ? row : undefined, seenOnly: true });

const outwardsFrom = cached((parent: Element | undefined) => selfAndAncestors(parent, deepestInRow));
const ancestorsOf = (control: Element): Element[] => outwardsFrom(parentOf(faceOf(control) ?? control));
const isRowSized = (element: Element): boolean => boxOf(element).height <= tallestRow;

/** The largest block that the control's row could be. */
export const rowSizedBlockOf = (control: Element): Element | undefined => ancestorsOf(control).findLast(isRowSized);

/** The table row or list item that the control is in. A layout table's cell is too large to count. */
export const declaredRowOf = cached((control: Element): Element | undefined =>
  ancestorsOf(control).find(
    (ancestor) =>
      (/^(tr|li|article)$/.test(tagOf(ancestor)) || /^(row|listitem)$/.test(roleOf(ancestor))) &&
      !(tagOf(ancestor) === 'li' && isMenu(ancestor)) &&
      isRowSized(ancestor) &&
      rowTextOf(control, ancestor) !== '',
  ),
);

/** For controls that share a label: the largest block of a row's size around each that holds none of the others. */
export function rowsAmong(twins: Element[]): (control: Element) => Element {
  const seen = new Set<Element>();
  const shared = new Set<Element>();
  for (const twin of twins) {
    for (let at: Element | undefined = twin; at && !shared.has(at); at = parentOf(at))
      (seen.has(at) ? shared : seen).add(at);
  }
  return (control) => {
    const declared = declaredRowOf(control);
    if (declared && !shared.has(declared)) return declared;
    const own = ancestorsOf(control).filter((ancestor) => !shared.has(ancestor) && !isMenu(ancestor));
    const largest = own.findLast(isRowSized);
    const tellsApart = (row: Element): boolean => rowTextOf(control, row) !== '';
    return (largest && tellsApart(largest) ? largest : own.find(tellsApart)) ?? control;
  };
}
