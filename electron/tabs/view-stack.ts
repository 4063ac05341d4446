import type { EventEmitter } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import type { BaseWindow, Rectangle, WebContentsView } from 'electron';
import { Backstage } from './backstage.ts';
import type { Tab } from './tab.ts';

/**
 * Stacks the views: guarded tabs, then the UI, then the page in front. A hidden view swallows
 * input and cannot be captured, while a covered one works, so a guarded tab is never hidden.
 */
export class ViewStack {
  readonly window: BaseWindow;
  readonly uiView: WebContentsView | undefined;
  #area: Rectangle;
  readonly #placing = Promise.withResolvers<void>();
  /** Resolves once the UI has said where pages go; before that they take no clicks. A hidden UI may never say so. */
  readonly placed = Promise.race([this.#placing.promise, delay(5000, undefined, { ref: false })]);
  /** Only these are laid out as the window changes, so that tabs out of sight cost nothing. */
  readonly #visible = new Set<Tab>();
  #front: Tab | undefined;
  #closedWithKeyboard = false;
  #overlaid = false;
  readonly #backstage = new Backstage();
  #isInTray = false;

  constructor(window: BaseWindow, uiView?: WebContentsView) {
    this.window = window;
    this.uiView = uiView;
    const whole = this.#whole();
    // Until the UI says where pages go they wait outside the window. On top of the UI, they would keep it from drawing.
    this.#area = uiView ? { ...whole, x: whole.width } : whole;
    if (!uiView) this.#placing.resolve();
    window.contentView.on('bounds-changed', () => this.#fit());
    window.on('show', () => this.#setInTray(false));
    // The app could not quit with that window open.
    window.on('closed', () => this.#backstage.close());
  }

  /** Hides the window until it is next shown. The agent's tabs go on working. */
  hideInTray(): void {
    this.#front?.leaveFullscreen();
    this.window.hide();
    this.#setInTray(true);
  }

  place({ x, y, width, height }: Rectangle): void {
    // A page that was squeezed to nothing would be of no use to the agent.
    if (width < 1 || height < 1) return;
    this.#area = { x: Math.round(x), y: Math.round(y), width: Math.round(width), height: Math.round(height) };
    this.#fit();
    this.#placing.resolve();
  }

  add(tab: Tab): void {
    this.window.contentView.addChildView(tab.view, 0);
    tab.view.setBounds(this.#area);
    // Electron emits this, though its types do not say so, while the page can still be asked.
    (tab.contents as EventEmitter).once('close', () => {
      if (tab === this.#front) this.#closedWithKeyboard = this.pageHasKeyboard;
    });
    this.update(tab);
  }

  remove(tab: Tab): void {
    this.#visible.delete(tab);
    this.#backstage.remove(tab.view);
    this.window.contentView.removeChildView(tab.view);
  }

  /** Follows a change in the tab's guard, or in whether it fills the screen. */
  update(tab: Tab): void {
    if (tab.closed || this.window.isDestroyed()) return;
    const isVisible = tab === this.#front || tab.guard !== undefined;
    if (isVisible) this.#visible.add(tab);
    else this.#visible.delete(tab);
    this.#chooseWindow(tab);
    if (isVisible) this.#layOut(tab);
    tab.view.setVisible(isVisible);
  }

  /** `front` is the tab whose page is to be seen, if any. */
  present(front: Tab | undefined): void {
    const before = this.#front;
    if (front === before || this.window.isDestroyed()) return;
    const hadKeyboard = before?.closed ? this.#closedWithKeyboard : this.pageHasKeyboard;
    this.#front = front;
    this.#closedWithKeyboard = false;
    if (before && !before.closed) {
      before.leaveFullscreen();
      if (!this.#backstage.has(before.view)) this.window.contentView.addChildView(before.view, 0);
      this.update(before);
    }
    if (front) this.update(front);
    this.#raise();
    // Keys must never go to a page that is out of sight, nor by accident to one that the agent has.
    if (hadKeyboard && before?.closed && !front?.guard) this.focusPage();
    else if (hadKeyboard || before?.closed) this.focusUi();
  }

  /** Raises the UI over the page in front, for a dropdown, or lowers it again. */
  overlay(on: boolean): void {
    if (on === this.#overlaid) return;
    this.#overlaid = on;
    this.#raise();
  }

  get pageHasKeyboard(): boolean {
    return this.#front?.closed === false && this.#front.contents.isFocused();
  }

  focusUi(): void {
    this.#front?.leaveFullscreen();
    this.uiView?.webContents.focus();
  }

  focusPage(): void {
    if (this.#front) this.#front.contents.focus();
    else this.focusUi();
  }

  #setInTray(isInTray: boolean): void {
    if (isInTray === this.#isInTray) return;
    this.#isInTray = isInTray;
    for (const tab of [...this.#visible]) this.update(tab);
  }

  #chooseWindow({ view, guard }: Tab): void {
    const goesBackstage = this.#isInTray && guard !== undefined;
    if (goesBackstage === this.#backstage.has(view)) return;
    if (goesBackstage) {
      this.window.contentView.removeChildView(view);
      this.#backstage.add(view);
    } else {
      this.#backstage.remove(view);
      this.window.contentView.addChildView(view, 0);
      this.#raise();
    }
  }

  #raise(): void {
    const stack = this.window.contentView;
    const front = this.#front;
    if (front && !front.closed && !this.#backstage.has(front.view)) stack.addChildView(front.view);
    if (this.#overlaid && this.uiView) stack.addChildView(this.uiView);
  }

  #whole(): Rectangle {
    return { ...this.window.getContentBounds(), x: 0, y: 0 };
  }

  #layOut(tab: Tab): void {
    // A page draws only while some of it lies inside its window.
    const area = this.#backstage.has(tab.view) ? { ...this.#area, x: 0, y: 0 } : this.#area;
    tab.view.setBounds(tab.fullscreen && !tab.guard ? this.#whole() : area);
  }

  #fit(): void {
    for (const tab of this.#visible) if (!tab.closed) this.#layOut(tab);
  }
}
