import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import pageCode from 'virtual:page-code';
import type { DownloadItem, WebContents, WebContentsView } from 'electron';
import type { DialogReply, PageDialog } from '../../agent/browser/port.ts';
import type { TabState } from '../../agent/contract/calls/tabs.ts';
import type { ProfileRef } from '../../agent/contract/profiles.ts';
import { profileKey } from '../../agent/contract/profiles.ts';
import type { Sheet } from '../../agent/contract/sheets.ts';
import { sheets } from '../../agent/contract/sheets.ts';
import { siteOf } from '../../agent/gate/sites.ts';
import { aboutBlank, isWeb, mayLoad } from '../base/addresses.ts';
import { runInIsolatedWorld } from '../base/isolated-world.ts';
import { Favicon } from './favicon.ts';
import type { FrontTab } from './front-tab.ts';
import { UserGestures } from './gestures.ts';
import { TabNavigation } from './navigation.ts';
import { PageDialogs } from './page-dialogs.ts';
import { PopupBlocker } from './popup-blocker.ts';
import type { SavedTab } from './saved-tab.ts';

export interface TabOptions {
  profile: ProfileRef;
  id?: string;
  pinned?: boolean;
  opener?: Tab;
}

/** `isChosen`: the address is the person's own, from the address bar, their bookmarks or their history. */
export interface Destination {
  url: string;
  isChosen: boolean;
}

/** Set on a tab while the agent has it. It decides, in the person's place, about pop-ups, dialogs and downloads. */
export interface TabGuard {
  popup(tab: Tab): void;
  dialog(dialog: PageDialog): Promise<DialogReply | 'person'>;
  download(item: DownloadItem): void;
  /** The person used the address bar, back, forward or reload. */
  touched(): void;
  /** Whether the page believes that it has the keyboard, wherever that really is. On at first. */
  emulateFocus(on: boolean): void;
  /** Whether the latest input was the person's rather than the agent's. */
  readonly personActedLast: boolean;
}

interface TabEvents {
  changed: [];
  /** The person used the address bar, back, forward or reload. */
  'user-navigation': [to?: Destination];
  /** The page tried to open a window on an address that is not the web's. */
  external: [url: string];
  closed: [];
  crashed: [];
}

/** One page and its history. Its listeners end with its contents. */
export class Tab extends EventEmitter<TabEvents> {
  readonly id: string;
  readonly view: WebContentsView;
  readonly contents: WebContents;
  readonly dialogs: PageDialogs;
  readonly popups: PopupBlocker;
  readonly gestures: UserGestures;
  readonly navigation: TabNavigation;
  readonly favicon: Favicon;
  readonly isPopup: boolean;
  profile: ProfileRef;
  /** The tab that opened this one, for as long as that is open. */
  opener: Tab | undefined;
  fullscreen = false;
  pinned: boolean;
  sheet: Sheet | undefined;
  activity: TabState['activity'];
  /** The conversation that last had the tab. It shows only while the tab is guarded. */
  group: TabState['group'];
  wasRestored = false;
  wasOpenedByAgent = false;
  readonly #closer = new AbortController();
  readonly closeSignal = this.#closer.signal;
  #guard: TabGuard | undefined;
  #whenClosed: (() => void) | undefined;

  constructor(
    view: WebContentsView,
    front: FrontTab,
    { id = randomUUID(), profile, pinned = false, opener }: TabOptions,
  ) {
    super();
    const changed = (): void => void this.emit('changed');
    this.id = id;
    this.pinned = pinned;
    this.view = view;
    this.contents = view.webContents;
    this.profile = profile;
    this.opener = opener;
    this.isPopup = opener !== undefined;
    this.dialogs = new PageDialogs(this, front);
    this.popups = new PopupBlocker(this);
    this.gestures = new UserGestures(this);
    this.favicon = new Favicon(this.contents, changed);
    this.navigation = new TabNavigation(this.contents, () => {
      // A web page or its error must never be labelled as one of Belay's own sheets, however it was loaded.
      if (this.navigation.url !== '' || this.navigation.error) this.sheet = undefined;
      changed();
    });
    // Pages that set no background expect white.
    view.setBackgroundColor('#ffffff');
    this.contents.ipc.on('belay:page-code', (event) => {
      event.returnValue = pageCode;
    });
    // A security key is the person's to use, as in a handoff, and never the agent's.
    this.contents.ipc.on('belay:key-may-begin', (event) => {
      event.returnValue = this.#guard?.personActedLast ?? true;
    });
    this.contents.on('audio-state-changed', changed);
    this.contents.on('render-process-gone', () => {
      this.dialogs.dismiss();
      this.emit('crashed');
    });
    this.contents.once('destroyed', () => {
      this.#closer.abort();
      this.dialogs.dismiss();
      this.#whenClosed?.();
      this.emit('closed');
    });
  }

