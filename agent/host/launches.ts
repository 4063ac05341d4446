import { clip, plain } from '../base/text.ts';
import { UsageError } from '../base/usage-error.ts';
import { clientModel } from '../contract/clients.ts';
import { isLive, type RunEnding } from '../contract/events.ts';
import type { MessageChips, UserMessage } from '../contract/messages.ts';
import type { ParameterValues } from '../contract/routines.ts';
import { namedSites, scopeNameOfNamed } from '../gate/named-sites.ts';
import { openWeb } from '../gate/permissions.ts';
import { requireSameEndpoint } from '../model/choose.ts';
import type { Model } from '../model/model.ts';
import { grantRoutineScope } from '../routines/allowances.ts';
import { claimRoutine, prepareRun } from '../routines/preparation.ts';
import { recordStart } from '../routines/record.ts';
import { replay } from '../routines/replay.ts';
import { hideDetails } from '../run/about-user.ts';
import { blankConversation, type Conversation } from '../run/conversation.ts';
import { attachedLabels, givenTabs, grantInputs, openInputs, type RunInputs } from '../run/inputs.ts';
import { runAgentLoop } from '../run/loop.ts';
import { type LateAnswer, resumeRun, warnOfLostOutcome } from '../run/resume.ts';
import type { Run } from '../run/run.ts';
import { lastsOneRun, mayOpen } from '../schedules/scope.ts';
import { awayNote, conversationFor, startable } from '../schedules/turns.ts';
import { findSecrets } from '../secrets/detect.ts';
import { Secrets } from '../secrets/secrets.ts';
import type { SavedConversation } from '../store/conversations.ts';
import { noModel } from '../store/run-state.ts';
import { isResumable, type SavedRun } from '../store/runs.ts';
import type { Store } from '../store/store.ts';
import type { RunServices } from '../tools/plugin.ts';
import type { OpenConversations } from './open-conversations.ts';
import { claimRun, newRun } from './stored-runs.ts';

export interface Task extends RunInputs {
  message: UserMessage;
  /** For a follow-up. */
  conversation?: string;
}

/** A run that is ready to go. */
export interface Launch {
  conversation: Conversation;
  saved: SavedRun;
  work(run: Run): Promise<RunEnding>;
}

/** Gets each kind of run ready: its conversation, its record, its scope and its first steps. */
export class Launcher {
  readonly #store: Store;
  readonly #conversations: OpenConversations;

  constructor(store: Store, conversations: OpenConversations) {
    this.#store = store;
    this.#conversations = conversations;
  }

