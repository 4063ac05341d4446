import { countOfItems } from '../../contract/batch.ts';
import { itemName } from '../../gate/batch/question.ts';
import type { BatchItem, ItemStatus, StoredBatch } from '../../store/batch-state.ts';
import { filterQuestionFacts } from '../filtering.ts';

/** In the order in which the model is told. */
const headings: [ItemStatus[], string, string][] = [
  [['done'], 'done', 'Done'],
  [['skipped'], 'skipped', 'Skipped'],
  [['unticked'], 'unticked', 'Unticked or denied by the person, so leave these alone'],
  [['failed'], 'not finished', 'Not finished'],
  [['unsure', 'begun', 'sent'], 'in doubt', 'In doubt: these may have gone through, so check and do not repeat them'],
  [['waiting'], 'not begun', 'Not begun'],
];

/** `summary` is for the person's story, and `text` tells the model of each item. */
export function reportOn(batch: StoredBatch, mask: (text: string) => string): { summary: string; text: string } {
  const line = ({ ref, facts, note }: BatchItem): string =>
    `- ${itemName(filterQuestionFacts(facts, mask))} (was ${ref})${note ? `: ${note}` : ''}`;
  const groups = headings
    .map(([statuses, word, heading]) => ({
      word,
      heading,
      items: batch.items.filter(({ status }) => statuses.includes(status)),
    }))
    .filter(({ items }) => items.length > 0);
  const counts = groups.map(({ word, items }) => `${items.length} ${word}`).join(', ');
  const summary = `A batch of ${countOfItems(batch.items.length)}: ${counts}`;
  const lists = groups.flatMap(({ heading, items }) => [`${heading}:`, ...items.map(line)]);
  return { summary, text: [`${summary}.`, ...lists].join('\n') };
}
