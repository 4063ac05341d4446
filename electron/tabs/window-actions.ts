import type { BaseWindow, Point, Rectangle } from 'electron';
import {
  isPrivateProfile,
  newPrivateProfile,
  type ProfileRef,
  personalProfile,
} from '../../agent/contract/profiles.ts';
import type { Ipc } from '../window/ipc.ts';
import { windows } from '../window/windows.ts';
import type { AnyTab } from './sleeping-tab.ts';
import type { TabStrip } from './strip.ts';
import { Tab } from './tab.ts';
import type { Tabs } from './tabs.ts';
import { askToLeaveAll } from './unsaved-changes.ts';

/** A new window stands this far below and to the right of the one before. */
const cascadePx = 28;
/** The tab strip and the toolbar. A tab that is dropped on another window's joins that window. */
const dropZonePx = 96;

function cascaded(tabs: Tabs): Rectangle {
  const { x, y, width, height } = tabs.views.window.getNormalBounds();
  return { x: x + cascadePx, y: y + cascadePx, width, height };
}

export function openNewWindow(
  tabs: Tabs,
  { isPrivate = false, url }: { isPrivate?: boolean; url?: string } = {},
): void {
  const privateProfile = isPrivate ? newPrivateProfile() : undefined;
  tabs.openWindow({ bounds: cascaded(tabs), privateProfile });
  tabs.open(privateProfile ?? personalProfile, url);
}

export function moveToNewWindow(tabs: Tabs, tab: AnyTab, bounds = cascaded(tabs)): void {
  const privateProfile: ProfileRef | undefined = isPrivateProfile(tab.profile) ? tab.profile : undefined;
  moveAndShow(tabs, tab, tabs.openWindow({ bounds, privateProfile }));
}

export function moveAndShow(tabs: Tabs, tab: AnyTab, to: TabStrip): void {
  tabs.moveToWindow(tab, to);
  const moved = tabs.find(tab.id);
  tabs.activate(moved);
  tabs.raise(to);
  // A key in a guarded page would take it over from its run.
  if (!moved.guard) to.views.focusPage();
}

/** A tab that was dragged out of its strip goes to the window under the pointer, or else to a new one. */
export function dropTab(tabs: Tabs, ipc: Ipc, tab: AnyTab, at: Point): void {
  const from = tabs.stripOf(tab);
  // Of windows that overlap, the one that was used last is on top.
  const under = windows.all.find((window) => {
    const { x, y, width, height } = window.getContentBounds();
    const isShown = window.isVisible() && !window.isMinimized();
    return isShown && at.x >= x && at.x < x + width && at.y >= y && at.y < y + height;
  });
  const target = tabs.strips.find(
    ({ views: { window } }) => window === under && at.y < window.getContentBounds().y + dropZonePx,
  );
  if (target && target !== from) {
    moveAndShow(tabs, tab, target);
    const { window, uiView } = target.views;
    ipc.push({ type: 'tab-dropped', tab: tab.id, x: at.x - window.getContentBounds().x }, uiView?.webContents);
  } else if (from.all.length > 1) {
    const { width, height } = from.views.window.getNormalBounds();
    moveToNewWindow(tabs, tab, { x: Math.round(at.x) - dropZonePx, y: Math.round(at.y) - cascadePx, width, height });
  }
}

/** Closes one of several windows, unless the person stays for unsaved changes. The tabs that a task is using move to another. */
export async function closeWindow(tabs: Tabs, window: BaseWindow, isInUse: (tab: string) => boolean): Promise<void> {
  const strip = tabs.strips.find(({ views }) => views.window === window);
  if (!strip) return;
  const refugeOf = (tab: AnyTab) => isInUse(tab.id) && tabs.stripsFor(tab.profile).find((other) => other !== strip);
  const leaving = strip.all.filter((tab) => tab instanceof Tab).filter((tab) => !refugeOf(tab));
  if (!(await askToLeaveAll(tabs, leaving))) return;
  for (const tab of strip.all) {
    const refuge = refugeOf(tab);
    if (refuge) tabs.moveToWindow(tab, refuge);
    else tabs.recentlyClosed.prepare(tab, Infinity)();
  }
  if (!window.isDestroyed()) window.destroy();
}

/** For the tray. A private window is closed for good, and an empty one waits in its place. */
export function hideLastWindow(tabs: Tabs): void {
  const last = tabs.current;
  if (last.privateProfile) {
    tabs.add(personalProfile);
    last.views.window.close();
  }
  tabs.views.hideInTray();
}
