// How much of a control's label and row may change before it is another control.

import { stableLabel } from '../gate/claim.ts';
import { identifiersIn, withoutClocks } from '../gate/text-facts.ts';
import type { MatchStrategy } from '../store/routine-state.ts';

interface Texts {
  label: string;
  row?: string;
}

export const normalLabel = (text: string): string => stableLabel(text).toLowerCase();

/** "Q3" and "v2" are words that many rows share. */
const identifiers = (text: string): string =>
  identifiersIn(text)
    .filter((identifier) => /#|(?:\d\D*){3}/.test(identifier))
    .toSorted()
    .join(' ');

/** From the strictest to the loosest. */
const strategies = {
  text: ({ label, row = '' }: Texts) => [label.toLowerCase(), row],
  clockless: ({ label, row = '' }: Texts) => [withoutClocks(label).toLowerCase(), withoutClocks(row)],
  words: ({ label, row = '' }: Texts) => [normalLabel(label), normalLabel(row)],
  identifiers: ({ label, row = '' }: Texts) => [normalLabel(label), identifiers(row)],
};

function sameBy(strategy: MatchStrategy, wanted: Texts, other: Texts): boolean {
  const [label, row] = strategies[strategy](wanted);
  const [otherLabel, otherRow] = strategies[strategy](other);
  return label === otherLabel && (wanted.row === undefined || (row !== '' && row === otherRow));
}

/** A number may be the account's, which every later row has too. Only another row's shows that it is a row's own. */
const areNumbered = (others: Texts[]): boolean => others.some(({ row = '' }) => identifiers(row) !== '');

/** The looser strategies under which none of its neighbours could be taken for this control. */
export function strategiesThatIdentify(own: Texts, neighbours: Texts[]): MatchStrategy[] {
  return (['clockless', 'words', 'identifiers'] as const)
    .filter((strategy) => strategy !== 'identifiers' || areNumbered(neighbours))
    .filter((strategy) => !neighbours.some((neighbour) => sameBy(strategy, own, neighbour)));
}

/**
 * The same for a row among too many to read: the strategies that keep one of the words which no other row has.
 * `others` gives some of those rows.
 */
export async function strategiesThatKeep(
  uniqueWords: string[],
  own: Texts,
  others: () => Promise<Texts[]>,
): Promise<MatchStrategy[]> {
  const keeps = (strategy: MatchStrategy): boolean => {
    const kept = ` ${strategies[strategy](own)[1]
      ?.toLowerCase()
      .replace(/[^\p{L}\p{N}#-]+/gu, ' ')} `;
    return uniqueWords.some((word) => kept.includes(` ${word} `));
  };
  const kept = (['clockless', 'words', 'identifiers'] as const).filter(keeps);
  return kept.includes('identifiers') && !areNumbered(await others()) ? kept.slice(0, -1) : kept;
}

/** The candidates that match by the strictest strategy that any does. */
export function closest<T extends Texts>(wanted: Texts, toldBy: MatchStrategy[], candidates: T[]): T[] {
  const matches = ['text' as const, ...toldBy].map((strategy) =>
    candidates.filter((candidate) => sameBy(strategy, wanted, candidate)),
  );
  return matches.find(({ length }) => length > 0) ?? [];
}
