import {
  type HandlerDetails,
  type Rectangle,
  type WebContents,
  WebContentsView,
  type WebContentsViewConstructorOptions,
  type WebPreferences,
  type WindowOpenHandlerResponse,
} from 'electron';
import { type ProfileRef, personalProfile, profileKey } from '../../agent/contract/profiles.ts';
import type { Sheet } from '../../agent/contract/sheets.ts';
import { aboutBlank, mayLoad } from '../base/addresses.ts';
import { bringForward } from '../window/window.ts';
import { windows } from '../window/windows.ts';
import { placeAt } from './order.ts';
import { SitePermissions } from './permissions.ts';
import { pagePreferences } from './preferences.ts';
import { RecentlyClosed } from './recently-closed.ts';
import { SameOriginSwitch } from './same-origin.ts';
import { ProfileSessions } from './sessions.ts';
import { SiteChoices } from './site-choices.ts';
import { type AnyTab, SleepingTab } from './sleeping-tab.ts';
import type { TabStrip } from './strip.ts';
import { TabStrips, type WindowParts } from './strips.ts';
import { Tab, type TabOptions } from './tab.ts';
import { Typing } from './typing.ts';

interface Options extends WindowParts {
  /** Makes each further window. */
  makeWindow(bounds?: Rectangle): WindowParts;
  /** The built `preload/page.ts`. */
  preload: string;
  /** Without it, site permissions and zoom are kept in memory. */
  siteChoices?: SiteChoices;
}

/** Opens, wakes and closes tabs. Every window has at least one. */
export class Tabs extends TabStrips {
  readonly sessions: ProfileSessions;
  readonly permissions: SitePermissions;
  readonly recentlyClosed = new RecentlyClosed();
  readonly sameOrigin = new SameOriginSwitch();
  readonly typing = new Typing(() => this.active);
  readonly #preload: string;

  constructor({ window, uiView, makeWindow, preload, siteChoices = new SiteChoices() }: Options) {
    super({ window, uiView }, makeWindow);
    this.#preload = preload;
    windows.onEach((_window, ui) => ui && this.typing.listenTo(ui));
    this.permissions = new SitePermissions(this.front, siteChoices);
    this.sessions = new ProfileSessions(this.permissions, (contents) =>
      this.awake.find((tab) => tab.contents === contents),
    );
  }

  /** The profile of a new tab that is like no other. */
  get usualProfile(): ProfileRef {
    return this.current.privateProfile ?? personalProfile;
  }

  /** Wakes the tab if it is asleep. */
  get(id: string): Tab | undefined {
    const found = this.all.find((tab) => tab.id === id);
    return found && this.#wake(found);
  }

  /** Like `get`, but throws if the tab is closed. */
  find(id: string): Tab {
    return this.#wake(this.peek(id));
  }

  /** Opens a tab for the person: in front, and with the keyboard. */
  open(profile: ProfileRef, url = aboutBlank, { isChosen = false } = {}): Tab {
    const tab = this.add(profile);
    tab.go(url, { isChosen });
    this.show(tab);
    return tab;
  }

  openSheet(sheet: Sheet): void {
    const { active, all } = this.stripOf({ profile: personalProfile });
    const spare =
      active?.isBlank && !active.navigation.hasBeenUsed && active.profile.kind === 'named' ? active : undefined;
    const tab = this.#wake(all.find((other) => other.sheet === sheet) ?? spare ?? this.add(personalProfile));
    tab.sheet = sheet;
    this.show(tab);
  }

  /** A tab in the background that has loaded nothing yet. */
  add(profile: ProfileRef): Tab {
    return this.#create({ profile }, this.stripOf({ profile }), Infinity);
  }

  /** Brings a tab forward in its window, and never gives it the keyboard. */
  activate(tab: AnyTab): void {
    const strip = this.stripOf(tab);
    strip.front = this.#wake(tab);
    this.refresh();
  }

  /** Brings a tab forward for the person, with the keyboard. */
  show(tab: AnyTab): void {
    const strip = this.stripOf(tab);
    this.activate(tab);
    this.raise(strip);
    strip.views.focusPage();
  }

  raise(strip: TabStrip): void {
    if (strip !== this.current) bringForward(strip.views.window);
  }

  /** Moves a tab, with its page as it is, to the end of another window. A window that is left empty closes. */
  moveToWindow(tab: AnyTab, to: TabStrip): void {
    const from = this.stripOf(tab);
    if (to === from) return;
    if (!to.accepts(tab.profile)) throw new Error('A tab cannot move between a private window and another.');
    placeAt(to.order, tab, Infinity);
    this.#takeOut(tab, from);
    if (tab instanceof Tab) to.views.add(tab);
    if (!to.front) this.activate(tab);
    this.refresh();
  }