  get guard(): TabGuard | undefined {
    return this.#guard;
  }

  set guard(guard: TabGuard | undefined) {
    if (this.#guard) this.dialogs.dismiss();
    this.#guard = guard;
    if (guard) this.leaveFullscreen();
    // A driver needs a page to speak to.
    if (guard) void this.navigation.loadEmptyPage();
    this.emit('changed');
  }

  get muted(): boolean {
    return this.contents.isAudioMuted();
  }

  set muted(on: boolean) {
    this.contents.setAudioMuted(on);
  }

  get closed(): boolean {
    return this.closeSignal.aborted || this.contents.isDestroyed();
  }

  /** False when the window draws the new-tab page or an error in its place. An opener can write into a blank page. */
  get hasPage(): boolean {
    return !this.navigation.error && (this.navigation.url !== '' || this.isPopup);
  }

  /** A new tab that nobody has used yet. */
  get isBlank(): boolean {
    return !this.sheet && !this.#guard && !this.isPopup && this.navigation.url === '';
  }

  state(): TabState {
    const { id, contents, navigation, profile, pinned, sheet } = this;
    const { title, error } = navigation;
    const url = navigation.url || (this.isPopup ? aboutBlank : '');
    return {
      id,
      title: sheet ? sheets[sheet] : title || url || 'New tab',
      url,
      site: isWeb(url) ? siteOf(url) : '',
      favicon: error ? undefined : this.favicon.of(url),
      loading: navigation.isLoading,
      canGoBack: contents.navigationHistory.canGoBack(),
      canGoForward: contents.navigationHistory.canGoForward(),
      profile,
      pinned,
      sound: this.muted ? 'muted' : contents.isCurrentlyAudible() ? 'playing' : undefined,
      blockedPopup: this.popups.blocked.length > 0,
      guarded: this.guard !== undefined,
      activity: this.activity,
      group: this.guard && this.group,
      sheet,
      error,
    };
  }

  /** Nothing for a tab that shows neither a web page nor a sheet. */
  save(): SavedTab | undefined {
    const { profile, pinned, muted, sheet } = this;
    const { history, url } = this.navigation;
    if (!sheet && history.entries.length === 0) return undefined;
    return { ...history, profile: profileKey(profile), pinned, muted, sheet, favicon: this.favicon.of(url) };
  }

  /** For a tab that has loaded nothing yet. */
  restore(saved: SavedTab): void {
    this.wasRestored = true;
    this.sheet = saved.sheet;
    this.navigation.restore(saved);
    this.favicon.restore(this.navigation.url, saved.favicon);
    this.muted = saved.muted;
  }

  go(url: string, { isChosen = false } = {}): void {
    if (!mayLoad(url)) throw new Error('Belay opens only web addresses, which start with http or https.');
    this.#beforeUserNavigation({ url, isChosen });
    this.sheet = undefined;
    this.navigation.go(url);
  }

  back(): void {
    this.#beforeUserNavigation();
    this.contents.navigationHistory.goBack();
  }

  forward(): void {
    this.#beforeUserNavigation();
    this.contents.navigationHistory.goForward();
  }

  reload({ ignoreCache = false } = {}): void {
    this.#beforeUserNavigation();
    if (ignoreCache) this.contents.reloadIgnoringCache();
    else this.contents.reload();
  }

  leaveFullscreen(): void {
    if (this.fullscreen && !this.closed)
      runInIsolatedWorld(this.contents, 'document.exitFullscreen()').catch(() => undefined);
  }

  /** Closes the tab, unless the page has unsaved changes and the person stays. */
  askToClose(whenClosed?: () => void): void {
    this.#whenClosed = whenClosed;
    this.dialogs.expectClose();
    this.contents.close({ waitForBeforeUnload: !this.contents.isCrashed() });
  }

  closeNow(): void {
    this.#whenClosed = undefined;
    this.contents.close();
  }

  #beforeUserNavigation(to?: Destination): void {
    this.#guard?.touched();
    this.dialogs.dismiss();
    this.emit('user-navigation', to);
  }
}
