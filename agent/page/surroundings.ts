// What stands around a control: the material for the question that the person is asked.
import type { Surroundings } from '../contract/controls.ts';
import { fieldValueOf, isSelected } from './describe.ts';
import { dialogOf } from './dialogs.ts';
import { credentialOf, isField } from './fields.ts';
import { blockOf, elementsOf, formOf, isSubmitter } from './forms.ts';
import { faceOf, isCheckable, roleKindOf } from './kinds.ts';
import { boxOf } from './layout.ts';
import { holdsValue, labelOf } from './names.ts';
import { rowOf } from './refs.ts';
import { hasWords, tidy } from './strings.ts';
import { surveyPage } from './survey.ts';
import { type Line, linesOf, visibleTextOf } from './text.ts';
import { attributeOf, isWithin, lineageOf, matches, parentOf } from './tree.ts';

const mostLines = 60;
const mostFields = 60;
const mostFigures = 30;
/** Long enough for the body of a mail. */
const longestValue = 4000;

function distance(a: Element, b: Element): number {
  const [one, other] = [boxOf(a), boxOf(b)];
  const across = Math.max(0, one.left - other.right, other.left - one.right);
  return Math.hypot(across, Math.max(0, one.top - other.bottom, other.top - one.bottom));
}

function byDistance<Item extends { element: Element }>(items: Item[], control: Element): Item[] {
  const measured = items.map((item) => ({ item, away: distance(faceOf(item.element) ?? item.element, control) }));
  return measured.sort((a, b) => a.away - b.away).map(({ item }) => item);
}

/** The `count` items that are nearest to the control, in their own order. */
function nearest<Item extends { element: Element }>(items: Item[], control: Element, count: number): Item[] {
  if (items.length <= count) return items;
  const kept = new Set(byDistance(items, control).slice(0, count));
  return items.filter((item) => kept.has(item));
}

/** The nearest ancestor with other text, widened to hold the fields that the control sends. */
function sectionOf(control: Element): Element {
  const { found, credentials } = surveyPage();
  const candidates = nearest(
    [...found, ...credentials].filter(({ element }) => isField(element)),
    control,
    20,
  );
  const sent = candidates.map(({ element }) => element).filter((field) => blockOf(field)?.buttons.includes(control));
  const isOther = (element: Element): boolean => element === control || roleKindOf(element) === 'button';
  const section = lineageOf(parentOf(control)).find(
    (ancestor) =>
      sent.every((field) => isWithin(field, ancestor)) &&
      (sent.length > 0 || hasWords(visibleTextOf(ancestor, { skip: isOther }))),
  );
  return section ?? document.documentElement;
}

function containerOf(control: Element): { within: Surroundings['within']; container: Element } {
  const form = formOf(control);
  const row = rowOf(control);
  // A form with nothing but its button, as for "Delete", says less than what is around it.
  const isBare = (at: Element): boolean =>
    !matches(at, ':has(input:not([type=hidden], [type=submit], [type=image]), select, textarea)') &&
    !hasWords(visibleTextOf(at, { skip: (element) => roleKindOf(element) === 'button' }));
  for (const container of lineageOf(parentOf(control))) {
    if (container === row) return { within: 'row', container };
    if (container === form && !isBare(form)) return { within: 'form', container };
    if (container === dialogOf(control)) return { within: 'dialog', container };
  }
  return form && !isBare(form)
    ? { within: 'form', container: form }
    : { within: 'section', container: sectionOf(control) };
}

function entryOf(field: Element): Surroundings['fields'] {
  if (!(field instanceof HTMLInputElement && field.type === 'hidden')) {
    const toggles = isCheckable(field);
    if (toggles && !isSelected(field)) return [];
    const value = toggles ? 'checked' : fieldValueOf(field, longestValue);
    return [{ label: labelOf(field), value, ...(!faceOf(field) && { hidden: true }) }];
  }
  return [{ label: tidy(attributeOf(field, 'name') ?? ''), value: fieldValueOf(field), hidden: true }];
}

export function surroundingsOf(control: Element): Surroundings {
  const { within, container } = containerOf(control);
  const survey = surveyPage();
  const inside = (item: { element: Element }): boolean => isWithin(item.element, container);
  const form = formOf(control);
  // A submit button sends all of its form, even from one row of it.
  const sent = form && (isSubmitter(control) || within === 'form') ? elementsOf(form).filter(isField) : [];
  const hidden = Element.prototype.querySelectorAll.call(container, 'input[type=hidden]');
  const shown = [...survey.found, ...survey.credentials]
    .filter(({ element }) => holdsValue(element) || isCheckable(element))
    .filter(inside);
  const fields = [...new Set([...shown.map(({ element }) => element), ...sent, ...hidden])];
  const open = fields.filter((field) => !credentialOf(field)).map((element) => ({ element }));
  const isValue = (element: Element): boolean => element === control || isField(element);
  const lines = linesOf(container, { skip: isValue });
  const kept = nearest(lines, control, mostLines);
  const said = new Set(kept.map(({ text }) => text));
  const isFigure = ({ text }: Line): boolean => /\p{Nd}/u.test(text) && !said.has(text);
  const figures = byDistance(linesOf(document.documentElement, { skip: isValue }).filter(isFigure), control);
  return {
    within,
    inDialog: dialogOf(control) !== undefined,
    lines: kept.map(({ text }) => tidy(text)),
    fields: nearest(open, control, mostFields).flatMap(({ element }) => entryOf(element)),
    credentials: [...new Set(fields.flatMap((field) => credentialOf(field) ?? []))],
    figures: figures.slice(0, mostFigures).map(({ text }) => tidy(text)),
  };
}
