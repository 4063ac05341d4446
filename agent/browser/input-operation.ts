import { Refusal } from '../contract/failure.ts';
import type { TabConnection } from './connection.ts';
import type { Call, PageDocument, World } from './document.ts';
import { Operation } from './operation.ts';
import { settle } from './settle.ts';
import type { ActionOptions } from './types.ts';

/** A step waits for a timer that its input has set, if it is no longer than this. */
const longestTimerMs = 1000;

const changedAfterInput = (): Refusal =>
  new Refusal(
    'stale_ref',
    'The control changed after input was sent to it, which may have had an effect. Take a snapshot before you try again.',
  );

/** An operation that changes something, and so has effects to wait for. */
export class InputOperation extends Operation {
  readonly step: ActionOptions;
  /** Set when the input that makes the change is sent. From then on, a dialog or a closing tab is an effect, not a failure. */
  committed = false;
  #before: { requests: number; loads: number };
  #watched: PageDocument | undefined;
  /** The page's own worlds that have had input. */
  readonly #worlds = new Set<World | undefined>();

  constructor(connection: TabConnection, step: ActionOptions) {
    super(connection, step.deadline, step.loadMs);
    this.step = step;
    this.#before = this.#counts();
  }

  async perform(work: (action: InputOperation) => Promise<unknown>): Promise<void> {
    const { events } = this.connection;
    try {
      await this.run(() => work(this));
    } catch (error) {
      if (!this.committed || !(error instanceof Refusal)) throw error;
      if (error.code === 'stale_ref') throw changedAfterInput();
      if (!['dialog_open', 'no_page'].includes(error.code)) throw error;
    } finally {
      for (const world of this.#worlds) void this.connection.wire.call(world, 'endAction');
      await this.deadline.race(this.deadline.pausedFor(events.policyAnswered()));
    }
  }

  /** Call it just before input to `document`, so that `settle` can tell what the input caused. `also` is sent in the same message. */
  async watch(document: PageDocument, ...also: Call[]): Promise<void> {
    if (this.#watched) {
      if (also.length > 0) await document.callAll(...also);
      return;
    }
    this.check();
    const world = this.connection.frames.mainWorldOf(document);
    this.#worlds.add(world);
    const begun = this.connection.wire.beginAction(world, this.step.cause?.id ?? 0);
    await Promise.all([begun, document.callAll(['startedDownload'], ...also)]).catch((error) => {
      // No input follows, so nothing that the page does now is the action's doing.
      void this.connection.wire.call(world, 'endAction');
      throw error;
    });
    this.#watched = document;
  }

  /** Waits for the page to take some input. When the input closes the tab, the engine's error comes first. */
  async sent(input: Promise<unknown>): Promise<void> {
    await this.race(input).catch(async (error) => {
      if (!(error instanceof Refusal)) await this.pause(1000);
      throw error;
    });
  }

  async settle(since?: { requests: number }): Promise<void> {
    const document = this.#watched;
    this.#watched = undefined;
    await settle(this, { ...this.#before, ...since, document, timers: document && (() => this.#timersOf(document)) });
    this.#before = this.#counts();
  }

  /** In how many milliseconds the last short timer is due: 0 if none was set. */
  async #timersOf(document: PageDocument): Promise<number> {
    const { wire, frames } = this.connection;
    const due = document.alive ? await wire.timersDue(frames.mainWorldOf(document)) : [];
    this.step.cause?.noteTimers(due);
    const short = due.filter((ms) => ms <= longestTimerMs);
    return short.length > 0 ? Math.max(...short) : 0;
  }

  #counts(): { requests: number; loads: number } {
    const { requests, loads } = this.connection.activity;
    return { requests, loads };
  }
}