  chips(text: string, marked?: string[]): MessageChips {
    // A password that looks like a domain must not become scope.
    const sites = namedSites(new Secrets().conceal(text, marked), this.#store.history.familiarSites());
    return { sites, secrets: findSecrets(text, marked) };
  }

  /** `giveUp` ends the conversation's earlier run, once nothing stands against the new one. */
  task(
    from: SavedConversation,
    task: Task,
    model: Model,
    services: RunServices,
    giveUp: (run: string) => void,
  ): Launch {
    const { text, marked, removedSites, granted } = task.message;
    const earlier = this.#store.runs.latestOf(from.id);
    if (earlier && isLive(earlier.status))
      throw new UsageError('This conversation is still working. Stop it first, or start a new one.');
    if (earlier && from.state.marks.length > 0) {
      const advice =
        'It has read pages where you are signed in. Go back to that endpoint, or start a new conversation.';
      requireSameEndpoint(this.#store.runs.load(earlier.run)?.state.endpoint, model, services.config, advice);
    }
    for (const tab of givenTabs(task)) this.#conversations.freeTab(tab, from.id);
    if (earlier) giveUp(earlier.run);

    const conversation = this.#conversations.open(from, services.config, services.engine);
    hideDetails(this.#store, task.about, conversation.secrets);
    const words = conversation.secrets.conceal(text, marked);
    const named = this.chips(text, marked).sites.filter((site) => !removedSites?.includes(site));
    const sites = grantInputs(conversation, task, named, granted);
    conversation.history.say(words);
    const saved = newRun(conversation, words, model.id);
    saved.state.endpoint = model.endpoint;
    const work = async (run: Run): Promise<RunEnding> => {
      announce(run, model, sites, { attached: attachedLabels(task), background: services.background });
      // A message in place of Resume must not repeat what was under way either.
      if (earlier && isResumable(earlier.status))
        run.state.inFlight = this.#store.runs.load(earlier.run)?.state.inFlight;
      warnOfLostOutcome(run);
      await this.#conversations.freed;
      const url = task.url ?? task.tab?.url() ?? conversation.browser.current?.url() ?? '';
      recordStart(run, url, conversation.profiles.profileFor(url), !task.url);
      await openInputs(run, task, sites);
      return runAgentLoop(run, model);
    };
    return { conversation, saved, work };
  }

  /** With no allow list, its scope is the open web. */
  client(client: string, inputs: RunInputs, services: RunServices): Launch {
    const conversation = this.#conversations.open(blankConversation(), services.config, services.engine);
    const saved = newRun(conversation, `Browsing for ${clip(plain(client), 60)}, over MCP`, undefined);
    if (services.config.allowed.length === 0) saved.state.grants.push(openWeb);
    grantInputs(conversation, inputs);
    const work = (run: Run): Promise<RunEnding> => {
      announce(run, { id: clientModel, scripted: false }, []);
      return new Promise((resolve) => run.signal.addEventListener('abort', () => run.ending && resolve(run.ending)));
    };
    return { conversation, saved, work };
  }

  routine(name: string, values: ParameterValues, model: Model | undefined, services: RunServices): Launch {
    const { routine, task, plan, secrets } = prepareRun(this.#store, name, values);
    const conversation = this.#conversations.open(
      { ...blankConversation(), secrets },
      services.config,
      services.engine,
    );
    const saved = newRun(conversation, task, noModel);
    saved.state.routine = { id: routine.id, name: routine.name, next: 0, lent: [] };
    saved.resumePoint.plan = plan;
    grantRoutineScope(conversation, routine);
    claimRoutine(this.#store, saved, () => {
      conversation.save();
      this.#store.runs.save(saved);
    });
    const work = (run: Run): Promise<RunEnding> => {
      const sites = routine.allowed.includes('sites') ? routine.sites : routine.named;
      announce(run, { id: noModel, scripted: false }, sites, {
        routine: routine.name,
        background: services.background,
      });
      return replay(run, model);
    };
    return { conversation, saved, work };
  }

  /** One run of a scheduled task, in the scope that was saved with it. */
  scheduled(name: string, model: Model, services: RunServices): Launch {
    const { database, runs, scheduledTasks } = this.#store;
    // One transaction, so that of two processes that start it at once, one finds it running.
    return database.transaction(() => {
      const { task } = startable(this.#store, name);
      const { id, task: text, url, about, lookOnly, grants, costLimit } = task;
      // What a name stands for follows the history, so the words could come to name a site that nobody was shown.
      const removedSites = this.chips(text).sites.filter((site) => !mayOpen(grants, scopeNameOfNamed(site)));
      const given: Task = { message: { text, removedSites }, url, about, lookOnly, earlier: 'keep' };
      const launch = this.task(conversationFor(this.#store, task), given, model, services, () => {});
      const { conversation, saved } = launch;
      if (services.background) conversation.history.say(awayNote);
      saved.state.costLimit = costLimit;
      saved.state.grants = grants.filter(lastsOneRun);
      conversation.save();
      runs.save(saved);
      scheduledTasks.noteRun(id, saved.run);
      return launch;
    });
  }

  /** A run with no model and no record, whose calls `work` makes. */
  unrecorded(id: string, task: string, inputs: RunInputs, work: Launch['work'], services: RunServices): Launch {
    const conversation = this.#conversations.open({ ...blankConversation(), id }, services.config, services.engine);
    conversation.isRecorded = false;
    grantInputs(conversation, inputs);
    return { conversation, saved: newRun(conversation, task, noModel), work };
  }

  resumption(id: string, answer: LateAnswer | undefined, model: Model | undefined, services: RunServices): Launch {
    if (model) requireSameEndpoint(this.#store.runs.load(id)?.state.endpoint, model, services.config);
    const saved = claimRun(this.#store, id);
    const conversation = this.#conversations.open(
      this.#conversations.load(saved.conversation),
      services.config,
      services.engine,
    );
    const work = async (run: Run): Promise<RunEnding> => {
      run.emit({ type: 'resumed' });
      if (!model || run.state.routine) return replay(run, model, { answer });
      await resumeRun(run, answer);
      return runAgentLoop(run, model);
    };
    return { conversation, saved, work };
  }
}

function announce(
  run: Run,
  { id, scripted }: Pick<Model, 'id' | 'scripted'>,
  sites: string[],
  more: { attached?: string[]; routine?: string; background?: boolean } = {},
): void {
  const { state, profiles } = run.conversation;
  const profile = state.givenProfile?.profile ?? profiles.fresh;
  run.emit({
    type: 'start',
    task: run.summary.task,
    model: id,
    scripted,
    profile,
    sites,
    lookOnly: state.lookOnly,
    ...more,
  });
}
