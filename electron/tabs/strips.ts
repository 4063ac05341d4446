import { EventEmitter } from 'node:events';
import type { BaseWindow, Rectangle, WebContents, WebContentsView } from 'electron';
import { isPrivateProfile, type ProfileRef } from '../../agent/contract/profiles.ts';
import { windows } from '../window/windows.ts';
import { FrontTab } from './front-tab.ts';
import { placeAt } from './order.ts';
import type { AnyTab } from './sleeping-tab.ts';
import { TabStrip } from './strip.ts';
import { Tab } from './tab.ts';
import { ViewStack } from './view-stack.ts';

export interface WindowParts {
  window: BaseWindow;
  /** Covers the tabs that the agent works in while they are in the background. */
  uiView?: WebContentsView;
}

interface StripEvents {
  /** Once for all changes in one turn of the event loop. No list means that an order, an active tab or the front window changed too. */
  changed: [changedTabs?: Tab[]];
  /** A sleeping tab is added when it wakes. */
  added: [Tab];
  'history-cleared': [];
}

/** The tabs of all windows. `current`, `views` and `active` are those of the window that the person used last. */
export class TabStrips extends EventEmitter<StripEvents> {
  /** In the order in which their windows opened. The last to close stays here while the app quits. */
  readonly strips: TabStrip[] = [];
  protected readonly front = new FrontTab();
  readonly #makeWindow: (bounds?: Rectangle) => WindowParts;
  #pendingEmit: NodeJS.Immediate | undefined;
  #changedTabs: Set<Tab> | undefined = new Set();

  constructor(first: WindowParts, makeWindow: (bounds?: Rectangle) => WindowParts) {
    super();
    this.#makeWindow = makeWindow;
    // Every part of the app listens here, which is more than Node expects.
    this.setMaxListeners(50);
    this.#addStrip(first);
    windows.on('switched', () => this.refresh());
  }

  get current(): TabStrip {
    const found = this.strips.find(({ views }) => views.window === windows.front);
    if (!found) throw new Error('That window is closed.');
    return found;
  }

  get views(): ViewStack {
    return this.current.views;
  }

  get active(): Tab | undefined {
    return this.current.active;
  }

  /** Sleeping tabs included. */
  get all(): AnyTab[] {
    return this.strips.flatMap(({ all }) => all);
  }

  get awake(): Tab[] {
    return this.all.filter((tab) => tab instanceof Tab);
  }

  /** Finds a tab without waking it. Throws if it is closed. */
  peek(id: string): AnyTab {
    const found = this.all.find((tab) => tab.id === id);
    if (!found) throw new Error('That tab is closed.');
    return found;
  }

  /** For a tab that is in no window yet, the last used one that accepts it, or else a new one. */
  stripOf(tab: Pick<AnyTab, 'profile'>): TabStrip {
    const own = this.strips.find(({ order }) => order.some((other) => other === tab));
    const { profile } = tab;
    return (
      own ??
      this.stripsFor(profile)[0] ??
      this.openWindow({ privateProfile: isPrivateProfile(profile) ? profile : undefined })
    );
  }

  /** The windows that accept a tab of this profile, the last used first. */
  stripsFor(profile: ProfileRef): TabStrip[] {
    return windows.all.flatMap((window) =>
      this.strips.filter((strip) => strip.views.window === window && strip.accepts(profile)),
    );
  }

  stripOfUi(ui: WebContents): TabStrip {
    return this.strips.find(({ views }) => views.uiView?.webContents === ui) ?? this.current;
  }

  /** The caller gives it a tab. */
  openWindow({ bounds, privateProfile }: { bounds?: Rectangle; privateProfile?: ProfileRef } = {}): TabStrip {
    return this.#addStrip(this.#makeWindow(bounds), privateProfile);
  }

  /** Moves a tab within its window. Also adds a new sleeping tab. */
  move(tab: AnyTab, index: number, strip = this.stripOf(tab)): void {
    placeAt(strip.order, tab, index);
    this.refresh();
  }

  /** Call this after changing a tab, or with no `tab` after changing a strip. It updates the views and emits `changed`. */
  refresh(tab?: Tab): void {
    for (const { views, order, active } of this.strips) {
      if (tab && order.includes(tab)) views.update(tab);
      views.present(active?.hasPage ? active : undefined);
    }
    this.front.tab = this.active;
    this.#changedTabs = tab && this.#changedTabs?.add(tab);
    this.#pendingEmit ??= setImmediate(() => {
      const changedTabs = this.#changedTabs && [...this.#changedTabs].filter(({ closed }) => !closed);
      [this.#pendingEmit, this.#changedTabs] = [undefined, new Set()];
      this.emit('changed', changedTabs);
    });
  }

  #addStrip({ window, uiView }: WindowParts, privateProfile?: ProfileRef): TabStrip {
    const strip = new TabStrip(new ViewStack(window, uiView), privateProfile);
    this.strips.push(strip);
    windows.add(window, uiView?.webContents);
    window.once('closed', () => {
      if (this.strips.length > 1) this.strips.splice(this.strips.indexOf(strip), 1);
      // A view's contents outlive its window.
      for (const tab of strip.all) if (tab instanceof Tab) tab.contents.close();
      uiView?.webContents.close();
    });
    return strip;
  }
}
