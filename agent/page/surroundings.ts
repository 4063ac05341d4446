// What stands around a control: the material for the question that the person is asked.
import type { ControlContext } from '../contract/controls.ts';
import type { InspectOptions } from '../contract/page.ts';
import { isCheckable, roleKindOf, visibleElementOf } from './control-kinds.ts';
import { fieldValueOf, isSelected } from './describe.ts';
import { dialogOf } from './dialogs.ts';
import { credentialKindsOf, fieldsIn, isField, isWithheld, pageFields } from './fields.ts';
import { elementsOf, enterButtonOf, formOf, implicitFormOf, isSubmitter } from './forms.ts';
import { holdsValue, labelOf } from './labels.ts';
import { boxOf } from './layout.ts';
import { rowOf } from './refs.ts';
import { checksumOf, hasWords, oneLine } from './strings.ts';
import { type Line, linesOf, visibleTextOf } from './text.ts';
import { tickingIn } from './ticking.ts';
import { attributeOf, isWithin, matches, nativeProperty, parentOf, selfAndAncestors } from './tree.ts';
import { takesRoom } from './visibility.ts';

const mostLines = 60;
const mostFields = 60;
const mostFigures = 30;
/** Long enough for the body of a mail. */
const longestValue = 4000;
/** In pixels. Text further from the control is not read, which keeps a huge page quick. */
const farthest = 4000;

function distance(element: Element, control: Element): number {
  const [one, other] = [boxOf(element), boxOf(visibleElementOf(control) ?? control)];
  const across = Math.max(0, one.left - other.right, other.left - one.right);
  return Math.hypot(across, Math.max(0, one.top - other.bottom, other.top - one.bottom));
}

/** The `count` items that are nearest to the control, nearest first. */
function nearest<Item>(items: Item[], count: number, away: (item: Item) => number): Item[] {
  const measured = items.map((item) => ({ item, away: away(item) })).sort((a, b) => a.away - b.away);
  return measured.slice(0, count).map(({ item }) => item);
}

/** The same, in the items' own order. */
function nearestInOrder<Item>(items: Item[], count: number, away: (item: Item) => number): Item[] {
  const kept = new Set(nearest(items, count, away));
  return items.filter((item) => kept.has(item));
}

const hasOwnText = (container: Element, control: Element): boolean =>
  hasWords(visibleTextOf(container, { skip: (element) => element === control || roleKindOf(element) === 'button' }));

/** The nearest ancestor with other text, widened to hold the fields that the control sends. */
function sectionOf(control: Element): Element {
  const shown = pageFields().filter((field) => isField(field) && takesRoom(field));
  const near = nearest(shown, 20, (field) => distance(field, control));
  const sent = near.filter((field) => implicitFormOf(field)?.buttons.includes(control));
  const section = selfAndAncestors(parentOf(control)).find((ancestor) =>
    sent.length > 0 ? sent.every((field) => isWithin(field, ancestor)) : hasOwnText(ancestor, control),
  );
  return section ?? document.documentElement;
}

/** A form with nothing but its button, as for "Delete", says less than what is around it. */
function fullFormOf(control: Element): Element | undefined {
  const form = formOf(control);
  if (!form) return undefined;
  const hasFields = elementsOf(form).some((field) => isField(field) && !matches(field, '[type=hidden]'));
  return hasFields || hasOwnText(form, control) ? form : undefined;
}

function containerOf(control: Element): { within: ControlContext['within']; container: Element } {
  const [row, form, dialog] = [rowOf(control), fullFormOf(control), dialogOf(control)];
  for (const container of selfAndAncestors(parentOf(control))) {
    if (container === row) return { within: 'row', container };
    if (container === form) return { within: 'form', container };
    if (container === dialog) return { within: 'dialog', container };
  }
  return form ? { within: 'form', container: form } : { within: 'section', container: sectionOf(control) };
}

function fieldsOf(control: Element, container: Element): Element[] {
  const form = formOf(control);
  const inside = fieldsIn(container).filter(
    (field) =>
      (holdsValue(field) || isCheckable(field)) &&
      (matches(field, '[type=hidden]') || visibleElementOf(field) || takesRoom(field)),
  );
  // A submit button sends all of its form, even from one row of it.
  const sent = form && (isSubmitter(control) || container === form) ? elementsOf(form).filter(isField) : [];
  return [...new Set([...inside, ...sent])];
}

function entryOf(field: Element): ControlContext['fields'][number] {
  const label = matches(field, '[type=hidden]') ? oneLine(attributeOf(field, 'name') ?? '') : labelOf(field);
  const value = isCheckable(field) ? 'checked' : fieldValueOf(field, longestValue);
  return { label, value, ...(!visibleElementOf(field) && { hidden: true }) };
}

/** "Total" and "$12.00" are often two blocks side by side. Apart, neither says much. */
function withCaptions(lines: Line[]): Line[] {
  const isFigure = (line?: Line): boolean => !!line && /\p{Nd}/u.test(line.text) && !/\p{L}{4}/u.test(line.text);
  const isCaption = (line?: Line): boolean => !!line && line.text.length <= 40 && !/\p{Nd}/u.test(line.text);
  return lines.flatMap((line, index) => {
    const [before, after] = [lines[index - 1], lines[index + 1]];
    if (isCaption(line) && isFigure(after)) return [];
    return isCaption(before) && isFigure(line) ? { ...line, text: `${before?.text} ${line.text}` } : line;
  });
}

export function surroundingsOf(control: Element, { skipsFigures }: InspectOptions): ControlContext {
  const { within, container } = containerOf(control);
  const fields = fieldsOf(control, container);
  const filled = fields.filter((field) => !isWithheld(field) && (!isCheckable(field) || isSelected(field)));
  const fieldAway = (field: Element): number => distance(visibleElementOf(field) ?? parentOf(field) ?? field, control);
  const lineAway = ({ element }: Line): number => distance(element, control);
  // Without the button that Enter triggers, a field has the same facts around it as that button.
  const own = [control, isField(control) && enterButtonOf(control)];
  const skip = (element: Element): boolean =>
    own.includes(element) || isField(element) || (boxOf(element).height > 0 && distance(element, control) > farthest);
  const { top, bottom } = boxOf(visibleElementOf(control) ?? control);
  const near = { top: top - farthest, bottom: bottom + farthest };
  const lines = nearestInOrder(withCaptions(linesOf(container, { skip, near })), mostLines, lineAway).map(({ text }) =>
    oneLine(text),
  );
  const figures = withCaptions(skipsFigures ? [] : linesOf(document.documentElement, { skip, near })).filter(
    ({ text }) => /\p{Nd}/u.test(text) && !lines.includes(oneLine(text)),
  );
  return {
    within,
    inDialog: dialogOf(control) !== undefined,
    lines,
    fields: nearestInOrder(filled, mostFields, fieldAway).map(entryOf),
    ...tickingIn([labelOf(control), ...lines], control),
    source: checksumOf(nativeProperty(container, 'textContent')),
    credentials: credentialKindsOf(fields),
    figures: nearest(figures, mostFigures, lineAway).map(({ text }) => oneLine(text)),
  };
}
