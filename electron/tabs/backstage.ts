import { BaseWindow, type WebContentsView } from 'electron';

/**
 * Holds the agent's tabs while the window is in the tray. In a hidden window a page draws about two frames a second,
 * and a screenshot never returns. This window counts as shown, though it is one clear pixel beyond the screen.
 */
export class Backstage {
  readonly #views = new Set<WebContentsView>();
  #window: BaseWindow | undefined;

  has(view: WebContentsView): boolean {
    return this.#views.has(view);
  }

  add(view: WebContentsView): void {
    this.#window ??= openUnseen();
    this.#views.add(view);
    this.#window.contentView.addChildView(view);
  }

  remove(view: WebContentsView): void {
    if (!this.#views.delete(view)) return;
    this.#window?.contentView.removeChildView(view);
    if (this.#views.size === 0) this.close();
  }

  close(): void {
    this.#window?.destroy();
    this.#window = undefined;
  }
}

function openUnseen(): BaseWindow {
  const window = new BaseWindow({
    x: -10_000,
    y: -10_000,
    width: 1,
    height: 1,
    show: false,
    frame: false,
    transparent: true,
    hasShadow: false,
    // On Linux this also keeps it from the window manager, and so from the taskbar.
    focusable: false,
    skipTaskbar: true,
    hiddenInMissionControl: true,
  });
  window.setIgnoreMouseEvents(true);
  window.showInactive();
  return window;
}
