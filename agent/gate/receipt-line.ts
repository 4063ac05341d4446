import { quote } from '../base/text.ts';
import type { Action } from './action.ts';
import { claimOf } from './claim.ts';
import { listOf } from './fact-lines.ts';

/** An action's claim in one line: the control, what it was about, and whom it was for. Empty if none of that is known. */
export function receiptLine(action: Action): string {
  const { subject, control, openedBy, accepts, downloads, consents = [], writes = [] } = action;
  const facts = claimOf(action)?.facts;
  const sent = writes.flatMap(({ summary }) => summary ?? []);
  const labels = [openedBy?.label, (subject ?? control)?.label].flatMap((label) => (label ? quote(label, 60) : []));
  const row = [openedBy, control]
    .find((one) => one?.surroundings.within === 'row' && !one.surroundings.inDialog)
    ?.surroundings.lines.join(' ');
  const items = sent.flatMap(({ items }) => items);
  const addresses = sent.flatMap(({ recipients }) => recipients.map(({ address }) => address));
  const recipients = addresses.length > 0 || row ? addresses : (facts?.fields.length && facts.recipients) || [];
  const typed = sent.flatMap(({ values }) => values).flatMap(({ value, isTyped }) => (isTyped ? value : []));
  return [
    consents.find(({ title }) => title)?.title?.replace(/\?$/, ''),
    downloads && `Download ${quote(downloads.filename, 60)}`,
    labels.join(', then '),
    accepts !== undefined && `OK to ${quote(accepts, 80)}`,
    items.length > 0 ? `for ${listOf(items, 5, 80)}` : row && `in ${quote(row, 100)}`,
    !row && facts?.amounts[0] && facts.amounts[0] !== facts.label && `at ${quote(facts.amounts[0], 60)}`,
    recipients.length > 0 && `to ${listOf(recipients, 5, 60)}`,
    typed.length > 0 && `${labels.length > 0 ? 'with ' : ''}${listOf(typed, 2, 60)}`,
  ]
    .filter(Boolean)
    .join(' ');
}
