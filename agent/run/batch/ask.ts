// Puts a batch's one question, and keeps the answer with each item.
import { newId } from '../../base/id.ts';
import { quote } from '../../base/text.ts';
import { Denial } from '../../contract/failure.ts';
import { type ApprovalAnswer, isYes } from '../../contract/questions.ts';
import type { Action } from '../../gate/action.ts';
import { itemKey } from '../../gate/batch/item.ts';
import { type BatchQuestionFacts, itemName, wordBatchQuestion } from '../../gate/batch/question.ts';
import { digest } from '../../gate/claim.ts';
import type { BatchItem, StoredBatch } from '../../store/batch-state.ts';
import type { StoredApproval } from '../../store/run-state.ts';
import { deniedAdvice } from '../approvals.ts';
import { filterQuestionFacts } from '../filtering.ts';
import type { Run } from '../run.ts';

export const openItems = ({ items }: StoredBatch): BatchItem[] =>
  items.filter(({ status }) => ['waiting', 'begun', 'sent'].includes(status));

/** Tells the batch's own question from one about a single step of it. */
export const questionKey = ({ items }: StoredBatch): string => digest(items.map(({ key }) => key));

/** Resolves on a yes, even if that leaves no item ticked. `met` is the step that has shown the need for one. */
export async function askAboutBatch(run: Run, batch: StoredBatch, met?: Action): Promise<void> {
  const { secrets } = run.conversation;
  const { page, labels, needs, raised } = batch;
  // A late request can bring the question up while a turn is ending, so the open items may be others by the answer.
  const listed = openItems(batch);
  const items = listed.map(({ facts }) => facts);
  const repeats = items.filter((item) => run.state.allowed.includes(itemKey(item))).length;
  const facts: BatchQuestionFacts = { page, items, labels, needs, raised, repeats, met };
  const question: StoredApproval = { kind: 'approval', id: newId(), needs, key: questionKey(batch), moves: [] };
  const worded = (mask: (text: string) => string) => ({
    id: question.id,
    ...wordBatchQuestion(filterQuestionFacts(facts, mask)),
  });
  const recorded = worded((text) => secrets.mask(text));
  const shown = worded((text) => secrets.maskVault(text));
  const { answer, unticked } = await run.approvals.askAboutList(question, shown, recorded);
  takeAnswer(run, batch, question, answer, listed, unticked);
  if (answer === 'deny') throw new Denial('no', `The person said no to: ${recorded.title} ${deniedAdvice}`);
  if (isYes(answer)) return;
  run.park(`Waiting for your answer: ${recorded.title}`);
  throw new Denial('unanswered', `Nobody answered: ${recorded.title} It was not done.`);
}

/** `unticked` counts among the `listed` items. */
export function takeAnswer(
  run: Run,
  batch: StoredBatch,
  question: StoredApproval,
  answer: ApprovalAnswer,
  listed = openItems(batch),
  unticked: number[] = [],
): void {
  for (const [index, item] of listed.entries()) {
    if (answer === 'deny' || unticked.includes(index)) denyItem(run, batch, item);
    else if (isYes(answer)) allowItem(run, item);
    else noteRefused(run, batch, item, 'unanswered');
  }
  if (isYes(answer)) {
    run.approvals.grant('once', question);
    batch.isAllowed = true;
  }
  run.save();
}

function allowItem(run: Run, { key, facts }: BatchItem): void {
  run.state.allowed.push(key, itemKey(facts));
  run.receipt.noteAnswer(key, true);
}

export function denyItem(run: Run, batch: StoredBatch, item: BatchItem): void {
  item.status = 'unticked';
  run.state.denied.push(item.key, itemKey(item.facts));
  noteRefused(run, batch, item, 'denied');
}

function noteRefused(run: Run, { labels }: StoredBatch, item: BatchItem, cause: 'denied' | 'unanswered'): void {
  const mask = (text: string): string => run.conversation.secrets.mask(text);
  const { facts, after } = filterQuestionFacts({ facts: item.facts, after: labels }, mask);
  const what = [itemName(facts), ...after.map((label) => quote(label))].join(', then ');
  run.receipt.refuse({ key: item.key, host: facts.host, what, cause });
}
