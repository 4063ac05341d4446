import type { WebContents } from 'electron';
import type { Run } from '../../agent/run/run.ts';
import type { Tab } from '../tabs/tab.ts';
import type { Tabs } from '../tabs/tabs.ts';
import { windows } from '../window/windows.ts';

/** After this long without a key, the person has stopped typing. */
const typingPauseMs = 2000;
/** Someone who has typed in a page of their own this recently is still at work there. */
const ownWorkMs = 20_000;

/** What a window's panel shows. */
interface Panel {
  conversation?: string;
  /** It is open, and not on its list of conversations. */
  showsChat: boolean;
}

export const hasTab = ({ conversation }: Run, tab: Tab | undefined): boolean =>
  conversation.browser.tabs.some(({ port }) => port.id === tab?.id);

/** What the person is looking at, and whether they may be interrupted. */
export class Attention {
  /** Conversations whose runs began on a schedule. They bring no tab forward, whatever the panel shows. */
  readonly unattended = new Set<string>();
  readonly #tabs: Tabs;
  readonly #panels = new WeakMap<WebContents, Panel>();
  #blurredAt: number | undefined;
  /** The tab that the watched run was last brought forward for. */
  #followed: string | undefined;

  constructor(tabs: Tabs) {
    this.#tabs = tabs;
    windows.on('blur', () => {
      this.#blurredAt = performance.now();
    });
    windows.on('focus', () => this.noteReturn());
  }

  /** The person is in another program. With no window manager a window never reports focus, so only losing it counts. */
  get isAway(): boolean {
    const { views, typing } = this.#tabs;
    if (views.window.isMinimized() || !views.window.isVisible()) return true;
    return this.#blurredAt !== undefined && !typing.within(performance.now() - this.#blurredAt);
  }

  get isTyping(): boolean {
    return this.#tabs.typing.within(typingPauseMs);
  }

  get #frontPanel(): Panel | undefined {
    return windows.frontUi && this.#panels.get(windows.frontUi);
  }

  panelOf(ui: WebContents): Panel {
    return this.#panels.getOrInsert(ui, { showsChat: true });
  }

  noteReturn(): void {
    this.#blurredAt = undefined;
  }

  isWatching(conversation: string): boolean {
    return this.#frontPanel?.conversation === conversation && !this.unattended.has(conversation);
  }

  /** The panel shows its conversation, and its tab is in front if it has one in this window. */
  isLookingAt({ conversation }: Run): boolean {
    const id = conversation.browser.current?.port.id;
    const isBehind = id !== this.#tabs.active?.id && this.#tabs.all.some((tab) => tab.id === id);
    return this.isWatching(conversation.id) && !!this.#frontPanel?.showsChat && !isBehind && !this.isAway;
  }

  /** The panel has turned to this conversation, which it may have done by itself. */
  watch(conversation: string | undefined, ui: WebContents): void {
    this.panelOf(ui).conversation = conversation;
    if (!this.isTyping) this.#tabs.typing.finish();
    this.followAgain();
  }

  /** The person has just spoken to a task, or pressed one of its buttons. */
  engage(): void {
    this.#tabs.typing.finish();
    this.noteReturn();
    this.followAgain();
  }

  /** Has the watched run's tab brought forward once more, unless it is in front now. */
  followAgain(): void {
    this.#followed = this.#tabs.active?.id;
  }

  /** Brings forward each tab that the watched run moves to, once: the person may look elsewhere after that. */
  follow(run: Run): void {
    const port = run.conversation.browser.current?.port;
    if (!port || !this.isWatching(run.conversation.id) || this.#followed === port.id) return;
    const { active, typing } = this.#tabs;
    const worksElsewhere = typing.within(ownWorkMs) && typing.wasOver(active) && !typing.wasInMessage;
    const staysBehind = worksElsewhere && !hasTab(run, active);
    if (!staysBehind && this.isTyping) return;
    this.#followed = port.id;
    if (!staysBehind) port.show();
  }
}
