import type { DownloadItem } from 'electron';
import type {
  Devtools,
  DialogReply,
  HeldRequest,
  PageDialog,
  TabAttachment,
  TabDriver,
} from '../../agent/browser/port.ts';
import type { Tab, TabGuard } from '../tabs/tab.ts';
import { DevtoolsSessions } from './devtools.ts';
import { holdDownload } from './downloads.ts';
import { EmulatedFocus } from './focus.ts';
import { HighlightRing } from './highlight-ring.ts';
import { PersonInputDetector } from './person-input.ts';
import type { ElectronProfile } from './profile.ts';

/** The preload does not reach an empty frame, so such a frame uses its parent's dialogs and security keys, and cannot print. */
const lendDialogs = `if (location.href === 'about:blank' && frameElement) {
  Object.assign(window, { alert: parent.alert, confirm: parent.confirm, prompt: parent.prompt, print() {} });
  for (const name of window.CredentialsContainer ? ['get', 'create'] : [])
    CredentialsContainer.prototype[name] = parent.CredentialsContainer.prototype[name];
}`;

/** Ties the agent's driver to a tab, from `attach` to `detach`: DevTools sessions, held requests and input. */
export class DriverAttachment implements TabAttachment, TabGuard {
  readonly devtools: Devtools;
  readonly ring: HighlightRing;
  personActedLast = false;
  readonly #tab: Tab;
  readonly #profile: ElectronProfile;
  #captures = 0;
  readonly #driver: TabDriver;
  readonly #sessions: DevtoolsSessions;
  readonly #personInput: PersonInputDetector;
  readonly #focus: EmulatedFocus;
  readonly #releaseRequests: (isClosing: boolean) => void;
  #handedOver: Promise<unknown> | undefined;

  constructor(tab: Tab, profile: ElectronProfile, driver: TabDriver) {
    this.#tab = tab;
    this.#profile = profile;
    this.#driver = driver;
    this.#personInput = new PersonInputDetector(tab.contents, () => {
      if (!this.personActedLast) this.#handOver(true);
      tab.gestures.noteTakeover();
      driver.touched();
    });
    this.#sessions = new DevtoolsSessions(tab.contents, {
      prepare: (devtools) => this.#prepare(devtools),
      frameSession: async (devtools, gone) => driver.frameSession(devtools, gone),
      workerSession: (devtools, gone) => driver.workerSession(devtools, gone),
      wrapSend: (method, params, send) => this.#sendCommand(method, params, send),
    });
    this.devtools = this.#sessions.top;
    this.#focus = new EmulatedFocus(tab.contents);
    this.ring = new HighlightRing(this.devtools);
    this.#releaseRequests = profile.requests.hold(tab.contents, (request) => this.#request(request));
    tab.on('closed', this.#closed).on('crashed', this.#crashed);
    tab.guard = this;
  }

  sync(): Promise<void> {
    return this.#sessions.sync();
  }

  async detach(): Promise<void> {
    const tab = this.#tab;
    if (tab.guard !== this) return;
    tab.off('closed', this.#closed).off('crashed', this.#crashed);
    this.#releaseRequests(tab.closed);
    this.#personInput.dispose();
    this.#focus.dispose();
    this.ring.dispose();
    this.#sessions.close();
    tab.guard = undefined;
  }

  popup(tab: Tab): void {
    this.#driver.popup(this.#profile.portOf(tab));
  }

  async dialog(dialog: PageDialog): Promise<DialogReply | 'person'> {
    return this.#driver.dialog(dialog);
  }

  download(item: DownloadItem): void {
    holdDownload(item, this.#driver);
  }

  touched(): void {
    this.#driver.touched();
  }

  emulateFocus(on: boolean): void {
    this.#focus.set(on);
  }

  async #request(request: HeldRequest): Promise<boolean> {
    if (request.kind === 'page' && !(await this.#tab.dialogs.askToLeave())) return false;
    return this.#driver.request(request);
  }

  /** A session takes its commands in order, so these need no waiting for. They fail only if the frame is gone. */
  #prepare(devtools: Devtools): void {
    Promise.allSettled([
      devtools.send('Page.enable'),
      devtools.send('Page.addScriptToEvaluateOnNewDocument', { source: lendDialogs, runImmediately: true }),
      // A load that a service worker answers would never be held.
      devtools.send('Network.enable'),
      devtools.send('Network.setBypassServiceWorker', { bypass: true }),
      this.#setFilePicker(devtools),
    ]);
  }

  async #sendCommand(method: string, params: unknown, send: () => Promise<unknown>): Promise<unknown> {
    // `EmulatedFocus` sends this itself, at a moment when it cannot crash the renderer.
    if (method === 'Emulation.setFocusEmulationEnabled') return {};
    if (/^Page\.(navigate|reload)/.test(method)) await this.#focus.ready;
    if (method === 'Page.captureScreenshot') return this.#whileDrawing(() => captureWithRetry(send));
    if (!method.startsWith('Input.')) return send();
    if (this.personActedLast) this.#handOver(false);
    // Input travels apart from other commands, and would overtake them.
    await this.#handedOver;
    return this.#personInput.fromAgent(params, send);
  }

  /** A covered tab draws once a second, unless someone subscribes to its frames, and a capture takes several. */
  async #whileDrawing(capture: () => Promise<unknown>): Promise<unknown> {
    const { contents } = this.#tab;
    if (this.#captures++ === 0) contents.beginFrameSubscription(true, () => {});
    return capture().finally(() => --this.#captures > 0 || contents.isDestroyed() || contents.endFrameSubscription());
  }

  #handOver(toPerson: boolean): void {
    this.personActedLast = toPerson;
    // Only the top frame is waited for, so that a frame that hangs cannot hold input back.
    [this.#handedOver] = this.#sessions.frames.map((devtools) => this.#setFilePicker(devtools).catch(() => undefined));
  }

  /** The picker opens for the person, as in a handoff, and never for the agent. */
  #setFilePicker(devtools: Devtools): Promise<void> {
    return devtools.send('Page.setInterceptFileChooserDialog', { enabled: !this.personActedLast });
  }

  readonly #closed = (): void => this.#end('closed');
  readonly #crashed = (): void => this.#end('crashed');

  #end(how: 'closed' | 'crashed'): void {
    this.detach();
    this.#driver.ended(how);
  }
}

/** A capture that starts just as the window is minimised may never be answered, though a second one is. */
function captureWithRetry(capture: () => Promise<unknown>): Promise<unknown> {
  const { promise, resolve, reject } = Promise.withResolvers<unknown>();
  const retry = setTimeout(() => capture().then(resolve, reject), 1500);
  capture().then(resolve, reject);
  return promise.finally(() => clearTimeout(retry));
}
