import type { RunEnding, RunEvent } from '../contract/events.ts';
import type { MessageChips } from '../contract/messages.ts';
import type { ParameterValues } from '../contract/routines.ts';
import { toOpen } from '../gate/permissions.ts';
import { gateRules, type Rule } from '../gate/rules.ts';
import { scopeNameOf } from '../gate/sites.ts';
import type { Model } from '../model/model.ts';
import { optInsOf } from '../opt-ins/modules.ts';
import { routineRecorder } from '../routines/record.ts';
import { blankConversation } from '../run/conversation.ts';
import { inputsToKeep, type RunInputs } from '../run/inputs.ts';
import type { LateAnswer } from '../run/resume.ts';
import { Run } from '../run/run.ts';
import { runToEnd } from '../run/run-to-end.ts';
import { systemLookup } from '../run/wire/private-hosts.ts';
import type { SavedConversation } from '../store/conversations.ts';
import type { SavedRun } from '../store/runs.ts';
import type { Store } from '../store/store.ts';
import type { RunServices } from '../tools/plugin.ts';
import { type Launch, Launcher, type Task } from './launches.ts';
import { OpenConversations } from './open-conversations.ts';
import { needsOwnBrowser, servicesToResume, withOptIns } from './services.ts';
import { abandon, resumable } from './stored-runs.ts';
import { WatchChecks } from './watch-checks.ts';

export interface StartedRun {
  run: Run;
  ended: Promise<RunEnding>;
}

/** Starts, resumes and ends the runs of one process. Only the person's own actions lead here. */
export class RunHost {
  readonly store: Store;
  readonly watches = new WatchChecks(this);
  readonly #listener: (event: RunEvent) => void;
  readonly #conversations: OpenConversations;
  readonly #launcher: Launcher;
  readonly #live = new Map<string, StartedRun>();

  constructor(
    store: Store,
    listener: (event: RunEvent) => void = () => {},
    rules: readonly Rule[] = Object.values(gateRules),
    lookup = systemLookup,
  ) {
    this.store = store;
    this.#listener = listener;
    this.#conversations = new OpenConversations({
      store,
      rules,
      lookup,
      pluginsFor: (capabilities) => [...optInsOf(capabilities), routineRecorder],
    });
    this.#launcher = new Launcher(store, this.#conversations);
  }

  chips(text: string, marked?: string[]): MessageChips {
    return this.#launcher.chips(text, marked);
  }

  get liveRuns(): Run[] {
    return [...this.#live.values()].map(({ run }) => run);
  }

  live(id: string): Run | undefined {
    return this.#live.get(id)?.run;
  }

  start(task: Task, model: Model, services: RunServices): StartedRun {
    return this.#start(
      task.conversation ? this.#conversations.load(task.conversation) : blankConversation(),
      task,
      model,
      withOptIns(services, model.scripted || needsOwnBrowser(task)),
    );
  }

  /** A run whose calls come from an MCP client, until it is halted. */
  startForClient(client: string, inputs: RunInputs, given: RunServices): StartedRun {
    const services = withOptIns(given, needsOwnBrowser(inputs));
    return this.#launch(this.#launcher.client(client, inputs, services), services);
  }

  /** Replays a routine, in a conversation of its own. `model` is used only if a step no longer matches. */
  startRoutine(name: string, values: ParameterValues, model: Model | undefined, given: RunServices): StartedRun {
    const services = withOptIns(given, true);
    return this.#launch(this.#launcher.routine(name, values, model, services), services);
  }

  /** Does a scheduled task once, in a conversation of its own. */
  startScheduled(name: string, model: Model, given: RunServices): StartedRun {
    const services = withOptIns(given, true);
    return this.#launch(this.#launcher.scheduled(name, model, services), services);
  }

  /** For a watch's look at its page, which is neither stored nor shown. */
  startUnrecorded(id: string, task: string, inputs: RunInputs, work: Launch['work'], given: RunServices): StartedRun {
    const services = withOptIns(given, true);
    return this.#launch(this.#launcher.unrecorded(id, task, inputs, work, services), services);
  }

  /** Closes the tabs of a run that has ended, unless the person has taken its page. */
  async closeTabs({ conversation, takeover }: Run): Promise<void> {
    conversation.profiles.rememberFresh();
    if (!takeover) await Promise.allSettled(conversation.browser.tabs.map(({ port }) => port.close()));
    await this.#conversations.close(conversation.id);
  }

  /** Throws, with the reason, unless the run can be resumed. */
  resumable(id: string): SavedRun & { model: string } {
    return resumable(this.store, id);
  }

  /** Only a routine goes on without a model. */
  resume(id: string, answer: LateAnswer | undefined, model: Model | undefined, given: RunServices): StartedRun {
    const services = servicesToResume(given, this.store, id);
    return this.#launch(this.#launcher.resumption(id, answer, model, services), services);
  }

  /** Ends a live run at once, or gives up on one that could be resumed. */
  stop(id: string): void {
    const live = this.live(id);
    live?.halt({ status: 'stopped', answer: 'Stopped.' });
    const end = live ? undefined : abandon(this.store, id);
    if (!end) return;
    void this.#conversations.discard(end.conversation);
    this.#listener(end);
  }

  /** Erases what parked runs have kept for too long. A process that stays open calls this now and then. */
  async expire(): Promise<void> {
    this.store.runs.expireAbandoned();
    await this.#conversations.discardExpired();
  }

  async delete(conversation: string): Promise<void> {
    const latest = this.store.runs.latestOf(conversation);
    if (latest) {
      this.stop(latest.run);
      await this.#live.get(latest.run)?.ended;
    }
    await this.#conversations.delete(conversation);
  }

  /** Parks every live run, so that each can go on after a restart. */
  async close(): Promise<void> {
    const checks = this.watches.close();
    const live = [...this.#live.values()];
    for (const { run } of live) run.halt({ status: run.isMcpRun ? 'stopped' : 'parked', answer: 'Belay was closed.' });
    await Promise.all([checks, ...live.map(({ ended }) => ended)]);
  }

  #start(saved: SavedConversation, task: Task, model: Model, services: RunServices): StartedRun {
    const launch = this.#launcher.task(saved, task, model, services, (earlier) => this.stop(earlier));
    const { run, ended } = this.#launch(launch, services);

    // The task and its handles go along. The address does not: the model may have written private data into it.
    const restart = (site: string): Promise<RunEnding> => {
      const { secrets } = run.conversation;
      const afresh = { ...blankConversation(), secrets: secrets.save(), masks: secrets.saveMasks() };
      afresh.state.grants = [toOpen(site)];
      return this.#start(
        afresh,
        { ...inputsToKeep(run, task), message: { ...task.message, text: launch.saved.task } },
        model,
        services,
      ).ended;
    };
    return { run, ended: ended.then((ending) => (ending.restartOn ? restart(scopeNameOf(ending.restartOn)) : ending)) };
  }

  #launch({ conversation, saved, work }: Launch, services: RunServices): StartedRun {
    const run = new Run(conversation, saved, services.person, (event) => {
      if (event.type === 'end') this.#live.delete(event.run);
      if (conversation.isRecorded) this.#listener(event);
      services.watch?.(event);
    });
    run.canStartOver = !saved.state.routine && saved.state.costLimit === undefined;
    run.findRestoredTab = services.findRestoredTab;
    run.save('working');
    conversation.run = run;
    const started = { run, ended: runToEnd(run, work) };
    this.#live.set(run.id, started);
    return started;
  }
}
