import { EventEmitter } from 'node:events';
import {
  type BaseWindow,
  type HandlerDetails,
  WebContentsView,
  type WebContentsViewConstructorOptions,
  type WebPreferences,
  type WindowOpenHandlerResponse,
} from 'electron';
import type { TabsState } from '../../agent/contract/ipc.ts';
import { type ProfileRef, personalProfile } from '../../agent/contract/profiles.ts';
import { blank, mayLoad } from './addresses.ts';
import { Sessions } from './sessions.ts';
import { Stage } from './stage.ts';
import { Tab } from './tab.ts';

interface Options {
  window: BaseWindow;
  /** The window's own contents, which cover the tabs that work in the background. */
  chrome?: WebContentsView;
  /** The built `preload/page.ts`. */
  preload: string;
}

/** The window's tabs. There is always one, and `changed` is emitted once for all that changes in a turn. */
export class Tabs extends EventEmitter<{ changed: [] }> {
  readonly stage: Stage;
  readonly sessions: Sessions;
  readonly #preload: string;
  #tabs: Tab[] = [];
  #active: Tab | undefined;
  #notice: NodeJS.Immediate | undefined;

  constructor({ window, chrome, preload }: Options) {
    super();
    this.#preload = preload;
    this.stage = new Stage(window, chrome);
    this.sessions = new Sessions(window, (contents) => this.all.find((tab) => tab.contents === contents));
    // A view's contents outlive its window.
    window.once('closed', () => {
      for (const tab of this.all) tab.contents.close();
    });
  }

  get all(): Tab[] {
    return this.#tabs.filter((tab) => !tab.closed);
  }

  get active(): Tab | undefined {
    return this.#active?.closed ? undefined : this.#active;
  }

  get(id: string): Tab | undefined {
    return this.all.find((tab) => tab.id === id);
  }

  state(): TabsState {
    return { tabs: this.all.map((tab) => tab.state()), active: this.#active?.id ?? '' };
  }

  /** Opens a tab for the person: in front, and with the keyboard. */
  open(profile: ProfileRef, url = blank): Tab {
    const tab = this.add(profile);
    this.activate(tab);
    tab.go(url);
    this.stage.focusPage();
    return tab;
  }

  /** A tab in the background that has loaded nothing yet. */
  add(profile: ProfileRef): Tab {
    return this.#adopt({ webPreferences: this.#preferences(profile) }, profile);
  }

  /** Brings a tab forward, and never gives it the keyboard. */
  activate(tab: Tab): void {
    this.#active = tab;
    this.#changed();
  }

  cycle(step: 1 | -1): void {
    const { all, active } = this;
    const next = active && all.at((all.indexOf(active) + step) % all.length);
    if (next) this.activate(next);
    this.stage.focusPage();
  }

  #preferences(profile: ProfileRef): WebPreferences {
    return {
      session: this.sessions.of(profile),
      preload: this.#preload,
      sandbox: true,
      contextIsolation: true,
      // In a sandbox this brings no Node: it only runs the preload in child frames too.
      nodeIntegrationInSubFrames: true,
      // The preload's dialogs stand in for these, and a frame that it does not reach gets none.
      disableDialogs: true,
      // Or a page that loads would take the keyboard from the message box.
      focusOnNavigation: false,
    };
  }

  #adopt(options: WebContentsViewConstructorOptions, profile: ProfileRef, opener?: Tab): Tab {
    const tab = new Tab(new WebContentsView(options), this.stage.window, profile, opener);
    tab.contents.setWindowOpenHandler((details) => this.#popup(tab, details));
    tab.on('changed', () => this.#changed()).once('closed', () => this.#remove(tab));
    const last = this.#tabs.findLastIndex((other) => !opener || other === opener || other.opener === opener);
    this.#tabs.splice(last + 1, 0, tab);
    this.#active ??= tab;
    this.#changed();
    return tab;
  }

  #popup(opener: Tab, { url, disposition, referrer }: HandlerDetails): WindowOpenHandlerResponse {
    if (!mayLoad(url)) return { action: 'deny' };
    const webPreferences = this.#preferences(opener.profile);
    return {
      action: 'allow',
      outlivesOpener: true,
      overrideBrowserWindowOptions: { webPreferences },
      createWindow: ({ webContents }: WebContentsViewConstructorOptions) => {
        const tab = this.#adopt({ webPreferences, ...(webContents && { webContents }) }, opener.profile, opener);
        opener.guard?.popup(tab);
        // For a middle click, Chromium leaves both the contents and the load to us.
        if (!webContents) tab.contents.loadURL(url, { httpReferrer: referrer }).catch(() => undefined);
        if (opener === this.#active && disposition !== 'background-tab') this.#follow(tab);
        return tab.contents;
      },
    };
  }

  /** Brings a tab forward, with the keyboard if the page that it replaces had it. */
  #follow(tab: Tab): void {
    const hadKeyboard = this.stage.pageHasKeyboard;
    this.activate(tab);
    if (hadKeyboard) this.stage.focusPage();
  }

  #remove(tab: Tab): void {
    const index = this.#tabs.indexOf(tab);
    this.#tabs.splice(index, 1);
    if (this.stage.window.isDestroyed()) return;
    if (tab === this.#active)
      this.#active = tab.opener?.closed === false ? tab.opener : (this.#tabs[index] ?? this.#tabs.at(-1));
    if (this.#tabs.length === 0) this.open(personalProfile);
    this.#changed();
  }

  #changed(): void {
    this.stage.arrange(this.all, this.active?.hasPage ? this.active : undefined);
    clearImmediate(this.#notice);
    this.#notice = setImmediate(() => this.emit('changed'));
  }
}
