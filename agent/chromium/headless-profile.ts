import type { Protocol } from 'devtools-protocol';
import type { Cookie, Extensions, HeldRequest, PermissionRule, ProfilePort, TabPort } from '../browser/port.ts';
import type { ProfileRef } from '../contract/profiles.ts';
import type { BrowserConnection, Session } from './connection.ts';
import { fromProtocol, toProtocol } from './cookies.ts';
import { holdDownloads } from './downloads.ts';
import { extensionsOf } from './extensions.ts';
import { HeadlessTab } from './headless-tab.ts';
import { OpenTabs } from './open-tabs.ts';
import { answerRequest, heldRequestOf, isResponse, webPatterns } from './requests.ts';

/** A named profile is the browser's default context, which has no id. */
type BrowserContext = { browserContextId?: string };

const emptyPage = {
  responseCode: 200,
  responseHeaders: [{ name: 'content-type', value: 'text/html' }],
  body: btoa('<link rel="icon" href="data:,">'),
};

/** A browser context and its tabs. It has the whole browser to itself. */
export class HeadlessProfile implements ProfilePort {
  readonly ref: ProfileRef;
  readonly extensions: Extensions | undefined;
  /** Each document that is let through, in a tab or a frame, waits for this. If it fails, the load does. */
  beforeDocument: (request: HeldRequest) => Promise<void> = async () => {};
  readonly #ending = new AbortController();
  /** Aborts as soon as the profile is of no more use. */
  readonly ended = this.#ending.signal;
  /** Resolves a while later, when the browser is free for another profile. */
  readonly erased: Promise<void>;
  readonly #context: BrowserContext;
  readonly #browser: Session;
  readonly #tabs: OpenTabs<HeadlessTab>;
  /** Tabs whose loads get `emptyPage`, and never reach the network. */
  readonly #standIns = new WeakSet<HeadlessTab>();
  #opening = 0;
  #discarded = false;

  static async open(ref: ProfileRef, connection: BrowserConnection, downloadFolder: string): Promise<HeadlessProfile> {
    const { browser } = connection;
    const context =
      ref.kind === 'named' ? {} : await browser.send('Target.createBrowserContext', { disposeOnDetach: true });
    const profile = new HeadlessProfile(ref, connection, context);
    // Only the browser's own session sees every request: those of service workers and shared workers too.
    browser.on('Fetch.requestPaused', (paused) => profile.#judge(paused));
    await Promise.all([
      browser.send('Fetch.enable', { patterns: webPatterns }),
      holdDownloads(browser, context, downloadFolder, (frameId) => profile.#ownerOf(frameId)?.downloadDriver),
      profile.#tabs.watch(),
    ]);
    return profile;
  }

  private constructor(ref: ProfileRef, connection: BrowserConnection, context: BrowserContext) {
    this.ref = ref;
    this.#context = context;
    this.#browser = connection.browser;
    this.extensions = ref.kind === 'named' ? extensionsOf(this.#browser) : undefined;
    this.erased = this.#browser.gone.then(() => this.#ending.abort());
    this.#tabs = new OpenTabs<HeadlessTab>(
      connection,
      'all',
      (target, opener) => new HeadlessTab(this, target, opener),
    );
    this.#tabs.onTabGone = () => void this.#eraseIfUnused();
  }

  async openTab(): Promise<TabPort> {
    if (this.ended.aborted) throw new Error('The profile has been erased.');
    this.#opening++;
    return this.#tabs.open(this.#context).finally(() => {
      this.#opening--;
      void this.#eraseIfUnused();
    });
  }

  async cookies(): Promise<Cookie[]> {
    try {
      return (await this.#browser.send('Storage.getCookies', this.#context)).cookies.map(fromProtocol);
    } catch (error) {
      if (this.ended.aborted) return [];
      throw error;
    }
  }

  async addCookies(cookies: Cookie[]): Promise<void> {
    await this.#browser.send('Storage.setCookies', { cookies: cookies.map(toProtocol), ...this.#context });
  }

  /** The browser's own session has no storage, so a blank tab's is used. */
  async clearStorage(origins: string[]): Promise<void> {
    const tab = await this.#tabs.open(this.#context);
    try {
      for (const origin of origins) await tab.clearStorage(origin);
    } finally {
      await tab.close();
    }
  }

  /** Runs Belay's own code in an empty page of the origin, which is the only way to write to its storage. */
  async evaluateAt(origin: string, expression: string): Promise<void> {
    const tab = await this.#tabs.open({ ...this.#context, background: true });
    this.#standIns.add(tab);
    await tab.evaluateAt(origin, expression).finally(() => tab.close());
  }

  /** Chromium can only do it for the whole context. */
  async permit(_tab: TabPort, { origin, permission: name, policy }: PermissionRule): Promise<void> {
    const setting = ({ allow: 'granted', deny: 'denied', ask: 'prompt' } as const)[policy];
    await this.#browser.send('Browser.setPermission', { origin, permission: { name }, setting, ...this.#context });
  }

  async discard(): Promise<void> {
    this.#discarded = true;
    await this.#eraseIfUnused();
  }

  #ownerOf(frameId: string): HeadlessTab | undefined {
    return this.#tabs.all.find((tab) => tab.hasFrame(frameId));
  }

  /** A request that belongs to no tab, as a worker's, needs a yes from every driver. */
  async #judge(paused: Protocol.Fetch.RequestPausedEvent): Promise<void> {
    if (isResponse(paused)) {
      await this.#browser.send('Fetch.continueRequest', { requestId: paused.requestId }).catch(() => {});
      return;
    }
    const owner = this.#ownerOf(paused.frameId);
    if (owner && this.#standIns.has(owner)) {
      await this.#browser.send('Fetch.fulfillRequest', { requestId: paused.requestId, ...emptyPage }).catch(() => {});
      return;
    }
    const request = heldRequestOf(paused, owner?.targetId === paused.frameId);
    const judges = owner ? [owner] : this.#tabs.all.filter((tab) => tab.driven);
    const verdicts = await Promise.all(judges.map((tab) => tab.allows(request)));
    let isAllowed = verdicts.length > 0 && verdicts.every(Boolean);
    if (isAllowed && paused.resourceType === 'Document')
      isAllowed = await this.beforeDocument(request).then(
        () => true,
        () => false,
      );
    await answerRequest(this.#browser, paused, request, isAllowed);
  }

  async #eraseIfUnused(): Promise<void> {
    const { browserContextId } = this.#context;
    const isUsed = !this.#discarded || this.#opening > 0 || this.#tabs.all.length > 0;
    if (!browserContextId || isUsed || this.ended.aborted) return;
    this.#ending.abort();
    // The whole browser may be closing at the same moment, which erases it too.
    await this.#browser.send('Target.disposeBrowserContext', { browserContextId }).catch(() => {});
    this.#tabs.connection.close();
  }
}
