import type { RequestClues } from '../contract/controls.ts';
import type { Failure } from '../contract/failure.ts';
import type { ProfileRef } from '../contract/profiles.ts';
import type { Action, AskReason, PendingWrite } from '../gate/action.ts';
import { coversWrites } from '../gate/question.ts';
import type { ReplayableCall } from '../store/run-state.ts';
import type { Intent } from '../tools/tool.ts';

/** A batch's part in one of its actions. */
export interface BatchCover {
  /** The batch's yes holds for this action. */
  readonly isCovered: boolean;
  /** Before the gate asks: applies the batch's yes, or gives the action a question of its own. */
  prepare(action: Action, scope: ActionScope, reasons: AskReason[]): Promise<Action>;
  /** Throws if the control is no longer the item that the person saw. */
  recheck(now: Action): void;
  noteWrite(): void;
  /** Whether a write goes beyond its item. `holdsTyped`: it holds text that the agent typed. */
  exceeds(write: PendingWrite, holdsTyped: boolean): boolean;
}

let lastId = 0;

/**
 * All that belongs to one action: what it does, the person's yes to it, and what came of the requests that it caused.
 * The next action gets a new one. Writes that follow late are still judged against this one.
 */
export class ActionScope {
  /** The page's timers that this action sets carry this number. */
  readonly id = ++lastId;
  /** Aborts, with a `Refusal`, if the MCP client cancels the call. */
  readonly cancelled: AbortSignal;
  /** False once the call has returned. A request that it caused may still come later. */
  isOpen = true;
  /** As the gate judged it. Empty until the live page has been asked. */
  action: Action = {};
  intent: Intent['kind'] = 'none';
  /** It is an opt-in's script or gesture, which can do whatever a press can. */
  runsScript = false;
  /** The calls that would lead to this action again, should its question go unanswered. */
  replay: ReplayableCall[] = [];
  /** Where it takes place, and whether that profile could hold a sign-in then. */
  target: { profile: ProfileRef; isPersonal: boolean } | undefined;
  /** What the person has said yes to, here or in the step that this one confirms. */
  readonly approved: AskReason[] = [];
  /** Set if its label would ask, and the question is put off until it sends something: the controls that have that label. */
  deferred: Pick<Action, 'subject' | 'triggers'> | undefined;
  /** What the page said, just before the action, of the rows and fields that a request may name. */
  clues: RequestClues | undefined;
  /** Set if the action is a step of a batch. */
  batch: BatchCover | undefined;
  /** The yes also covers the writes that the action causes. */
  coversWrites = false;
  /** The yes covers one download, which has not begun yet. */
  mayDownload = false;
  /** Its writes that have left for a server, in words. */
  readonly written: string[] = [];
  /** When the timers that a press has set are due, by `performance.now()`. */
  timersDueAt: number[] = [];
  /** What was refused during the call, and is not yet in a result. */
  readonly refusals: Failure[] = [];
  /** A load that was stopped in the person's profile, and is to be made in the fresh one. */
  reroute: string | undefined;

  constructor(cancelled = new AbortController().signal) {
    this.cancelled = cancelled;
  }

  get awaitsQuestion(): boolean {
    return this.deferred !== undefined && !this.coversWrites;
  }

  get hasWritten(): boolean {
    return this.written.length > 0;
  }

  noteWrite(words: string): void {
    this.written.push(words);
    this.batch?.noteWrite();
  }

  noteTimers(dueMs: number[]): void {
    if (this.intent === 'activate' || this.intent === 'key')
      this.timersDueAt = dueMs.map((ms) => performance.now() + ms);
  }

  /** Whether it gave a page input for a call that was then cancelled. */
  get isAbandoned(): boolean {
    return this.action.inputTo !== undefined && this.cancelled.aborted;
  }

  /** Notes a yes to `action`, which is this scope's own or a request that it caused. */
  noteYes(action: Action, reasons: AskReason[]): void {
    if ((action.writes || action.inputTo) && coversWrites(reasons)) this.coversWrites = true;
    this.approved.push(...reasons);
  }
}