  /** Closes a tab for the person, who can reopen it. */
  close(tab: AnyTab): void {
    const remember = this.recentlyClosed.prepare(tab, this.stripOf(tab).order.indexOf(tab));
    if (tab instanceof Tab) tab.askToClose(remember);
    else {
      remember();
      this.#remove(tab);
    }
  }

  /** Closes the profile's tabs without a question, and for good. */
  forgetProfile(key: string): void {
    const inProfile = this.all.filter((tab) => profileKey(tab.profile) === key);
    // Sleeping tabs first, or one would wake to take the place of the tab in front.
    for (const tab of inProfile) if (tab instanceof SleepingTab) this.#remove(tab);
    for (const tab of inProfile) if (tab instanceof Tab) tab.closeNow();
    this.recentlyClosed.forget(key, () => true);
  }

  /** Removes matching addresses from the back and forward history of a profile's tabs, closed ones included. */
  forgetPages(key: string, matches: (url: string) => boolean): void {
    for (const tab of this.all)
      if (profileKey(tab.profile) === key) (tab instanceof Tab ? tab.navigation : tab).forget(matches);
    this.recentlyClosed.forget(key, matches);
    this.emit('history-cleared');
    this.refresh();
  }

  #wake(tab: AnyTab): Tab {
    if (tab instanceof Tab) return tab;
    const strip = this.stripOf(tab);
    const index = strip.order.indexOf(tab);
    strip.order.splice(index, 1);
    const awake = this.#create(tab, strip, index);
    awake.restore(tab.save());
    return awake;
  }

  #create(options: TabOptions, strip: TabStrip, index: number, webContents?: WebContents): Tab {
    const webSecurity = !this.sameOrigin.isOffIn(options.profile);
    const webPreferences = pagePreferences(this.sessions.of(options.profile), this.#preload, webSecurity);
    const view = new WebContentsView({ webPreferences, ...(webContents && { webContents }) });
    const tab = new Tab(view, this.front, options);
    this.sameOrigin.track(tab);
    this.typing.listenTo(tab.contents, tab);
    tab.contents.setWindowOpenHandler((details) => this.#openPopup(tab, details, webPreferences));
    tab.on('changed', () => this.refresh(tab)).once('closed', () => this.#remove(tab));
    placeAt(strip.order, tab, index);
    strip.front ??= tab;
    strip.views.add(tab);
    this.emit('added', tab);
    this.refresh();
    return tab;
  }

  /** Whatever size it asks for, a pop-up becomes a tab: under the address bar, where its real site shows. */
  #openPopup(opener: Tab, details: HandlerDetails, webPreferences: WebPreferences): WindowOpenHandlerResponse {
    const { url, disposition, referrer } = details;
    if (!mayLoad(url)) opener.emit('external', url);
    // A guard judges its tab's pop-ups itself.
    if (!mayLoad(url) || (!opener.guard && !opener.popups.allows(url))) return { action: 'deny' };
    return {
      action: 'allow',
      outlivesOpener: true,
      overrideBrowserWindowOptions: { webPreferences },
      createWindow: ({ webContents }: WebContentsViewConstructorOptions) => {
        const strip = this.stripOf(opener);
        const last = strip.order.findLastIndex((other) => other === opener || other.opener === opener);
        const tab = this.#create({ profile: opener.profile, opener }, strip, last + 1, webContents);
        opener.guard?.popup(tab);
        // For a middle click, Chromium leaves both the contents and the load to us.
        if (!webContents) tab.contents.loadURL(url, { httpReferrer: referrer }).catch(() => undefined);
        if (opener !== strip.active || disposition === 'background-tab') return tab.contents;
        if (strip === this.current && strip.views.pageHasKeyboard) this.show(tab);
        else this.activate(tab);
        return tab.contents;
      },
    };
  }

  #remove(tab: AnyTab): void {
    for (const other of this.all) if (other.opener === tab) other.opener = undefined;
    const strip = this.strips.find(({ order }) => order.includes(tab));
    if (strip) this.#takeOut(tab, strip);
    else this.refresh();
  }

  #takeOut(tab: AnyTab, strip: TabStrip): void {
    const { order, views } = strip;
    const index = order.indexOf(tab);
    order.splice(index, 1);
    if (views.window.isDestroyed()) return;
    const next = order.find((other) => other === tab.opener) ?? order[index] ?? order.at(-1);
    if (tab === strip.front) strip.front = next && this.#wake(next);
    this.refresh();
    if (tab instanceof Tab) views.remove(tab);
    if (!next && this.strips.length === 1) this.open(personalProfile);
    if (order.length === 0) views.window.destroy();
  }
}
