// The stored side of a run: how it begins, and how it is taken up or given up while no process works on it.

import { newId } from '../base/id.ts';
import { clip, plain } from '../base/text.ts';
import { UsageError } from '../base/usage-error.ts';
import { isLive, type RunEvent } from '../contract/events.ts';
import { ownChrome, sameProfile } from '../contract/profiles.ts';
import { claimRoutine } from '../routines/preparation.ts';
import type { Conversation } from '../run/conversation.ts';
import { receiptOf } from '../run/receipts.ts';
import { withDoubt } from '../run/run.ts';
import { isResumable, type SavedRun } from '../store/runs.ts';
import type { Store } from '../store/store.ts';

export function newRun(conversation: Conversation, task: string, model: string | undefined): SavedRun {
  conversation.title ||= clip(plain(task), 80);
  const usage = { input: 0, cached: 0, output: 0, cost: 0 };
  const engine = conversation.engine.name;
  const state = { engine, model, grants: [], denied: [], allowed: [], unsure: [], handoffs: 0, steps: 0, usage };
  return {
    run: newId(),
    conversation: conversation.id,
    status: 'working',
    task,
    startedAt: Date.now(),
    state: { ...state, receipt: { changes: [], refused: [] } },
    resumePoint: {},
  };
}

/** Throws, with the reason, unless the run can be resumed. */
export function resumable({ runs }: Store, id: string): SavedRun & { model: string } {
  const saved = runs.load(id);
  if (!saved) throw new UsageError(`There is no run ${JSON.stringify(id)}. \`belay runs\` lists them.`);
  const { status, conversation, state } = saved;
  if (!isResumable(status)) throw new UsageError(`Run ${id} is ${status}, so there is nothing to resume.`);
  if (state.model === undefined) throw new UsageError(`Run ${id} was an MCP client's, and only that client can go on.`);
  if (runs.latestOf(conversation)?.run !== id) throw new UsageError(`The conversation has moved on since run ${id}.`);
  return { ...saved, model: state.model };
}

export function beganInChrome({ runs, conversations }: Store, id: string): boolean {
  const events = conversations.events(runs.load(id)?.conversation ?? '');
  return events.some((event) => event.run === id && event.type === 'start' && sameProfile(event.profile, ownChrome));
}

/** One transaction, so that of two processes that resume a run at once, one finds it taken. */
export function claimRun(store: Store, id: string): SavedRun {
  return store.database.transaction(() => {
    const taken: SavedRun = { ...resumable(store, id), status: 'working' };
    claimRoutine(store, taken, () => store.runs.save(taken));
    return taken;
  });
}

/** Ends a run that could have been resumed, and returns its last event. */
export function abandon(store: Store, id: string): RunEvent | undefined {
  return store.database.transaction(() => {
    const saved = store.runs.load(id);
    if (saved && isLive(saved.status))
      throw new UsageError('This task was started by a `belay` command. Stop it there.');
    if (!saved || !isResumable(saved.status)) return undefined;
    const { conversation, state } = saved;
    const answer = withDoubt('Stopped.', state);
    const event: RunEvent = {
      type: 'end',
      status: 'stopped',
      answer,
      receipt: receiptOf(state),
      run: id,
      conversation,
      at: Date.now(),
    };
    store.runs.save({ ...saved, status: 'stopped' });
    store.conversations.addEvent(event);
    return event;
  });
}
