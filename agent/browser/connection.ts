import { setTimeout as delay } from 'node:timers/promises';
import { TabActivity } from './activity.ts';
import { FrameManager } from './frames.ts';
import { collectOldPages } from './garbage-collection.ts';
import { Journal } from './journal.ts';
import type {
  Devtools,
  DialogReply,
  Engine,
  HeldRequest,
  PageDialog,
  TabAttachment,
  TabDriver,
  TabPort,
} from './port.ts';
import type { TabEvents } from './tab-events.ts';
import { ToastLog } from './toasts.ts';
import type { RequestVerdict, Tab, TabPolicy } from './types.ts';
import { type MessageOrigin, WireWatch } from './wire-watch.ts';

/** How long a page may take to evaluate an empty expression before it counts as stuck. */
const stuckMs = 500;

/** One attached tab: its DevTools sessions, and what is known of its state. */
export class TabConnection {
  readonly policy: TabPolicy;
  readonly events: TabEvents;
  port: TabPort;
  readonly tab: Tab;
  readonly frames: FrameManager;
  readonly activity: TabActivity;
  readonly journal: Journal;
  readonly wire: WireWatch;
  readonly toasts = new ToastLog();
  /** Those that this tab opened, oldest first. */
  readonly popups: TabConnection[] = [];
  readonly dialogs: { dialog: PageDialog; answer(reply: DialogReply | 'person'): void }[] = [];
  state: 'open' | 'crashed' | 'closed' = 'open';
  attached: Promise<TabAttachment> = new Promise(() => {});
  /** Resolves when the top frame's session is set up, which a busy or loading page delays. */
  ready: Promise<unknown> = this.attached;
  /** Resolves when the page has been freed from whatever made an operation time out. */
  recovery: Promise<unknown> = Promise.resolve();
  onLoadRefused = (): void => {};
  #driver: TabDriver | undefined;
  #recovering: Promise<void> | undefined;
  readonly #sessions = new Map<Devtools, (() => void)[]>();

  constructor(
    engine: Engine,
    policy: TabPolicy,
    events: TabEvents,
    port: TabPort,
    tabFor: (connection: TabConnection) => Tab,
  ) {
    this.policy = policy;
    this.events = events;
    this.port = port;
    this.frames = new FrameManager(engine.pageWorld, policy);
    this.activity = new TabActivity(events);
    this.journal = new Journal(policy);
    this.wire = new WireWatch({
      loads: () => this.activity.loads,
      blockedSockets: () => policy.blockedSockets?.() ?? [],
      frame: (frame, origin) => this.allows(frame, async () => origin),
    });
    this.tab = tabFor(this);
  }

  /** Whether a message to the page can be expected to get an answer now. */
  get responsive(): boolean {
    return this.state === 'open' && this.dialogs.length === 0 && !this.activity.navigating;
  }

  /** Puts a message to the policy. Steps wait while it is judged, but not while it is held for later. */
  allows(request: HeldRequest, origin: () => Promise<MessageOrigin | undefined>): boolean | Promise<boolean> {
    const verdict = this.policy.request(this.tab, request, origin);
    if (typeof verdict === 'boolean') return this.#noteVerdict(request, verdict);
    const note = (given: RequestVerdict): { isAllowed: boolean | Promise<boolean> } => ({
      isAllowed:
        typeof given === 'boolean' ? this.#noteVerdict(request, given) : this.activity.setAside(request, given.later),
    });
    return this.events.awaitPolicy(verdict.catch(() => false).then(note)).then(({ isAllowed }) => isAllowed);
  }

