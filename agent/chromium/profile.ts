import type { Protocol } from 'devtools-protocol';
import type { Browser, BrowserContext, Page } from 'playwright-core';
import type { Cookie, Devtools, ProfilePort, TabPort } from '../browser/port.ts';
import type { ProfileRef } from '../contract/profiles.ts';
import { devtoolsOf } from './devtools.ts';
import { holdRequests } from './requests.ts';
import { ChromiumTab } from './tab.ts';

/** A browser context and its tabs. It has the whole browser to itself. */
export class ChromiumProfile implements ProfilePort {
  readonly ref: ProfileRef;
  readonly #context: BrowserContext;
  readonly #browser: Devtools;
  readonly #tabs = new Map<string, ChromiumTab>();
  readonly #found = new WeakMap<Page, Promise<ChromiumTab | undefined>>();
  readonly #erased = Promise.withResolvers<Cookie[]>();
  #discarded = false;

  static async open(ref: ProfileRef, browser: Browser, context: BrowserContext): Promise<ChromiumProfile> {
    const session = await browser.newBrowserCDPSession();
    context.once('close', () => session.detach().catch(() => {}));
    const profile = new ChromiumProfile(ref, context, devtoolsOf(session));
    await holdRequests(profile.#browser, () => [...profile.#tabs.values()]);
    await profile.#browser.send('Target.setDiscoverTargets', { discover: true, filter: [{ type: 'page' }] });
    return profile;
  }

  private constructor(ref: ProfileRef, context: BrowserContext, browser: Devtools) {
    this.ref = ref;
    this.#context = context;
    this.#browser = browser;
    browser.on('Target.targetCreated', ({ targetInfo }) => this.#add(targetInfo));
    browser.on('Target.targetDestroyed', ({ targetId }) => this.#remove(targetId));
    browser.on('Target.targetCrashed', ({ targetId }) => this.#tabs.get(targetId)?.end('crashed'));
    context.on('page', (page) => this.#tabOf(page));
    context.on('dialog', async (dialog) => {
      const page = dialog.page();
      const tab = page && (await this.#tabOf(page));
      if (tab) tab.seeDialog(dialog);
      else await dialog.dismiss().catch(() => {});
    });
    context.on('download', async (download) => (await this.#tabOf(download.page()))?.seeDownload(download));
    context.once('close', () => {
      this.#erased.resolve([]);
      for (const targetId of this.#tabs.keys()) this.#remove(targetId);
    });
  }

  async openTab(): Promise<TabPort> {
    const tab = await this.#tabOf(await this.#context.newPage());
    if (!tab) throw new Error('The new tab closed at once.');
    return tab;
  }

  cookies(): Promise<Cookie[]> {
    // A context that closes meanwhile never answers.
    return Promise.race([this.#context.cookies(), this.#erased.promise]);
  }

  addCookies(cookies: Cookie[]): Promise<void> {
    return this.#context.addCookies(cookies);
  }

  async discard(): Promise<void> {
    this.#discarded = this.ref.kind === 'fresh';
    await this.#eraseIfUnused();
  }

  /** Playwright reports a pop-up only once it has loaded; the browser does so before its first request. */
  #add({ targetId, openerId }: Protocol.Target.TargetInfo): void {
    const close = () => this.#browser.send('Target.closeTarget', { targetId });
    const tab = new ChromiumTab(this, targetId, close);
    this.#tabs.set(targetId, tab);
    if (openerId) this.#tabs.get(openerId)?.seePopup(tab);
  }

  #remove(targetId: string): void {
    this.#tabs.get(targetId)?.end('closed');
    this.#tabs.delete(targetId);
    void this.#eraseIfUnused();
  }

  async #eraseIfUnused(): Promise<void> {
    if (this.#discarded && this.#context.pages().length === 0) await this.#context.close();
  }

  #tabOf(page: Page): Promise<ChromiumTab | undefined> {
    const found = this.#found.get(page) ?? this.#identify(page).catch(() => undefined);
    this.#found.set(page, found);
    return found;
  }

  async #identify(page: Page): Promise<ChromiumTab | undefined> {
    page.once('close', () => this.#eraseIfUnused());
    const session = await this.#context.newCDPSession(page);
    const { targetInfo } = await session.send('Target.getTargetInfo');
    session.detach().catch(() => {});
    const tab = this.#tabs.get(targetInfo.targetId);
    tab?.bind(page);
    return tab;
  }
}
