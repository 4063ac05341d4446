import { app, type BaseWindow, Notification, shell } from 'electron';
import type { RunEvent, RunSummary } from '../../agent/contract/events.ts';
import type { Ipc } from '../window/ipc.ts';
import { bringForward } from '../window/window.ts';
import { windows } from '../window/windows.ts';

const flashing = new WeakSet<BaseWindow>();

function notificationText(event: RunEvent): string | undefined {
  if (event.type === 'question' && !event.operator) return 'A task has a question for you.';
  if (event.type === 'handoff' && event.handoff.cause === 'stop') return `A task needs you on ${event.handoff.host}.`;
  if (event.type === 'end' && event.status === 'parked') return 'A task is waiting until you come back to it.';
  return undefined;
}

/**
 * Bounces the Dock icon on macOS, and marks the taskbar's button elsewhere, until the window has the focus again.
 * This needs neither a signature nor a permission, without which macOS shows no notification and no badge.
 */
function flashUntilFocused(): void {
  const window = windows.front;
  if (window.isFocused() || flashing.has(window)) return;
  flashing.add(window);
  window.flashFrame(true);
  window.once('focus', () => {
    flashing.delete(window);
    window.flashFrame(false);
  });
}

/** Shows a notification, and flashes or beeps in case the system hides it. A click on it calls `reveal`. */
export function alertPerson(body: string, reveal: () => void): void {
  flashUntilFocused();
  if (!Notification.isSupported()) return;
  const notification = new Notification({ title: 'Belay', body });
  notification.once('click', () => {
    bringForward();
    reveal();
  });
  // The Dock may be hidden, and it does not bounce for the app that is in front.
  notification.once('failed', () => shell.beep());
  notification.show();
}

/** Tells the person that a task needs them. The text holds none of a page's or the model's words. */
export function notifyOfRunEvent(event: RunEvent, isWatched: boolean, ipc: Ipc): void {
  const body = notificationText(event);
  const isSeen = isWatched && windows.front.isFocused() && event.type !== 'end';
  if (body && !isSeen) alertPerson(body, () => ipc.push({ type: 'show', conversation: event.conversation }));
}

export function showBadge(runs: RunSummary[]): void {
  app.setBadgeCount(runs.filter(({ status }) => status !== 'working').length);
}
