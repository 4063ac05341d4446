import type { Protocol } from 'devtools-protocol';
import { withTimeout } from '../base/timeout.ts';
import type { HeldRequest, ProfilePort, TabDriver } from '../browser/port.ts';
import { superviseKeyRequests } from '../page/security-keys.ts';
import type { Session } from './connection.ts';
import { pageSize } from './launch.ts';
import { ChromiumTab, type PageTarget } from './tab.ts';

/** A page that is busy or has crashed never answers. */
const stuckMs = 500;
const screen = { screenWidth: pageSize.width, screenHeight: pageSize.height, deviceScaleFactor: 1, mobile: false };
/** Nobody is there to touch a key. */
const refuseKeys = `(${superviseKeyRequests})({ mayBegin: () => false })`;

/** Nobody watches a headless tab, so without a driver it loads, accepts and saves nothing. */
export class HeadlessTab extends ChromiumTab {
  protected readonly defaultReply = { accept: false };
  readonly #opener: HeadlessTab | undefined;
  readonly #frameIds = new Set<string>();

  constructor(profile: ProfilePort, target: PageTarget, opener?: HeadlessTab) {
    super(profile, target);
    this.#opener = opener;
    this.#setUpPage();
  }

  get driven(): boolean {
    return this.driver !== undefined;
  }

  /** A pop-up that only fetches a file closes at once, so the file counts as its opener's. */
  get downloadDriver(): TabDriver | undefined {
    return this.#opener && this.url() === 'about:blank' ? this.#opener.driver : this.driver;
  }

  hasFrame(frameId: string): boolean {
    return frameId === this.targetId || this.#frameIds.has(frameId);
  }

  async allows(request: HeldRequest): Promise<boolean> {
    try {
      return (await this.driver?.request(request)) ?? false;
    } catch {
      return false;
    }
  }

  async clearStorage(origin: string): Promise<void> {
    await this.session.send('Storage.clearDataForOrigin', { origin, storageTypes: 'all' });
  }

  async evaluateAt(origin: string, expression: string): Promise<void> {
    // The site's own service worker would otherwise answer, with the site's own scripts.
    await this.session.send('Network.enable', {});
    await this.session.send('Network.setBypassServiceWorker', { bypass: true });
    await this.session.send('Page.navigate', { url: origin });
    await this.session.send('Runtime.evaluate', { expression, awaitPromise: true });
  }

  protected setUp(session: Session): Promise<unknown>[] {
    session.on('Page.frameAttached', ({ frameId }) => this.#frameIds.add(frameId));
    session.on('Page.frameDetached', ({ frameId, reason }) => reason === 'remove' && this.#frameIds.delete(frameId));
    return [
      session.send('Page.getFrameTree').then(({ frameTree }) => this.#noteFrames(frameTree)),
      session.send('Page.setInterceptFileChooserDialog', { enabled: true }),
      session.send('Page.addScriptToEvaluateOnNewDocument', { source: refuseKeys, runImmediately: true }),
    ];
  }

  /** A new session takes the place of the driver's, to dismiss dialogs and to serve the next driver. */
  protected async release(): Promise<void> {
    const used = this.session;
    const next = await this.connection.attachTo(this.targetId).catch(() => undefined);
    if (!next) return;
    this.session = next;
    this.listenTo(next);
    // Only a session that saw a dialog open can close it, so the two overlap until the new one listens.
    await withTimeout(next.send('Page.enable', {}), stuckMs);
    await this.connection.detach(used);
    this.#setUpPage();
  }

  #setUpPage(): void {
    void Promise.allSettled([
      this.session.send('Page.enable', {}),
      this.session.send('Emulation.setDeviceMetricsOverride', { ...pageSize, ...screen }),
      this.session.send('Emulation.setEmulatedMedia', { features: [{ name: 'prefers-color-scheme', value: 'light' }] }),
    ]);
  }

  #noteFrames({ frame, childFrames = [] }: Protocol.Page.FrameTree): void {
    this.#frameIds.add(frame.id);
    for (const child of childFrames) this.#noteFrames(child);
  }
}
