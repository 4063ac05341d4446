import { Refusal } from '../contract/failure.ts';
import type { TabConnection } from './connection.ts';
import { type Deadline, unlessAborted } from './deadline.ts';
import { gone, type PageDocument } from './document.ts';
import type { Devtools } from './port.ts';

/** Made once: every operation ends with it, and an error's stack is slow to take. */
const stepIsOver = new Refusal('stopped', 'The step is over.');

/**
 * One use of a tab. It ends with its deadline, or when the page opens a dialog, crashes or closes. Calls to a blocked
 * page cannot be taken back, so the work may wake up later: it must `check` before anything that the page would notice.
 */
export class Operation {
  readonly connection: TabConnection;
  readonly deadline: Deadline;
  readonly #loadMs: number;
  readonly #over = new AbortController();
  readonly #earlierPopups: number;
  #answered: (() => void) | undefined;

  constructor(connection: TabConnection, deadline: Deadline, loadMs = 0) {
    this.connection = connection;
    this.deadline = deadline;
    this.#loadMs = loadMs;
    this.#earlierPopups = connection.popups.length;
  }

  /** The pop-ups that opened during this operation and are still there. */
  get popups(): TabConnection[] {
    return this.connection.popups.slice(this.#earlierPopups).filter((popup) => popup.state === 'open');
  }

  async run<T>(work: () => Promise<T>): Promise<T> {
    const { connection, deadline } = this;
    const stop = connection.events.listen(() => this.#review());
    try {
      this.#review();
      this.check();
      return await this.race(connection.recovery.then(work));
    } catch (error) {
      if (error instanceof Refusal && error.code === 'timeout' && deadline.signal.aborted) {
        connection.recovery = connection.recover();
      }
      throw error;
    } finally {
      stop();
      this.#answered?.();
      this.#over.abort(stepIsOver);
    }
  }

  check(): void {
    this.deadline.check();
    this.#over.signal.throwIfAborted();
  }

  race<T>(work: Promise<T>): Promise<T> {
    return this.deadline.race(unlessAborted(work, this.#over.signal));
  }

  /** Waits until `condition` holds, or for `patience` milliseconds of the deadline's time. Tells which it was. */
  async until(condition: () => boolean, patience = Number.POSITIVE_INFINITY): Promise<boolean> {
    const end = this.deadline.elapsed + patience;
    const { promise, resolve } = Promise.withResolvers<boolean>();
    let timer: NodeJS.Timeout | undefined;
    const test = (): void => {
      const left = end - this.deadline.elapsed;
      clearTimeout(timer);
      if (condition()) resolve(true);
      else if (left <= 0) resolve(false);
      else if (Number.isFinite(left) && !this.connection.events.awaitsPolicy) timer = setTimeout(test, left);
    };
    const stop = this.connection.events.listen(test);
    test();
    return this.race(promise).finally(() => {
      stop();
      clearTimeout(timer);
    });
  }

  async pause(milliseconds: number): Promise<void> {
    await this.until(() => false, milliseconds);
  }

  /** The result of `work`, or nothing if it fails or takes longer than `patience`. */
  async attempt<T>(work: Promise<T>, patience: number): Promise<T | undefined> {
    let outcome: { value?: T } | undefined;
    const end = (value?: T): void => {
      outcome = { value };
      this.connection.events.notify();
    };
    work.then(end, () => end());
    await this.until(() => outcome !== undefined, patience);
    return outcome?.value;
  }

  async devtools(): Promise<Devtools> {
    return (await this.connection.attached).devtools;
  }

  /** The top-level document, once no other is on its way. */
  async top(): Promise<PageDocument> {
    const { activity, frames, ready } = this.connection;
    await ready;
    await this.until(() => !activity.navigating);
    if (!activity.topFrameId) throw gone();
    return frames.documentOf(activity.topFrameId);
  }

  #review(): void {
    const { events, activity, state, dialogs } = this.connection;
    if (events.awaitsPolicy && !this.#answered) {
      const { promise, resolve } = Promise.withResolvers<void>();
      this.#answered = resolve;
      void this.deadline.pausedFor(promise);
    } else if (!events.awaitsPolicy) {
      this.#answered?.();
      this.#answered = undefined;
    }
    if (activity.navigating || this.popups.length > 0) this.deadline.extendTo(this.#loadMs);
    if (state === 'closed') this.#over.abort(new Refusal('no_page', 'The tab has closed. Use tabs or navigate.'));
    if (state === 'crashed') this.#over.abort(new Refusal('crashed', 'The page crashed. Navigate to load it again.'));
    // A pop-up often shares its opener's process, and then its dialog blocks both.
    if (dialogs.length > 0 || this.popups.some((popup) => popup.dialogs.length > 0)) {
      this.#over.abort(new Refusal('dialog_open', 'The page has opened a dialog. Answer it with dialog first.'));
    }
  }
}
