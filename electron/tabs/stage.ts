import type { BaseWindow, Rectangle, WebContentsView } from 'electron';
import type { Tab } from './tab.ts';

/**
 * Stacks the views: guarded tabs, then the window's own contents, then the page in front. A hidden view swallows
 * input and cannot be captured, while a covered one works, so a guarded tab is never hidden.
 */
export class Stage {
  readonly window: BaseWindow;
  readonly #chrome: WebContentsView | undefined;
  #area: Rectangle;
  #tabs: readonly Tab[] = [];
  #front: Tab | undefined;

  constructor(window: BaseWindow, chrome?: WebContentsView) {
    this.window = window;
    this.#chrome = chrome;
    this.#area = this.#whole();
    window.contentView.on('bounds-changed', () => this.#fit());
  }

  place({ x, y, width, height }: Rectangle): void {
    // A page that was squeezed to nothing could not be worked.
    if (width < 1 || height < 1) return;
    this.#area = { x: Math.round(x), y: Math.round(y), width: Math.round(width), height: Math.round(height) };
    this.#fit();
  }

  /** `front` is the tab whose page is to be seen, if any. */
  arrange(tabs: readonly Tab[], front: Tab | undefined): void {
    if (this.window.isDestroyed()) return;
    const stack = this.window.contentView;
    const before = this.#front;
    const hadKeyboard = before && !before.closed && before.contents.isFocused();
    for (const tab of this.#tabs) if (!tabs.includes(tab)) stack.removeChildView(tab.view);
    for (const tab of tabs) {
      if (!this.#tabs.includes(tab) || (tab === before && tab !== front)) stack.addChildView(tab.view, 0);
      tab.view.setVisible(tab === front || tab.guard !== undefined);
    }
    this.#tabs = [...tabs];
    this.#front = front;
    this.#fit();
    if (front === before) return;
    if (front) stack.addChildView(front.view);
    // Keys must never go to a page that is out of sight.
    if (hadKeyboard || before?.closed) this.focusChrome();
  }

  get pageHasKeyboard(): boolean {
    return this.#front?.contents.isFocused() ?? false;
  }

  focusChrome(): void {
    this.#chrome?.webContents.focus();
  }

  focusPage(): void {
    if (this.#front) this.#front.contents.focus();
    else this.focusChrome();
  }

  #whole(): Rectangle {
    return { ...this.window.getContentBounds(), x: 0, y: 0 };
  }

  #fit(): void {
    for (const tab of this.#tabs) if (!tab.closed) tab.view.setBounds(tab.fullscreen ? this.#whole() : this.#area);
  }
}
