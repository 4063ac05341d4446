import { EventEmitter } from 'node:events';
import type { BaseWindow, WebContents } from 'electron';

interface WindowEvents {
  opened: [window: BaseWindow, ui: WebContents | undefined];
  /** Another window is now `front`. */
  switched: [];
  /** Any window's. */
  focus: [];
  blur: [];
}

class OpenWindows extends EventEmitter<WindowEvents> {
  /** The one that was used last comes first. The last to close stays here while the app quits. */
  #byUse: { window: BaseWindow; ui: WebContents | undefined }[] = [];

  get all(): BaseWindow[] {
    return this.#byUse.map(({ window }) => window);
  }

  /** The window that the person used last. Dialogs, menus and new tabs go there. */
  get front(): BaseWindow {
    const [first] = this.#byUse;
    if (!first) throw new Error('Belay has no window yet.');
    return first.window;
  }

  get frontUi(): WebContents | undefined {
    return this.#byUse[0]?.ui;
  }

  add(window: BaseWindow, ui?: WebContents): void {
    this.#byUse.unshift({ window, ui });
    window.on('focus', () => {
      this.use(window);
      this.emit('focus');
    });
    window.on('blur', () => this.emit('blur'));
    // With no window manager, a window never reports the focus.
    ui?.on('input-event', (_event, { type }) => ['mouseDown', 'rawKeyDown'].includes(type) && this.use(window));
    window.once('closed', () => {
      if (this.#byUse.length === 1) return;
      this.#byUse = this.#byUse.filter((other) => other.window !== window);
      this.emit('switched');
    });
    this.emit('opened', window, ui);
  }

  use(window: BaseWindow): void {
    if (window === this.front) return;
    this.#byUse.sort((one, other) => Number(other.window === window) - Number(one.window === window));
    this.emit('switched');
  }

  /** Calls `listener` for each window that is open, or opens later. */
  onEach(listener: (...opened: WindowEvents['opened']) => void): void {
    for (const { window, ui } of this.#byUse) listener(window, ui);
    this.on('opened', listener);
  }
}

// Every part of the app listens here, which is more than Node expects.
export const windows = new OpenWindows().setMaxListeners(50);
