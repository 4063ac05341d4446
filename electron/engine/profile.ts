import type { Session } from 'electron';
import type { Cookie, ProfilePort, TabPort } from '../../agent/browser/port.ts';
import type { ProfileRef } from '../../agent/contract/profiles.ts';
import { blank } from '../tabs/addresses.ts';
import type { Tab } from '../tabs/tab.ts';
import type { Tabs } from '../tabs/tabs.ts';
import { fromElectron, toElectron } from './cookies.ts';
import { Requests } from './requests.ts';
import { ElectronTab } from './tab.ts';

export class ElectronProfile implements ProfilePort {
  readonly ref: ProfileRef;
  readonly requests: Requests;
  readonly #tabs: Tabs;
  readonly #session: Session;
  readonly #ports = new WeakMap<Tab, ElectronTab>();

  constructor(ref: ProfileRef, tabs: Tabs) {
    this.ref = ref;
    this.#tabs = tabs;
    this.#session = tabs.sessions.of(ref);
    this.requests = new Requests(this.#session, (id) => tabs.all.some(({ contents }) => contents.id === id));
  }

  portOf(tab: Tab): ElectronTab {
    const port = this.#ports.get(tab) ?? new ElectronTab(tab, this, this.#tabs);
    this.#ports.set(tab, port);
    return port;
  }

  async openTab(): Promise<TabPort> {
    // A discard that still waits for the last tab to close is overtaken by new use.
    this.#tabs.off('changed', this.#eraseIfUnused);
    const tab = this.#tabs.add(this.ref);
    await tab.contents.loadURL(blank);
    return this.portOf(tab);
  }

  async cookies(): Promise<Cookie[]> {
    return (await this.#session.cookies.get({})).map(fromElectron);
  }

  async addCookies(cookies: Cookie[]): Promise<void> {
    await Promise.all(cookies.map((cookie) => this.#session.cookies.set(toElectron(cookie))));
    await this.#session.cookies.flushStore();
  }

  async discard(): Promise<void> {
    if (this.ref.kind !== 'fresh') return;
    this.#tabs.off('changed', this.#eraseIfUnused).on('changed', this.#eraseIfUnused);
    await this.#eraseIfUnused();
  }

  /** Electron cannot destroy a session, only empty it. */
  readonly #eraseIfUnused = async (): Promise<void> => {
    if (this.#tabs.all.some(({ contents }) => contents.session === this.#session)) return;
    this.#tabs.off('changed', this.#eraseIfUnused);
    await Promise.all([this.#session.clearData(), this.#session.clearAuthCache()]);
  };
}
