import { newId } from '../base/id.ts';
import { createBrowser } from '../browser/browser.ts';
import type { Deadline } from '../browser/deadline.ts';
import type { Engine } from '../browser/port.ts';
import type { Browser, Tab } from '../browser/types.ts';
import type { Capability } from '../config/capabilities.ts';
import type { Config } from '../config/environment.ts';
import { Refusal } from '../contract/failure.ts';
import type { Action, GateContext, Verdict } from '../gate/action.ts';
import { judge } from '../gate/judge.ts';
import { fromStanding, type Permission, permits, toOpen } from '../gate/permissions.ts';
import type { Rule } from '../gate/rules.ts';
import { hostOf, serverOf, withoutPort } from '../gate/sites.ts';
import { Secrets } from '../secrets/secrets.ts';
import type { SavedConversation } from '../store/conversations.ts';
import { StoreError } from '../store/database.ts';
import type { ConversationState } from '../store/run-state.ts';
import type { Store } from '../store/store.ts';
import type { Plugin, PluginContext, PluginHooks, StepRecorder } from '../tools/plugin.ts';
import { SnapshotFormatter } from '../tools/snapshot-formatter.ts';
import type { Intent } from '../tools/tool.ts';
import { actionOf } from './action.ts';
import { ContextBudget } from './context-budget.ts';
import { ModelHistory } from './history.ts';
import { pictureOf } from './picture.ts';
import { ProfileRouter } from './profile-router.ts';
import type { Run } from './run.ts';
import { TabGuard } from './tab-guard.ts';
import type { HostLookup } from './wire/private-hosts.ts';
import { Wire } from './wire/wire.ts';

/** What the host gives every conversation of its process. */
export interface HostParts {
  store: Store;
  rules: readonly Rule[];
  lookup: HostLookup;
  pluginsFor(capabilities: readonly Capability[]): Plugin[];
}

export const blankConversation = (): SavedConversation => ({
  id: newId(),
  title: '',
  secrets: [],
  state: { grants: [], marks: [], signedIn: [], lastRef: 0, history: { from: 0, outbox: [] } },
});

/** What outlasts one run: tabs and their guard, secrets, permissions, marks and the model's history. */
export class Conversation implements PluginContext {
  readonly id: string;
  title: string;
  /** That of the latest run: a command that resumes a run in the app brings its own. */
  config: Config;
  readonly store: Store;
  readonly engine: Engine;
  readonly state: ConversationState;
  readonly secrets: Secrets;
  readonly history: ModelHistory;
  readonly budget = new ContextBudget();
  readonly snapshots = new SnapshotFormatter((text) => this.secrets.mask(text));
  readonly profiles = new ProfileRouter(this);
  readonly guard = new TabGuard(this);
  readonly wire: Wire;
  readonly browser: Browser;
  run: Run | undefined;
  /** If not, neither it nor its run is stored or shown. */
  isRecorded = true;
  readonly #host: HostParts;
  readonly #modelKeys = new Set<string>();

  constructor(saved: SavedConversation, config: Config, engine: Engine, host: HostParts) {
    this.id = saved.id;
    this.title = saved.title;
    this.config = config;
    this.store = host.store;
    this.engine = engine;
    this.state = saved.state;
    this.secrets = new Secrets(saved.secrets, host.store.vault, saved.masks, () => this.#saveMasks());
    this.history = new ModelHistory(saved.id, saved.state.history, host.store.conversations);
    this.wire = new Wire(host.lookup);
    this.browser = createBrowser(engine, this.guard);
    this.#host = host;
  }

  get plugins(): Plugin[] {
    return this.#host.pluginsFor(this.config.capabilities);
  }

  get hooks(): PluginHooks[] {
    return this.plugins.flatMap((plugin) => plugin.join?.(this) ?? []);
  }

  get recorder(): StepRecorder | undefined {
    return this.hooks.find(({ recorder }) => recorder)?.recorder;
  }

  get marks(): readonly string[] {
    return this.state.marks;
  }

  get downloads(): NonNullable<ConversationState['downloads']> {
    return this.state.downloads ?? [];
  }

  currentTab(): Tab {
    if (this.browser.current) return this.browser.current;
    throw new Refusal('no_page', 'No page is open. Use navigate or search first.');
  }

  actionOf(intent: Intent, deadline: Deadline): Promise<Action> {
    return actionOf(intent, this, deadline);
  }

  picture(url: string, signal: AbortSignal): Promise<Buffer | undefined> {
    return pictureOf(this, url, signal);
  }

  /** What the gate needs to know, as it stands now. `action` is the one about to be judged, if any. */
  gateContext(action?: Action): GateContext {
    const { allowed, blocked, hooks, search } = this.config;
    const standing = this.store.preferences.permissions().map(fromStanding);
    const grants = [...standing, ...this.state.grants, ...(this.run?.state.grants ?? [])];
    const context: GateContext = {
      grants,
      marks: this.marks,
      allowed,
      blocked,
      hooks,
      privateHosts: this.wire.hosts.found,
      searchServer: serverOf(search),
      lookOnly: this.state.lookOnly,
    };
    return this.hooks.reduce((sofar, hooks) => hooks.context?.(sofar, action) ?? sofar, context);
  }

  judge(action: Action, context = this.gateContext(action)): Verdict {
    return judge(action, context, this.#host.rules);
  }

  /** Whether the writes in `action` lack a permission, whatever else the gate would say of it. */
  asksAboutWrite(action: Action): boolean {
    const verdict = this.judge(action);
    return verdict.kind === 'refuse' || (verdict.kind === 'ask' && verdict.needs.some(({ kind }) => kind === 'write'));
  }

  grant(...permissions: Permission[]): void {
    for (const permission of permissions)
      if (!permits(this.state.grants, permission)) this.state.grants.push(permission);
  }

  /** For sites that the person named or attached. `offered` are the contact details that may be typed on them. */
  grantSites(sites: string[], offered: string[] = []): void {
    this.grant(...sites.map(toOpen));
    for (const handle of offered.flatMap((value) => this.secrets.handleOf(value) ?? []))
      this.grant(...sites.map((site): Permission => ({ kind: 'offer', handle, site: withoutPort(site) })));
  }

  /** Notes that a page is about to be read. If it is signed in, the conversation holds its host's data for good. */
  noteRead({ url, signedIn }: { url: string; signedIn: boolean }): void {
    if (signedIn && hostOf(url)) this.mark([hostOf(url)]);
  }

  mark(hosts: string[]): void {
    this.state.marks = [...new Set([...this.marks, ...hosts])];
  }

  protectModelKey(key = ''): void {
    // A word such as "none" only stands in for a key where the endpoint needs none.
    if (key.length < 8) return;
    this.#modelKeys.add(key);
    this.secrets.forbid(key);
  }

  holdsModelKey(text: string): boolean {
    return [...this.#modelKeys].some((key) => text.includes(key));
  }

  /** Gives every tab back to the person. */
  async release(): Promise<void> {
    await Promise.all(this.browser.tabs.map((tab) => this.browser.release(tab)));
  }

  save(): void {
    const { id, title, state, secrets } = this;
    this.store.conversations.save({ id, title, state, secrets: secrets.save(), masks: secrets.saveMasks() });
  }

  /** At once, since the person can type a password while no run is there to save it. */
  #saveMasks(): void {
    try {
      this.store.conversations.saveMasks(this.id, this.secrets.saveMasks());
    } catch (error) {
      // The next `save` writes them too, and ends its run if it cannot.
      if (!(error instanceof StoreError)) throw error;
    }
  }
}
