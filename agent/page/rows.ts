// A control's row: the text that tells it from others with the same label.
import { isField, isNativeField, shownValueOf } from './fields.ts';
import { remembered } from './glance.ts';
import { boxOf, isRendered } from './layout.ts';
import { hasWords, longestString, tidy } from './strings.ts';
import { textBeside, visibleTextOf } from './text.ts';
import { isWithin, lineageOf, matches, parentOf, walk } from './tree.ts';

const deepestInRow = 12;
const tallestRow = 600;
/** These come and go with the pointer, or are the same in every row. */
const passing = 'button, [role=button], [role=tooltip], [role=menu], [role=listbox], [contenteditable]';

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

/** The text of `row`, apart from the control's own. */
export function rowTextOf(control: Element, row: Element): string {
  if (row === control) return textBeside(control, 'previousSibling') || textBeside(control, 'nextSibling');
  const isSubmenu = (other: Element): boolean =>
    parentOf(other) === parentOf(control) &&
    matches(other, 'li > ul, li > :has(> ul)') &&
    matches(control, 'a, button');
  const text = visibleTextOf(row, longestString, (other) => {
    return other === control || isSubmenu(other) || (matches(other, passing) && !isWithin(control, other));
  });
  // Filling one field of a row must not change the row of the next.
  if (hasWords(text) || isField(control)) return text;
  const others = visibleTextOf(row, longestString, (other) => other === control || isSubmenu(other));
  return tidy(`${valuesIn(row)} ${others}`);
}

const ancestorsOf = (control: Element): Element[] => lineageOf(parentOf(control)).take(deepestInRow).toArray();

/** The table row or list item that the control is in. A layout table's cell is too large to count. */
export const declaredRowOf = remembered((control: Element): Element | undefined =>
  ancestorsOf(control).find(
    (ancestor) =>
      matches(ancestor, 'tr, li, article, [role=row], [role=listitem]') &&
      boxOf(ancestor).height <= tallestRow &&
      rowTextOf(control, ancestor) !== '',
  ),
);

/** For controls that share a label: the largest block of a row's size around each that holds none of the others. */
export function rowsAmong(twins: Element[]): (control: Element) => Element {
  const seen = new Set<Element>();
  const shared = new Set<Element>();
  for (const twin of twins) {
    for (const ancestor of lineageOf(twin)) {
      if (shared.has(ancestor)) break;
      (seen.has(ancestor) ? shared : seen).add(ancestor);
    }
  }
  return (control) => {
    const declared = declaredRowOf(control);
    if (declared && !shared.has(declared)) return declared;
    const own = ancestorsOf(control).filter((ancestor) => !shared.has(ancestor));
    const largest = own.findLast((ancestor) => boxOf(ancestor).height <= tallestRow);
    const tellsApart = (row: Element): boolean => rowTextOf(control, row) !== '';
    return (largest && tellsApart(largest) ? largest : own.find(tellsApart)) ?? control;
  };
}
