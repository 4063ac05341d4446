// An item of a batch: what the person is shown of it, and what must still hold at its turn.
import { quote } from '../../base/text.ts';
import type { ControlKind } from '../../contract/controls.ts';
import type { Action } from '../action.ts';
import { type ClaimFacts, claimOf, digest, stableLabel } from '../claim.ts';
import { wordsOf } from '../confirmation.ts';
import { type ActionReach, reachOf } from '../reach.ts';
import { amountsIn, withoutTicking } from '../text-facts.ts';

/** A claim, less what its neighbours' turns will change. These are stored. */
export interface ItemFacts {
  host: string;
  profile: string;
  kind: ControlKind;
  label: string;
  /** Where its link or form leads. */
  address: string;
  reach?: ActionReach;
  /** For a checkbox or a switch, which a click turns the other way. */
  isTicked?: boolean;
  lines: string[];
  fields: ClaimFacts['fields'];
  /** It stands in a row of a list. */
  inRow: boolean;
  /** The text around it also holds other items, so only its label is its own. */
  sharesText?: boolean;
  /** The checksum of that text, which does not change under the pointer. */
  source?: number;
}

const toggles: ControlKind[] = ['checkbox', 'switch'];

export const reachOfAction = ({ triggers = [] }: Action): ActionReach | undefined =>
  triggers.map(reachOf).find(Boolean);

export function itemOf(action: Action): ItemFacts | undefined {
  const { control } = action;
  const claim = claimOf(action);
  if (!claim || !control) return undefined;
  const { identity, facts } = claim;
  // A form inside a row says only a part of what the row does.
  const row = control.surroundings.within === 'form' && control.row ? [withoutTicking(control.row)] : [];
  return {
    host: identity.host,
    profile: identity.profile,
    kind: control.kind,
    label: facts.label,
    address: identity.action,
    reach: reachOfAction(action),
    isTicked: toggles.includes(control.kind) ? !!control.selected : undefined,
    inRow: control.surroundings.within === 'row',
    lines: [...row, ...facts.text],
    fields: facts.fields,
    source: control.surroundings.source,
  };
}

/** Marks the items whose text is a whole list's or form's. */
export function markShared(items: ItemFacts[]): void {
  for (const item of items) {
    const isNeighbour = (other: ItemFacts): boolean => other.source === item.source && other.label !== item.label;
    if (!item.inRow && items.some(isNeighbour)) item.sharesText = true;
  }
}

export const ownLines = ({ sharesText, lines }: ItemFacts): string[] => (sharesText ? [] : lines);

/** The fields that go along with it. A checkbox sends no form, and a batch of them ticks its own on the way. */
export const ownFields = ({ fields, isTicked }: ItemFacts): ItemFacts['fields'] =>
  fields.filter(({ value }) => value && !(isTicked !== undefined && value === 'checked'));

/** All the page's words that a question shows of it. */
export const itemTexts = (item: ItemFacts): string[] => [
  item.label,
  ...ownLines(item),
  ...ownFields(item).flatMap(({ hidden, value }) => (hidden ? [] : value)),
];

/** What a no or a yes to an item is remembered by. */
export const itemKey = (item: ItemFacts): string =>
  digest([item.host, item.profile, item.kind, item.label, item.address, ownLines(item), ownFields(item)]);

const isAmong = (some: unknown[], all: unknown[]): boolean => {
  const known = new Set(all.map((one) => JSON.stringify(one)));
  return some.every((one) => known.has(JSON.stringify(one)));
};
const isSameSet = (one: unknown[], other: unknown[]): boolean => isAmong(one, other) && isAmong(other, one);
const amountsOf = (lines: string[]): string[] => amountsIn(lines.join('\n'));

/**
 * Whether `now` is the item that the person saw. `keptRef`: it is the very element, whose label the page has checked
 * with allowance for what shows under the pointer.
 */
export function isSameItem(seen: ItemFacts, now: ItemFacts, keptRef: boolean): boolean {
  const fixed = ({ host, profile, kind, address, reach, isTicked }: ItemFacts): string =>
    digest([host, profile, kind, address, reach, isTicked]);
  const hasLabel =
    seen.label === now.label || (keptRef && !seen.reach && isSameSet(amountsOf([seen.label]), amountsOf([now.label])));
  // The fields of a form that holds the whole list leave with their rows.
  const hasFields = isAmong(ownFields(now), seen.fields);
  if (fixed(seen) !== fixed(now) || !hasLabel || !hasFields) return false;
  if (seen.sharesText) return seen.reach !== 'pay' || isAmong(amountsOf(now.lines), amountsOf(seen.lines));
  const differsByHover =
    seen.source !== undefined && seen.source === now.source && isSameSet(amountsOf(seen.lines), amountsOf(now.lines));
  return differsByHover || isSameSet(seen.lines, now.lines);
}

export function holdsWords(text: string, part: string): boolean {
  const [all, wanted] = [new Set(wordsOf(text)), wordsOf(part)];
  return wanted.length > 0 && wanted.every((word) => all.has(word));
}

/** Whether `now` may be the item, with a part of its text: with no neighbour left, nothing shows where its row ends. */
export const isSameButAlone = (seen: ItemFacts, now: ItemFacts): boolean =>
  seen.inRow && !now.inRow && isAmong(now.lines, seen.lines) && isSameItem({ ...seen, lines: now.lines }, now, false);

/** Why the items are not of one kind, with the index of the first odd one. */
export function oddOneOut(items: ItemFacts[]): { index: number; why: string } | undefined {
  const [first] = items;
  if (!first) return undefined;
  // A label that several rows share is a command, where a row's own label only names it.
  const commands = items.flatMap(({ kind, label, sharesText }) =>
    kind === 'button' && !sharesText ? stableLabel(label) : [],
  );
  const hasCommand = new Set(commands).size < commands.length;
  const whyOdd = (item: ItemFacts): string | undefined => {
    if (item.host !== first.host || item.profile !== first.profile) return `is on ${item.host}`;
    if (item.kind !== first.kind) return `is a ${item.kind} and the first a ${first.kind}`;
    const isOtherCommand = hasCommand && stableLabel(item.label) !== stableLabel(first.label);
    if (item.reach === first.reach && !isOtherCommand) return undefined;
    return `says ${quote(item.label, 40)} and the first ${quote(first.label, 40)}`;
  };
  return items.flatMap((item, index) => (whyOdd(item) ? { index, why: whyOdd(item) ?? '' } : []))[0];
}
