import type { BaseWindow } from 'electron';
import { hostLabel } from '../base/addresses.ts';
import type { Tab } from '../tabs/tab.ts';
import type { Tabs } from '../tabs/tabs.ts';
import { html, PageLabel, shortHost } from './label.ts';

const noticeMs = 4000;
const [width, height] = [720, 48];

const style = `body { margin: 0; overflow: hidden; text-align: center }
  p { display: inline-block; margin: 0; padding: 10px 20px; border: 1px solid #fff5; border-radius: 12px;
    background: #1d1d23; color: #fff; font: 14px/20px system-ui, sans-serif; white-space: nowrap }`;

/** Electron takes the window along when a page fills the screen, and brings both back on Escape. */
export function handleFullscreen(tabs: Tabs, tab: Tab): void {
  let hideNotice: (() => void) | undefined;
  const set = (on: boolean): void => {
    hideNotice?.();
    hideNotice = undefined;
    tab.fullscreen = on;
    tab.emit('changed');
  };
  tab.contents.on('enter-html-full-screen', () => {
    set(true);
    if (tab.guard || tab !== tabs.active) return tab.leaveFullscreen();
    // Escape must reach it.
    tabs.views.focusPage();
    hideNotice = showNotice(tabs.views.window, hostLabel(tab.contents.getURL()));
  });
  tab.contents.on('leave-html-full-screen', () => set(false));
}

/** A page that fills the screen can draw a browser of its own, so the real site is named above it. */
function showNotice(window: BaseWindow, host: string): () => void {
  const label = new PageLabel();
  const bounds = () => ({ x: Math.round((window.contentView.getBounds().width - width) / 2), y: 32, width, height });
  const fit = (): void => label.place(bounds());
  const hide = (): void => {
    clearTimeout(timer);
    if (!window.isDestroyed()) window.contentView.off('bounds-changed', fit);
    label.close();
  };
  const timer = setTimeout(hide, noticeMs);
  window.contentView.on('bounds-changed', fit);
  label.show(
    window,
    html`<style>${style}</style><p role=alert><b>${shortHost(host)}</b> is full screen. Press Esc to leave.`,
    bounds(),
  );
  return hide;
}
