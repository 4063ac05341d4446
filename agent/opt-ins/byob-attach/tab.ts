import type { Protocol } from 'devtools-protocol';
import type { Devtools, TabDriver } from '../../browser/port.ts';
import type { Session } from '../../chromium/connection.ts';
import { answerRequest, heldRequestOf, isResponse, webPatterns } from '../../chromium/requests.ts';
import { ChromiumTab } from '../../chromium/tab.ts';
import { isHousekeeping } from '../../gate/wire/meaning.ts';
import { parseMessage } from '../../gate/wire/message.ts';
import { holdDownload, responsePatterns, stopOtherDownloads } from './downloads.ts';
import { dropModifiedClicks, refuseModifiedEnter } from './modified-clicks.ts';

/** A tab that Belay opened in the person's Chrome. All is held in the tab's own sessions, which see no other tab. */
export class AttachedTab extends ChromiumTab {
  protected readonly defaultReply = undefined;
  readonly #sessions = new Set<Session>();
  /** Requests that are being held, or have been refused. */
  #unsent = 0;
  #holdsPicker = true;

  /** Whether the page has had all that it asked for, so that taking the guard off lets nothing through. */
  get isSettled(): boolean {
    return this.#unsent === 0;
  }

  /** For a tab that stays open. Its driver takes the wire script out while it can still be reached. */
  letGo(): void {
    this.driver?.ended('closed');
  }

  override show(): void {
    this.#holdPicker(false);
    this.connection.browser.send('Target.activateTarget', { targetId: this.targetId }).catch(() => {});
  }

  protected setUp(session: Session, driver: TabDriver): Promise<unknown>[] {
    this.#sessions.add(session);
    void session.gone.then(() => this.#sessions.delete(session));
    session.on('Fetch.requestPaused', (paused) => this.#hold(session, paused, driver).catch(() => {}));
    return [
      session.send('Fetch.enable', { patterns: [...webPatterns, ...responsePatterns] }),
      session.send('Page.setInterceptFileChooserDialog', { enabled: this.#holdsPicker }),
      session.send('Page.addScriptToEvaluateOnNewDocument', { source: dropModifiedClicks, runImmediately: true }),
      stopOtherDownloads(session, this.connection.browser),
    ];
  }

  protected release(): Promise<void> {
    return this.isSettled ? this.connection.detach(this.session) : this.close();
  }

  protected override driverSession(): Devtools {
    const { send, on } = this.session;
    return {
      on,
      send: async (method, ...params) => {
        if (method === 'Input.dispatchKeyEvent') refuseModifiedEnter(params[0]);
        if (method.startsWith('Input.')) this.#holdPicker(true);
        const sending = () => send(method, ...params);
        return method === 'Page.captureScreenshot' ? this.#withScreencast(sending) : sending();
      },
    };
  }

  async #hold(session: Session, paused: Protocol.Fetch.RequestPausedEvent, driver: TabDriver): Promise<void> {
    if (isResponse(paused)) return holdDownload(session, paused, driver);
    const request = heldRequestOf(paused, paused.frameId === this.targetId);
    // Nearly every site has counters that are held, and its tab is not worth closing for those.
    const matters = request.kind === 'page' || !isHousekeeping(parseMessage(request));
    if (matters) this.#unsent++;
    const allowed = await driver.request(request);
    if (matters && (allowed || request.isAdvert)) this.#unsent--;
    await answerRequest(session, paused, request, allowed);
  }

  /** The agent's click must not open Chrome's file picker, but the person may need it once the tab is shown. */
  #holdPicker(enabled: boolean): void {
    if (this.#holdsPicker === enabled) return;
    this.#holdsPicker = enabled;
    for (const { send } of this.#sessions) send('Page.setInterceptFileChooserDialog', { enabled }).catch(() => {});
  }

  /**
   * A tab behind another draws so seldom that a screenshot takes many seconds, unless a screencast is running. This
   * one has a session of its own, since the tab's may have one already.
   */
  async #withScreencast<T>(work: () => Promise<T>): Promise<T> {
    const session = await this.connection.attachTo(this.targetId);
    const { on, send } = session;
    on('Page.screencastFrame', ({ sessionId }) => send('Page.screencastFrameAck', { sessionId }).catch(() => {}));
    send('Page.startScreencast', { format: 'jpeg', quality: 1 }).catch(() => {});
    return work().finally(() => this.connection.detach(session));
  }
}
