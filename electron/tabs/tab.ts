import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import type { BaseWindow, WebContents, WebContentsView } from 'electron';
import type { TabState } from '../../agent/contract/ipc.ts';
import type { ProfileRef } from '../../agent/contract/profiles.ts';
import { siteOf } from '../../agent/gate/sites.ts';
import { blank, isWeb, mayLoad } from './addresses.ts';
import { crashError, loadError, type TabError } from './errors.ts';
import { Favicon } from './favicon.ts';
import type { Guard } from './guard.ts';
import { PageDialogs } from './page-dialogs.ts';

/** Chromium's ERR_ABORTED: the load was stopped, replaced or became a download, and the page is as it was. */
const aborted = -3;

/** One page and its history. Its listeners end with its contents. */
export class Tab extends EventEmitter<{ changed: []; closed: []; crashed: [] }> {
  readonly id = randomUUID();
  readonly view: WebContentsView;
  readonly contents: WebContents;
  readonly profile: ProfileRef;
  readonly opener: Tab | undefined;
  readonly dialogs: PageDialogs;
  fullscreen = false;
  readonly #gone = new AbortController();
  readonly gone = this.#gone.signal;
  #guard: Guard | undefined;
  /** The address that the person asked for, until it has loaded. */
  #wanted: string | undefined;
  #failure: { url: string; error: TabError } | undefined;
  readonly #favicon: Favicon;

  constructor(view: WebContentsView, window: BaseWindow, profile: ProfileRef, opener?: Tab) {
    super();
    this.view = view;
    this.contents = view.webContents;
    this.profile = profile;
    this.opener = opener;
    this.dialogs = new PageDialogs(this, window);
    this.#favicon = new Favicon(this.contents, () => this.emit('changed'));
    // Pages that set no background expect white.
    view.setBackgroundColor('#ffffff');
    this.#keepToTheWeb();
    this.#follow();
  }

  get guard(): Guard | undefined {
    return this.#guard;
  }

  set guard(guard: Guard | undefined) {
    if (this.#guard) this.dialogs.dismiss();
    this.#guard = guard;
    this.emit('changed');
  }

  get closed(): boolean {
    return this.gone.aborted || this.contents.isDestroyed();
  }

  /** False when the window draws the new-tab page or an error in its place. An opener can write into a blank page. */
  get hasPage(): boolean {
    return !this.#failure && (this.#url() !== '' || this.opener !== undefined);
  }

  state(): TabState {
    const url = this.#url() || (this.opener ? blank : '');
    const history = this.contents.navigationHistory;
    const title = this.#failure?.error.title ?? this.contents.getTitle();
    return {
      id: this.id,
      title: title && title !== blank ? title : url || 'New tab',
      url,
      site: isWeb(url) ? siteOf(url) : '',
      favicon: this.#failure ? undefined : this.#favicon.data,
      loading: url !== '' && this.contents.isLoading(),
      canGoBack: history.canGoBack(),
      canGoForward: history.canGoForward(),
      profile: this.profile,
      guarded: this.#guard !== undefined,
      error: this.#failure?.error,
    };
  }

  go(url: string): void {
    if (!mayLoad(url)) throw new Error('Belay opens only web addresses, which start with http or https.');
    this.#steer();
    // A failure arrives as `did-fail-load`.
    this.contents.loadURL(url).catch(() => undefined);
    this.#wanted = url === blank ? undefined : url;
    this.emit('changed');
  }

  back(): void {
    this.#steer();
    this.contents.navigationHistory.goBack();
  }

  forward(): void {
    this.#steer();
    this.contents.navigationHistory.goForward();
  }

  reload(): void {
    this.#steer();
    this.contents.reload();
  }

  /** One step in or out; 0 for the actual size. */
  zoom(step: -1 | 0 | 1): void {
    const level = step === 0 ? 0 : this.contents.getZoomLevel() + step / 2;
    this.contents.setZoomLevel(Math.min(6, Math.max(-4, level)));
  }

  /** Closes the tab, unless the page has unsaved changes and the person stays. */
  askToClose(): void {
    this.dialogs.expectClose();
    this.contents.close({ waitForBeforeUnload: !this.contents.isCrashed() });
  }

  #steer(): void {
    this.#guard?.touched();
    this.dialogs.dismiss();
  }

  /** The address shown is that of the page shown: a pending one appears only over a blank tab. */
  #url(): string {
    const url = this.#failure?.url ?? this.contents.getURL();
    return url && url !== blank ? url : (this.#wanted ?? '');
  }

  #keepToTheWeb(): void {
    const check = (event: Electron.Event<{ url: string; isMainFrame: boolean }>): void => {
      if (event.isMainFrame && !mayLoad(event.url)) event.preventDefault();
    };
    this.contents.on('will-frame-navigate', check).on('will-redirect', check);
  }

  #follow(): void {
    const { contents } = this;
    const changed = (): void => void this.emit('changed');
    const show = (failure?: { url: string; error: TabError }): void => {
      this.#failure = failure;
      changed();
    };
    contents.on('did-start-loading', changed).on('page-title-updated', changed).on('did-navigate-in-page', changed);
    contents.on('did-stop-loading', () => {
      this.#wanted = undefined;
      changed();
    });
    const fill = (fullscreen: boolean) => (): void => {
      this.fullscreen = fullscreen;
      changed();
    };
    contents.on('enter-html-full-screen', fill(true)).on('leave-html-full-screen', fill(false));
    contents.on('did-navigate', () => show());
    contents.on('did-fail-load', (_event, number, code, url, isMainFrame) => {
      if (isMainFrame && number !== aborted) show({ url, error: loadError(code, url) });
    });
    contents.on('render-process-gone', () => {
      this.dialogs.dismiss();
      show({ url: contents.getURL(), error: crashError });
      this.emit('crashed');
    });
    contents.once('destroyed', () => {
      this.#gone.abort();
      this.dialogs.dismiss();
      this.emit('closed');
    });
  }
}
