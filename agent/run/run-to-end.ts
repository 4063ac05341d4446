import { withTimeout } from '../base/timeout.ts';
import type { RunEnding } from '../contract/events.ts';
import { storageRoom } from '../contract/storage-room.ts';
import { ModelError } from '../model/errors.ts';
import { isResumable } from '../store/runs.ts';
import { finishDownloads } from './download-outcomes.ts';
import { noteAmbiguousClaims } from './find-by-claim.ts';
import { receiptOf } from './receipts.ts';
import { updateResumePoint } from './resume-point.ts';
import { describeError, type Run, withDoubt } from './run.ts';

/** Does a run's work and records how it ended. Whatever goes wrong, the last event is `end`. */
export async function runToEnd(run: Run, work: (run: Run) => Promise<RunEnding>): Promise<RunEnding> {
  const { conversation, state } = run;
  const outcome = await begin(run, work).catch(failed);
  if (!run.ending) run.halt(outcome);
  let ending = run.ending ?? outcome;
  await withTimeout(run.approvals.settled().then(() => run.takeover));
  ending = await withDownloads(run, ending).catch(failed);
  for (const message of conversation.wire.held.dropAll()) run.receipt.noteDropped(message);
  await run.receipt.settled(ending.status === 'stopped');
  await Promise.allSettled(conversation.hooks.map(async (hooks) => hooks.end?.(run)));
  const awaitsHelp = run.resumePoint.waiting?.kind === 'handoff';
  if (ending.status === 'done') state.inFlight = undefined;
  try {
    if (isResumable(ending.status))
      await Promise.all([updateResumePoint(run, storageRoom.full), noteAmbiguousClaims(run)]);
    run.save(ending.status);
  } catch (error) {
    conversation.store.runs.disown(run.id);
    ending = failed(error);
  }
  ending = { ...ending, answer: withDoubt(ending.answer, state) };
  await conversation.engine.leave?.(ending.status === 'done' || (ending.status === 'parked' && awaitsHelp));
  conversation.run = undefined;
  if (!isResumable(ending.status)) void conversation.profiles.discardFresh();
  const { status, answer, offline } = ending;
  run.emit({ type: 'end', status, answer, offline, receipt: receiptOf(state) });
  return ending;
}

/** A run is done only once its downloads have arrived. */
async function withDownloads(run: Run, ending: RunEnding): Promise<RunEnding> {
  const isDone = ending.status === 'done';
  // The window goes on downloading after a run. A headless browser closes with it.
  const waits = isDone || (ending.status !== 'stopped' && run.conversation.engine.name === 'chromium');
  const missing = await finishDownloads(run, waits ? run.hurrySignal : AbortSignal.abort());
  if (missing.length === 0) return ending;
  if (isDone) return { status: 'stopped', answer: missing.join(' ') };
  return { ...ending, answer: [ending.answer, ...missing].join(' ') };
}

/** The work starts in this very turn, so that its first event is out before the caller goes on. */
async function begin(run: Run, work: (run: Run) => Promise<RunEnding>): Promise<RunEnding> {
  for (const hooks of run.conversation.hooks) hooks.begin?.(run);
  return work(run);
}

function failed(error: unknown): RunEnding {
  if (error instanceof ModelError)
    return { status: 'failed', answer: error.message, offline: error.kind === 'offline' };
  return { status: 'failed', answer: describeError(error) };
}
