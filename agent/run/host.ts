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
import { newId } from './id.ts';
import { loop } from './loop.ts';
import { admit, begin, type Gifts } from './opening.ts';
import type { Person } from './person.ts';
import { type LateAnswer, pickUp } from './resume.ts';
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
    const saved = this.store.runs.load(id);
    if (!saved) throw new UsageError(`There is no run ${JSON.stringify(id)}. \`belay runs\` lists them.`);
    const { status, conversation, state } = saved;
    if (!isResumable(status)) throw new UsageError(`Run ${id} is ${status}, so there is nothing to resume.`);
    if (state.model === undefined)
      throw new UsageError(`Run ${id} was an MCP client's, and only that client can go on.`);
    if (this.store.runs.latestOf(conversation)?.run !== id)
      throw new UsageError(`The conversation has moved on since run ${id}.`);
    return { ...saved, model: state.model };
  }

  resume(id: string, answer: LateAnswer | undefined, model: Model, crew: Crew): Started {
    // One transaction, so that of two processes that resume a run at once, one finds it taken.
    const saved = this.store.database.transaction(() => {
      const taken: SavedRun = { ...this.resumable(id), status: 'working' };
      this.store.runs.save(taken);
      return taken;
    });
    const conversation = this.#shelf.open(this.#shelf.load(saved.conversation), crew.config, crew.engine);
    return this.#launch(conversation, saved, crew, async (run) => {
      run.emit({ type: 'resumed' });
      await pickUp(run, answer);
      return loop(run, model);
    });
  }

  /** Ends a live run at once, or gives up on one that could be resumed. */
  stop(id: string): void {
    const ending: Ending = { status: 'stopped', answer: 'Stopped.' };
    const saved = this.live(id) ? undefined : this.store.runs.load(id);
    this.live(id)?.halt(ending);
    if (saved && isLive(saved.status)) throw new UsageError('This run belongs to a `belay` command. Stop it there.');
    if (!saved || !isResumable(saved.status)) return;
    const event: RunEvent = { type: 'end', ...ending, run: id, conversation: saved.conversation, at: Date.now() };
    this.store.runs.save({ ...saved, status: 'stopped' });
    this.store.conversations.addEvent(event);
    this.#listener(event);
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
    if (earlier && earlier.status !== 'failed') this.stop(earlier.run);

    const conversation = this.#shelf.open(saved, crew.config, crew.engine);
    const words = conversation.secrets.conceal(text, marked);
    const named = this.chips(text, marked).sites.filter((site) => !removedSites?.includes(site));
    const sites = admit(conversation, task, named, granted);
    conversation.history.say(words);
    const { run, ended } = this.#launch(conversation, newRun(conversation, words, model.id), crew, async (run) => {
      announce(run, model, sites);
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

function newRun(conversation: Conversation, task: string, model: string | undefined): SavedRun {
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
    state,
    bookmark: {},
  };
}
