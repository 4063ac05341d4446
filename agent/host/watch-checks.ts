import { EventEmitter } from 'node:events';
import { newId } from '../base/id.ts';
import { quote } from '../base/text.ts';
import type { RunEnding, RunEvent } from '../contract/events.ts';
import { nobody, type Person } from '../contract/person.ts';
import type { CheckOutcome, WatchChange } from '../contract/watches.ts';
import type { Model } from '../model/model.ts';
import type { Run } from '../run/run.ts';
import type { Watch } from '../store/watches.ts';
import type { RunServices } from '../tools/plugin.ts';
import { look, record, wordDifference } from '../watches/look.ts';
import type { RunHost } from './host.ts';

export type CheckEnd = RunEvent & { type: 'end' } & CheckOutcome;

const absent: Person = { ...nobody, isAbsent: true };

/** Checks watches, one at a time: a look that leaves no record, and after a change the watch's task. */
export class WatchChecks extends EventEmitter<{ begun: []; ended: [CheckEnd] }> {
  readonly #host: RunHost;
  /** The ids of the watches that are being checked or wait their turn. */
  readonly #pending: string[] = [];
  #queue: Promise<unknown> = Promise.resolve();
  readonly #closed = new AbortController();

  constructor(host: RunHost) {
    super();
    this.#host = host;
  }

  isChecking(id: string): boolean {
    return this.#pending.includes(id);
  }

  /** Never fails. `openModel` is called only if there is a change and a task. */
  check(watch: Watch, openModel: () => Model, services: RunServices, stop?: AbortSignal): Promise<CheckEnd> {
    const signal = AbortSignal.any([this.#closed.signal, ...(stop ? [stop] : [])]);
    const stamp = { type: 'end', run: newId(), conversation: '', watch: watch.name, changed: false } as const;
    this.#pending.push(watch.id);
    const checked = this.#queue
      .then(() => this.#check(watch, openModel, { ...services, person: absent, background: true }, signal))
      .catch((error: Error): RunEnding => ({ status: signal.aborted ? 'stopped' : 'failed', answer: error.message }))
      .then((ending) => {
        const end: CheckEnd = { ...stamp, ...ending, at: Date.now() };
        this.#pending.splice(this.#pending.indexOf(watch.id), 1);
        if (!this.#closed.signal.aborted) this.emit('ended', end);
        return end;
      });
    this.#queue = checked.catch(() => {});
    this.emit('begun');
    return checked;
  }

  async close(): Promise<void> {
    this.#closed.abort();
    await this.#queue;
  }

  async #check(watch: Watch, openModel: () => Model, services: RunServices, signal: AbortSignal) {
    const { store } = this.#host;
    const profile = watch.profile && store.profiles.withKey(watch.profile)?.name;
    if (!store.watches.load(watch.id) || (watch.profile && !profile)) throw new Error('The watch has been deleted.');
    const inputs = { url: watch.url, profile, lookOnly: true };
    let outcome: CheckOutcome | undefined;
    const work = async (run: Run): Promise<RunEnding> => {
      const sighting = await look(run, watch);
      outcome = record(store, watch, sighting);
      if (sighting.problem) return { status: 'failed', answer: sighting.problem.text };
      const news = outcome.changed ? 'has changed' : 'has not changed';
      return { status: 'done', answer: `${quote(watch.name)} ${outcome.baseline ? 'has had its first look' : news}.` };
    };
    // One id for all of a watch's looks: the app cannot free a temporary profile, only empty it.
    const looked = await this.#toEnd({ ...services, watch: undefined }, signal, (own) =>
      this.#host.startUnrecorded(`watch-${watch.id}`, `Check ${quote(watch.name)}`, inputs, work, own),
    );
    const change = store.watches.load(watch.id)?.status.change;
    if (!outcome?.changed || !watch.task || !change?.unasked) return { ...looked, ...outcome };

    const task = { ...inputs, message: { text: watch.task }, about: 'instructions' as const };
    const asked = await this.#toEnd(services, signal, (own) =>
      this.#host.start({ ...task, pageChange: wordDifference(change) }, openModel(), own),
    ).catch((error: Error) => ({ ...looked, status: 'failed' as const, answer: error.message, conversation: '' }));
    const isOwed = asked.status === 'failed' || signal.aborted;
    // The next check asks again, so an attempt that failed is not kept.
    if (isOwed && asked.conversation) await this.#host.delete(asked.conversation);
    const reply = asked.status === 'done' ? { answer: asked.answer } : { failure: asked.answer };
    this.#noteReply(watch, change, {
      ...reply,
      unasked: isOwed,
      conversation: isOwed ? undefined : asked.conversation,
    });
    const answer =
      asked.status === 'done' ? asked.answer : `${looked.answer} The model gave no answer. ${asked.answer}`;
    return { ...asked, ...outcome, answer };
  }

  #noteReply({ id }: Watch, { at, hunks, omitted }: WatchChange, reply: Partial<WatchChange>): void {
    const { watches, database } = this.#host.store;
    database.transaction(() => {
      const status = watches.load(id)?.status;
      if (status?.change?.at === at) watches.setStatus(id, { ...status, change: { at, hunks, omitted, ...reply } });
    });
  }

  /** Nobody comes back to a check, so its tabs close. */
  async #toEnd(services: RunServices, signal: AbortSignal, start: (own: RunServices) => ReturnType<RunHost['start']>) {
    signal.throwIfAborted();
    let end: RunEvent | undefined;
    const { run, ended } = start({
      ...services,
      watch(event) {
        if (event.type === 'end') end = event;
        else services.watch?.(event);
      },
    });
    const stop = (): void => run.halt({ status: 'stopped', answer: 'Stopped.' });
    signal.addEventListener('abort', stop);
    const { status, answer } = await ended;
    signal.removeEventListener('abort', stop);
    await this.#host.closeTabs(run);
    return { ...end, status, answer, type: 'end' as const, conversation: run.conversation.id };
  }
}