  #noteVerdict({ kind }: HeldRequest, isAllowed: boolean): boolean {
    if (!isAllowed && kind === 'page') {
      this.activity.refusedLoads++;
      this.onLoadRefused();
    }
    return isAllowed;
  }

  attach(driver: TabDriver): Promise<TabAttachment> {
    this.#driver = driver;
    this.attached = this.port.attach(driver);
    this.ready = this.attached.then(({ devtools }) => this.addSession(devtools, true)).catch(() => {});
    return this.attached;
  }

  async addSession(devtools: Devtools, top: boolean): Promise<void> {
    if (this.state === 'closed') return;
    const listeners = [this.frames, this.activity, this.journal, this.wire].map((part) => part.watch(devtools, top));
    const gone = new AbortController();
    this.#sessions.set(devtools, [...listeners.flat(), collectOldPages(devtools), () => gone.abort()]);
    await Promise.all([
      devtools.send('Page.enable', {}),
      devtools.send('Network.enable', { maxTotalBufferSize: 0, maxPostDataSize: 0 }),
      // A load that a service worker answers would never be held.
      devtools.send('Network.setBypassServiceWorker', { bypass: true }),
      // Pages behave as if they had the keyboard, while the real one stays with the person.
      devtools.send('Emulation.setFocusEmulationEnabled', { enabled: true }),
      devtools.send('Page.getFrameTree').then(({ frameTree }) => {
        this.journal.noteTree(frameTree);
        if (top) this.activity.start(frameTree.frame);
      }),
      this.frames.enable(devtools),
      this.wire.install(devtools, 'frame'),
      this.policy.session?.({ tab: this.tab, connection: this, devtools, top, gone: gone.signal }),
    ]);
  }

  addWorker(devtools: Devtools, gone: Promise<void>): void {
    if (this.state === 'closed') return;
    const listeners = this.wire.watch(devtools);
    void gone.then(() => {
      for (const stop of listeners) stop();
    });
    void Promise.allSettled([
      devtools.send('Runtime.enable'),
      devtools.send('Network.enable', { maxTotalBufferSize: 0, maxPostDataSize: 0 }),
      this.wire.install(devtools, 'worker'),
    ]);
  }

  removeSession(devtools: Devtools): void {
    for (const stop of this.#sessions.get(devtools) ?? []) stop();
    this.#sessions.delete(devtools);
    this.frames.forget(devtools);
  }

  /** Gives up a load that hangs, and ends any script that does. Operations that time out together end only one script. */
  recover(): Promise<void> {
    this.#recovering ??= this.#free().finally(() => {
      this.#recovering = undefined;
    });
    return this.#recovering;
  }

  async #free(): Promise<void> {
    if (this.dialogs.length > 0 || this.events.awaitsPolicy || this.state !== 'open') return;
    const sessions = [...this.#sessions.keys()];
    if (this.activity.navigating) await answersInTime(sessions[0]?.send('Page.stopLoading'));
    await Promise.all(
      sessions.map(async (devtools) => {
        if (await answersInTime(devtools.send('Runtime.evaluate', { expression: '' }))) return;
        await answersInTime(devtools.send('Runtime.terminateExecution'));
      }),
    );
  }

  /** Puts a new tab of the same profile in the place of one that crashed: neither engine can drive that again. */
  async revive(): Promise<void> {
    if (this.state !== 'crashed' || !this.#driver) return;
    const crashed = this.port;
    for (const devtools of this.#sessions.keys()) this.removeSession(devtools);
    await this.detach();
    this.port = await crashed.profile.openTab();
    this.activity.reset();
    this.state = 'open';
    await Promise.all([this.attach(this.#driver), crashed.close()]);
  }

  answerDialogs(reply: DialogReply | 'person'): void {
    for (const { answer } of this.dialogs.splice(0)) answer(reply);
  }

  close(): void {
    this.state = 'closed';
    this.answerDialogs('person');
    this.activity.reset();
    this.wire.release();
    for (const devtools of this.#sessions.keys()) this.removeSession(devtools);
    this.events.notify();
  }

  async detach(): Promise<void> {
    await (await this.attached).detach();
  }
}

function answersInTime(call: Promise<unknown> | undefined): Promise<boolean> {
  const answered = Promise.allSettled([call]).then(() => true);
  return Promise.race([answered, delay(stuckMs, false, { ref: false })]);
}
