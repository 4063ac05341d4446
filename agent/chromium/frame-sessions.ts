import type { Protocol } from 'devtools-protocol';
import type { CDPSession, Frame, Page } from 'playwright-core';
import type { Devtools, TabDriver } from '../browser/port.ts';
import { devtoolsOf } from './devtools.ts';

/** Gives a driver the session of each frame that runs in another process, and knows the ids of the tab's frames. */
export class FrameSessions {
  readonly #page: Page;
  readonly #driver: TabDriver;
  readonly #ids = new Set<string>();
  readonly #sessions = new Map<Frame, Promise<CDPSession | undefined>>();

  constructor(page: Page, devtools: Devtools, driver: TabDriver) {
    this.#page = page;
    this.#driver = driver;
    this.#follow(devtools);
    page.on('framenavigated', this.#open);
    void this.sync();
  }

  has(frameId: string): boolean {
    return this.#ids.has(frameId);
  }

  async sync(): Promise<void> {
    await Promise.all(this.#page.frames().map(this.#open));
  }

  dispose(): void {
    this.#page.off('framenavigated', this.#open);
    for (const opening of this.#sessions.values()) opening.then((session) => session?.detach()).catch(() => {});
  }

  readonly #open = async (frame: Frame): Promise<void> => {
    if (!frame.parentFrame()) return;
    const opening = this.#sessions.get(frame) ?? this.#connect(frame);
    this.#sessions.set(frame, opening);
    if (!(await opening)) this.#sessions.delete(frame);
  };

  async #connect(frame: Frame): Promise<CDPSession | undefined> {
    // Playwright refuses for a frame that shares its parent's process.
    const session = await this.#page
      .context()
      .newCDPSession(frame)
      .catch(() => undefined);
    if (!session) return undefined;
    const gone = new Promise<void>((resolve) => session.once('close', () => resolve()));
    void gone.then(() => this.#sessions.delete(frame));
    const devtools = devtoolsOf(session);
    this.#follow(devtools);
    // A frame that is stuck must not hold up the others.
    this.#driver.frameSession(devtools, gone).catch(() => {});
    return session;
  }

  #follow(devtools: Devtools): void {
    devtools.on('Page.frameAttached', ({ frameId }) => this.#ids.add(frameId));
    devtools.on('Page.frameDetached', ({ frameId, reason }) => reason === 'remove' && this.#ids.delete(frameId));
    devtools.send('Page.getFrameTree').then(
      ({ frameTree }) => this.#note(frameTree),
      () => {},
    );
  }

  #note({ frame, childFrames = [] }: Protocol.Page.FrameTree): void {
    this.#ids.add(frame.id);
    for (const child of childFrames) this.#note(child);
  }
}
