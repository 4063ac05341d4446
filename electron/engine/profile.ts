import type { Session } from 'electron';
import type { Cookie, Extensions, PermissionRule, ProfilePort, TabPort } from '../../agent/browser/port.ts';
import { sameOriginWarning } from '../../agent/config/web-security.ts';
import type { ProfileRef } from '../../agent/contract/profiles.ts';
import { aboutBlank } from '../base/addresses.ts';
import type { Tab } from '../tabs/tab.ts';
import type { Tabs } from '../tabs/tabs.ts';
import { fromElectronCookie, toElectronCookie } from './cookies.ts';
import { extensionsOf } from './extensions.ts';
import { RequestInterceptor } from './requests.ts';
import { createTabPort, type ElectronTabPort } from './tab.ts';

export class ElectronProfile implements ProfilePort {
  readonly ref: ProfileRef;
  readonly requests: RequestInterceptor;
  readonly extensions: Extensions | undefined;
  readonly #tabs: Tabs;
  readonly #session: Session;
  readonly #ports = new WeakMap<Tab, ElectronTabPort>();

  constructor(ref: ProfileRef, tabs: Tabs) {
    this.ref = ref;
    this.#tabs = tabs;
    this.#session = tabs.sessions.of(ref);
    this.extensions = ref.kind === 'named' ? extensionsOf(this.#session) : undefined;
    this.requests = new RequestInterceptor(this.#session, (id) =>
      tabs.awake.some(({ contents }) => contents.id === id),
    );
  }

  portOf(tab: Tab): ElectronTabPort {
    return this.#ports.getOrInsertComputed(tab, () => createTabPort(tab, this, this.#tabs));
  }

  async openTab(): Promise<TabPort> {
    // New use cancels a discard that is still waiting for the last tab to close.
    this.#tabs.off('changed', this.#eraseIfUnused);
    const tab = this.#tabs.add(this.ref);
    tab.wasOpenedByAgent = true;
    await Promise.all([tab.contents.loadURL(aboutBlank), this.#tabs.stripOf(tab).views.placed]);
    return this.portOf(tab);
  }

  warning(): string | undefined {
    return this.#tabs.sameOrigin.isOffIn(this.ref) ? sameOriginWarning : undefined;
  }

  async cookies(): Promise<Cookie[]> {
    return (await this.#session.cookies.get({})).map(fromElectronCookie);
  }

  async addCookies(cookies: Cookie[]): Promise<void> {
    await Promise.all(cookies.map((cookie) => this.#session.cookies.set(toElectronCookie(cookie))));
    await this.#session.cookies.flushStore();
  }

  httpSignIns(): string[] {
    return [...this.#tabs.sessions.signInsOf(this.ref)];
  }

  async permit({ id }: TabPort, rule: PermissionRule): Promise<void> {
    const tab = this.#tabs.awake.find((tab) => tab.id === id);
    this.#tabs.permissions.override(tab, rule);
  }

  async discard(): Promise<void> {
    if (this.ref.kind !== 'fresh') return;
    this.#tabs.off('changed', this.#eraseIfUnused).on('changed', this.#eraseIfUnused);
    await this.#eraseIfUnused();
  }

  /** Electron cannot destroy a session, only empty it. */
  readonly #eraseIfUnused = async (): Promise<void> => {
    if (this.#tabs.awake.some(({ contents }) => contents.session === this.#session)) return;
    this.#tabs.off('changed', this.#eraseIfUnused);
    await Promise.all([this.#session.clearData(), this.#session.clearAuthCache()]);
  };
}
