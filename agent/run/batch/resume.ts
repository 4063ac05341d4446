import type { StoredBatch } from '../../store/batch-state.ts';
import type { PendingQuestion } from '../../store/run-state.ts';
import type { ToolResult } from '../../tools/tool.ts';
import { executeCall } from '../execute-call.ts';
import type { Run } from '../run.ts';
import { denyItem, openItems, questionKey, takeAnswer } from './ask.ts';
import { resumedBatches } from './batch.ts';

/** Applies the person's late answer. It comes before the page is opened again, which may fail. */
export function settleBatch(run: Run, batch: StoredBatch, waiting: PendingQuestion | undefined, answer: unknown): void {
  const question = waiting?.kind === 'approval' ? waiting : undefined;
  // What the process was in the middle of is never made again, unless a question was holding it back.
  for (const item of batch.items) {
    if (item.status === 'begun' && question) Object.assign(item, { status: 'waiting', wasPutOff: true });
    if (item.status === 'begun' || item.status === 'sent') item.status = 'unsure';
  }
  const given = answer === 'approve' ? 'once' : answer === 'deny' ? 'deny' : undefined;
  if (question?.key === questionKey(batch)) {
    if (given) takeAnswer(run, batch, question, given);
  } else if (given === 'deny') {
    // A no to one step is about its item. With no question open, it is about the rest.
    for (const item of openItems(batch)) if (!question || item.wasPutOff) denyItem(run, batch, item);
  } else run.approvals.expect(question, given);
}

/** Goes on with the items that have not had their turn. */
export async function resumeBatch(run: Run, batch: StoredBatch, reopened: boolean): Promise<ToolResult> {
  const { items, timeoutMs, page } = batch;
  if (batch.isHalfWay && !reopened)
    await executeCall(run, { name: 'navigate', input: { url: page.url } }, { records: 'nothing' });
  batch.isHalfWay = undefined;
  resumedBatches.add(run);
  const input = { refs: items.map(({ ref }) => ref), timeout_ms: timeoutMs };
  const result = await executeCall(run, { name: 'click_each', input });
  resumedBatches.delete(run);
  run.approvals.expect(undefined);
  return result;
}
