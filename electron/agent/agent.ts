import { EventEmitter } from 'node:events';
import type { Engine, TabPort } from '../../agent/browser/port.ts';
import { headlessEngine } from '../../agent/chromium/headless.ts';
import type { Config } from '../../agent/config/environment.ts';
import type { TabState } from '../../agent/contract/calls/tabs.ts';
import type { RunEvent, RunSummary } from '../../agent/contract/events.ts';
import type { ProfileRef } from '../../agent/contract/profiles.ts';
import { RunHost } from '../../agent/host/host.ts';
import { narrowRun } from '../../agent/link/run-config.ts';
import type { Run } from '../../agent/run/run.ts';
import type { Store } from '../../agent/store/store.ts';
import type { RunServices } from '../../agent/tools/plugin.ts';
import type { startPracticeSites } from '../../agent/tour/sites.ts';
import type { ElectronEngine } from '../engine/engine.ts';
import { joinGroup } from '../tabs/groups.ts';
import type { Tabs } from '../tabs/tabs.ts';
import type { Ipc } from '../window/ipc.ts';
import { windows } from '../window/windows.ts';
import { Attention, hasTab } from './attention.ts';
import { FollowUps } from './follow-ups.ts';
import type { Models } from './models.ts';
import { notifyOfRunEvent, showBadge } from './notifications.ts';
import { WindowPerson } from './person.ts';

const hourMs = 3_600_000;
/** The end of typing is no event, so it is looked for this often while a run is live. */
const watchMs = 100;
const statusChanges: RunEvent['type'][] = ['start', 'question', 'answer', 'reply', 'handoff', 'resumed', 'end'];

/** The agent as it lives in the app: the host of its runs, and their ties to the window. */
export class Agent extends EventEmitter<{ event: [RunEvent] }> {
  readonly host: RunHost;
  readonly engine: ElectronEngine;
  readonly person: WindowPerson;
  readonly models: Models;
  readonly attention: Attention;
  readonly followUps: FollowUps;
  readonly #tabs: Tabs;
  readonly #ipc: Ipc;
  readonly #hourly = setInterval(() => this.#expire(), hourMs);
  #chromium: Engine | undefined;
  #practice: ReturnType<typeof startPracticeSites> | undefined;
  #nextUpdate: NodeJS.Timeout | undefined;

  constructor(store: Store, models: Models, engine: ElectronEngine, tabs: Tabs, ipc: Ipc) {
    super();
    this.#tabs = tabs;
    this.#ipc = ipc;
    this.host = new RunHost(store, (event) => this.#publish(event));
    this.engine = engine;
    this.models = models;
    this.attention = new Attention(tabs);
    this.followUps = new FollowUps(tabs, store);
    this.person = new WindowPerson(this.host, tabs, this.attention, ipc);
    tabs.on('changed', (changedTabs) => changedTabs || this.#update());

    windows.on('focus', () => this.#update());
    // A `belay` command may have parked a run in the meantime.
    windows.on('focus', () => this.pushRuns());
    // No timer runs while the computer sleeps.
    windows.on('focus', () => this.#expire());
  }

  /** A run resumes on the engine where it began, since what a headless run has signed in to is not in the window. */
  services(engine: Engine['name'] = 'electron'): RunServices {
    const config = this.models.config;
    if (engine === 'electron')
      return {
        config,
        engine: this.engine,
        person: this.person,
        findRestoredTab: (page) => this.#wakeRestoredTab(page),
      };
    this.#chromium ??= headlessEngine(
      config,
      () => this.models.config,
      () => this.host.store.signIns,
    );
    return { config, engine: this.#chromium, person: this.person };
  }

  /** Unlocks the folders of the headless profiles that resumed runs have opened in this process. */
  async closeChromium(): Promise<void> {
    if (this.host.liveRuns.some(({ state }) => state.engine === 'chromium'))
      throw new Error('A task started from the command line is still working. Try again when it has ended.');
    await this.#chromium?.close();
  }

  isUsingTab(id: string): boolean {
    return this.host.liveRuns.some(({ conversation }) => conversation.browser.tabs.some(({ port }) => port.id === id));
  }

  /** Takes from the live runs whatever a change of settings no longer allows. */
  narrowRuns(before: Config, after: Config): void {
    for (const run of this.host.liveRuns) narrowRun(run, before, after);
  }

  async practiceShop(): Promise<string> {
    this.#practice ??= import('../../agent/tour/sites.ts').then((tour) => tour.startPracticeSites());
    return (await this.#practice).shopUrl;
  }

  pushRuns(): RunSummary[] {
    const runs = this.#openRuns();
    this.#ipc.push({ type: 'runs', runs });
    showBadge(runs);
    return runs;
  }

  async close(): Promise<void> {
    clearInterval(this.#hourly);
    await this.host.close();
    await this.#chromium?.close();
    (await this.#practice)?.close();
  }

  // If the store cannot be written just now, the next hour tries again.
  #expire(): void {
    this.host.expire().catch(() => {});
  }

  // When the store fails, the run's own last event says so, and must still reach the panel.
  #openRuns(): RunSummary[] {
    try {
      return this.host.store.runs.open();
    } catch {
      return this.host.liveRuns.map(({ summary }) => summary);
    }
  }

  #publish(event: RunEvent): void {
    const isWatched = this.attention.isWatching(event.conversation);
    this.#ipc.push({ type: 'event', event });
    // A run is not live yet at its first event, nor has it been given its tabs.
    if (event.type === 'start' || event.type === 'resumed') this.#updateSoon();
    else this.#update();
    this.emit('event', event);
    if (!statusChanges.includes(event.type)) return;
    this.pushRuns();
    // With nobody there a question parks its run at once, and the end is announced.
    if (event.type !== 'end' && this.attention.unattended.has(event.conversation)) return;
    notifyOfRunEvent(event, isWatched, this.#ipc);
  }

  /** Brings the tab strip and the person's side up to date with the live runs. */
  #update(): void {
    clearTimeout(this.#nextUpdate);
    if (windows.front.isDestroyed()) return;
    const runs = this.host.liveRuns;
    for (const run of runs) this.followUps.note(run);
    for (const tab of this.#tabs.awake) {
      const owner = runs.find((run) => hasTab(run, tab))?.conversation;
      if (owner) joinGroup(this.#tabs, tab, { conversation: owner.id, name: owner.title });
      const run = runs.find(({ conversation }) => conversation.browser.current?.port.id === tab.id);
      const activity = run && activityOf(run);
      if (tab.activity === activity) continue;
      tab.activity = activity;
      this.#tabs.refresh(tab);
    }
    this.person.update();
    if (runs.length > 0) this.#updateSoon();
  }

  #updateSoon(): void {
    clearTimeout(this.#nextUpdate);
    this.#nextUpdate = setTimeout(() => this.#update(), watchMs);
  }

  async #wakeRestoredTab(page: { url: string; profile: ProfileRef }): Promise<TabPort | undefined> {
    const id = this.followUps.restoredTab(page)?.id;
    if (id === undefined) return undefined;
    await Promise.all([this.#tabs.get(id)?.navigation.restored, this.#tabs.views.placed]);
    return this.engine.tab(id);
  }
}

/** A question for an operator does not need the person. */
function activityOf({ summary: { status }, person }: Run): TabState['activity'] {
  return status === 'paused' || (status === 'waiting' && !person.isOperator) ? 'waiting' : 'driving';
}
