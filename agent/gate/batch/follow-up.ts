// Whether a step that follows an item's click does only what the batch's question has shown.
import { plain } from '../../base/text.ts';
import type { Action, PendingWrite } from '../action.ts';
import { type Claim, claimOf } from '../claim.ts';
import { asksIfSure, confirms, textOf, widening, wordsOf } from '../confirmation.ts';
import type { ActionReach } from '../reach.ts';
import { amountsIn, recipientsIn, withoutAmounts } from '../text-facts.ts';
import { type ItemFacts, itemTexts, ownLines, reachOfAction } from './item.ts';

/** What the person has seen that bears on one item. */
export interface Shown {
  item: ItemFacts;
  /** The labels to click after it, and the words of the page's own steps that they have said yes to. */
  words: string[];
  reaches: ActionReach[];
}

/** The other rows of the item's list, and the other items of its batch. */
export interface Neighbours {
  rows: string[];
  items: ItemFacts[];
}

/** In lines. More text than this around a button is the page, and no caption. */
const longestCaption = 3;

const seenTexts = ({ item, words }: Shown): string[] => [...itemTexts(item), ...words];

const holdsNew = (find: (text: string) => string[], lines: string[], seen: string[]): boolean => {
  const known = find(seen.join('\n'));
  return find(lines.join('\n')).some((fact) => !known.includes(fact));
};

const holdsNewFigures = (lines: string[], seen: string[]): boolean =>
  holdsNew(amountsIn, lines, seen) || holdsNew(recipientsIn, lines, seen);

const lowerWords = (text: string): string[] => wordsOf(text.toLowerCase());

/** Whether `step` is the page's own "are you sure?" for the item, by the rule that holds for a single click. */
export function confirmsItem(shown: Shown, step: Action): boolean {
  const { host, profile, address, fields } = shown.item;
  const asked = claimOf(step);
  // These are no names or numbers of something else, though they may be written like them.
  const harmless = [
    ...wordsOf(asked ? textOf(asked).join('\n') : '').filter((word) => asksIfSure.test(word)),
    ...(shown.reaches.includes('delete') ? ['trash', 'bin'] : []),
    ...wordsOf([address.replace(/^\w+:\/\/[^/]*/, ''), ...fields.map(({ value }) => value)].join(' ')),
  ];
  const claim: Claim = {
    identity: { host, profile, kind: '', label: '', action: '', identifiers: [] },
    facts: { label: '', amounts: [], recipients: [], fields: [], text: [...seenTexts(shown), ...harmless] },
  };
  return [undefined, ...shown.reaches].some((reach) => confirms({ claim, reach }, step));
}

/** Whether the yes covers `step`, whose label the question has named. In doubt it does not. `inOtherRow`: of any list. */
export function coversNamedStep(shown: Shown, step: Action, neighbours: Neighbours, inOtherRow: boolean): boolean {
  const claim = claimOf(step);
  const around = step.control?.surroundings;
  const reach = reachOfAction(step);
  if (!claim || !around || claim.identity.host !== shown.item.host || claim.identity.profile !== shown.item.profile)
    return false;
  if (reach && !shown.reaches.includes(reach)) return false;
  if (confirmsItem(shown, step)) return true;

  const seen = seenTexts(shown);
  // The text around an item that has no row may be the whole list, of which the question shows only the start.
  const known = shown.item.inRow ? seen : shown.words;
  if (inOtherRow && holdsNew(lowerWords, [step.control?.row ?? '', ...around.lines], known)) return false;
  const entered = claim.facts.fields.flatMap(({ hidden, value }) => (hidden || value === 'checked' ? [] : value));
  const holdsDraft = entered.some((value) => !seen.join('\n').includes(value));
  if (around.inDialog) return !holdsDraft && !saysMore(textOf(claim), seen, neighbours);
  if (hasOwnObject(claim, shown, around.lines)) return false;
  // What stands beside a toolbar's "Delete" or "Archive" is the page, and says nothing of what the button does.
  if (reach === 'delete' || (!reach && around.within !== 'form')) return true;
  const own = [...claim.facts.text, ...claim.facts.amounts].filter(
    (line) => !neighbours.rows.some((row) => plain(row).includes(line)),
  );
  return !(reach && holdsDraft) && !holdsNewFigures([claim.facts.label, ...own, ...entered], seen);
}

/** Whether a control outside the list is about something else: its row or form has an id, or its caption says "account". */
function hasOwnObject({ identity }: Claim, shown: Shown, lines: string[]): boolean {
  const { item } = shown;
  const known = lowerWords([...seenTexts(shown), item.address, ...item.fields.map(({ value }) => value)].join('\n'));
  const isNew = (word: string): boolean => !known.includes(word);
  const ids =
    identity.action !== '' && identity.action === item.address ? [] : lowerWords(identity.identifiers.join(' '));
  const caption = lines.length <= longestCaption ? lowerWords(lines.join('\n')) : [];
  // "Select all" stands in many a toolbar.
  return [...ids, ...caption.filter((word) => word !== 'all' && widening.test(word))].some(isNew);
}

/** Whether a dialog names a figure or an item that the person has not seen, or speaks of "all". */
function saysMore(lines: string[], seen: string[], { items }: Neighbours): boolean {
  const telling = (text: string): string[] =>
    lowerWords(text).filter((word) => widening.test(word) || (/\d/.test(word) && word !== '1'));
  const [said, own] = [lines.join('\n'), seen.join('\n')];
  const namesOther = items
    .flatMap((other) => [other.label, ...ownLines(other)])
    .some((line) => line.length > 3 && said.includes(line) && !own.includes(line));
  return namesOther || holdsNewFigures(lines, seen) || holdsNew(telling, lines, seen);
}

/** The words of a step that are the same for every item. A yes to one amount or recipient is none to the next. */
export function standingWords(item: ItemFacts, step: Action): string[] {
  const claim = claimOf(step);
  const own = lowerWords(itemTexts(item).join('\n'));
  return lowerWords(withoutAmounts(claim ? textOf(claim).join('\n') : '')).filter((word) => !own.includes(word));
}

/** Whether a message carries text that the agent typed and the question did not show. */
export function carriesUnseenText(shown: Shown, { summary }: PendingWrite): boolean {
  const seen = seenTexts(shown).join('\n');
  return !!summary?.values.some(({ value, isTyped }) => isTyped && !seen.includes(plain(value)));
}
