import type { Engine } from '../browser/port.ts';
import { type Config, UsageError } from '../config/environment.ts';
import type { RunEvent } from '../contract/events.ts';
import type { Chips, Message } from '../contract/messages.ts';
import { clip, plain } from '../contract/text.ts';
import { namedSites } from '../gate/named-sites.ts';
import { siteOf } from '../gate/sites.ts';
import type { Model } from '../model/model.ts';
import { findSecrets } from '../secrets/detect.ts';
import { Secrets } from '../secrets/secrets.ts';
import type { SavedConversation } from '../store/conversations.ts';
import { isLive, isResumable, type SavedRun } from '../store/runs.ts';
import type { Store } from '../store/store.ts';
import { blankConversation, type Conversation } from './conversation.ts';
import { finish } from './finish.ts';
import { loop } from './loop.ts';
import { admit, begin, type Gifts } from './opening.ts';
import type { Person } from './person.ts';
import { abandon, newRun, resumable, take } from './records.ts';
import { type LateAnswer, pickUp, warnOfLostOutcome } from './resume.ts';
import { type Ending, Run } from './run.ts';
import { Shelf } from './shelf.ts';

/** Who and what a run works with. */
export interface Crew {
  config: Config;
  engine: Engine;
  person: Person;
  /** Gets this run's events, beside the host's own listener. */
  watch?(event: RunEvent): void;
}

export interface Task extends Gifts {
  message: Message;
  /** For a follow-up. */
  conversation?: string;
}

export interface Started {
  run: Run;
  ended: Promise<Ending>;
}

/** Starts, resumes and ends the runs of one process. Only the person's own actions lead here. */
export class Host {
  readonly store: Store;
  readonly #listener: (event: RunEvent) => void;
  readonly #shelf: Shelf;
  readonly #live = new Map<string, Started>();

  constructor(store: Store, listener: (event: RunEvent) => void = () => {}) {
    this.store = store;
    this.#listener = listener;
    this.#shelf = new Shelf(store);
  }

  chips(text: string, marked?: string[]): Chips {
    // A password that looks like a domain must not become scope.
    const sites = namedSites(new Secrets().conceal(text, marked), this.store.preferences.familiarSites());
    return { sites, secrets: findSecrets(text, marked) };
  }

  get liveRuns(): Run[] {
    return [...this.#live.values()].map(({ run }) => run);
  }

  live(id: string): Run | undefined {
    return this.#live.get(id)?.run;
  }

  start(task: Task, model: Model, crew: Crew): Started {
    return this.#start(
      task.conversation ? this.#shelf.load(task.conversation) : blankConversation(),
      task,
      model,
      crew,
    );
  }

  /** A run whose calls come from an MCP client, until it is halted. With no allow list, its scope is the open web. */
  startForClient(client: string, gifts: Gifts, crew: Crew): Started {
    const conversation = this.#shelf.open(blankConversation(), crew.config, crew.engine);
    const saved = newRun(conversation, `Browsing for ${clip(plain(client), 60)}, over MCP`, undefined);
    if (crew.config.allowed.length === 0) saved.state.grants.push('open *');
    admit(conversation, gifts);
    return this.#launch(conversation, saved, crew, (run) => {
      announce(run, { id: 'MCP client', scripted: false }, []);
      return new Promise((resolve) => run.signal.addEventListener('abort', () => run.ending && resolve(run.ending)));
    });
  }

  /** Throws, with the reason, unless the run can be resumed. */
  resumable(id: string): SavedRun & { model: string } {
    return resumable(this.store, id);
  }

  resume(id: string, answer: LateAnswer | undefined, model: Model, crew: Crew): Started {
    const saved = take(this.store, id);
    const conversation = this.#shelf.open(this.#shelf.load(saved.conversation), crew.config, crew.engine);
    return this.#launch(conversation, saved, crew, async (run) => {
      run.emit({ type: 'resumed' });
      await pickUp(run, answer);
      return loop(run, model);
    });
  }

  /** Ends a live run at once, or gives up on one that could be resumed. */
  stop(id: string): void {
    const live = this.live(id);
    live?.halt({ status: 'stopped', answer: 'Stopped.' });
    const end = live ? undefined : abandon(this.store, id);
    if (!end) return;
    void this.#shelf.discard(end.conversation);
    this.#listener(end);
  }

  /** Erases what parked runs have kept for too long. A process that stays open calls this now and then. */
  async expire(): Promise<void> {
    this.store.runs.expireBookmarks();
    await this.#shelf.discardExpired();
  }

  async delete(conversation: string): Promise<void> {
    const latest = this.store.runs.latestOf(conversation);
    if (latest) {
      this.stop(latest.run);
      await this.#live.get(latest.run)?.ended;
    }
    await this.#shelf.delete(conversation);
  }

  /** Parks every live run, so that each can go on after a restart. */
  async close(): Promise<void> {
    const live = [...this.#live.values()];
    for (const { run } of live) run.halt({ status: run.isClients ? 'stopped' : 'parked', answer: 'Belay was closed.' });
    await Promise.all(live.map(({ ended }) => ended));
  }

  #start(saved: SavedConversation, task: Task, model: Model, crew: Crew): Started {
    const { text, marked, removedSites, granted } = task.message;
    const earlier = this.store.runs.latestOf(saved.id);
    if (earlier && isLive(earlier.status))
      throw new UsageError('This conversation is still working. Stop it first, or start a new one.');
    if (task.tab) this.#shelf.freeTab(task.tab, saved.id);
    if (earlier) this.stop(earlier.run);

    const conversation = this.#shelf.open(saved, crew.config, crew.engine);
    const words = conversation.secrets.conceal(text, marked);
    const named = this.chips(text, marked).sites.filter((site) => !removedSites?.includes(site));
    const sites = admit(conversation, task, named, granted);
    conversation.history.say(words);
    const { run, ended } = this.#launch(conversation, newRun(conversation, words, model.id), crew, async (run) => {
      announce(run, model, sites);
      // A message in place of Resume must not repeat what was under way either.
      if (earlier && isResumable(earlier.status))
        run.state.inFlight = this.store.runs.load(earlier.run)?.state.inFlight;
      warnOfLostOutcome(run);
      await this.#shelf.freed;
      await begin(run, task, sites);
      return loop(run, model);
    });

    // The task and its handles go along. The address does not: the model may have written private data into it.
    const restart = (site: string): Promise<Ending> => {
      const afresh = { ...blankConversation(), secrets: conversation.secrets.save() };
      afresh.state.grants = [`open ${site}`];
      return this.#start(afresh, { message: { ...task.message, text: words } }, model, crew).ended;
    };
    return { run, ended: ended.then((ending) => (ending.restartOn ? restart(siteOf(ending.restartOn)) : ending)) };
  }

  #launch(conversation: Conversation, saved: SavedRun, crew: Crew, work: (run: Run) => Promise<Ending>): Started {
    const run = new Run(conversation, saved, crew.person, (event) => {
      if (event.type === 'end') this.#live.delete(event.run);
      this.#listener(event);
      crew.watch?.(event);
    });
    run.save('working');
    conversation.run = run;
    const started = { run, ended: finish(run, work) };
    this.#live.set(run.id, started);
    return started;
  }
}

function announce(run: Run, { id, scripted }: Pick<Model, 'id' | 'scripted'>, sites: string[]): void {
  const { state, places } = run.conversation;
  const profile = state.theirs?.profile ?? places.fresh;
  run.emit({ type: 'start', task: run.summary.task, model: id, scripted, profile, sites });
}
