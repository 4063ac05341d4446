import { EventEmitter } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { app, type BaseWindow } from 'electron';
import { showDialog } from './dialogs.ts';
import { windows } from './windows.ts';

/** The longest that runs are given to park. One that has not is recovered at the next start, as after a crash. */
const parkingMs = 5000;

/** Emits `begun` once the app is sure to quit. A window's own `close` event comes while the person can still cancel. */
export const closing = new EventEmitter<{ begun: [] }>();

interface ClosingSteps {
  /** Closing the last window then only hides it. Quitting still quits. */
  staysInTray(): boolean;
  hideLast(): void;
  closeOneOfSeveral(window: BaseWindow): Promise<void>;
  countDownloads(): number;
  mayLeavePages(): Promise<boolean>;
  /** Parks the runs, and copies the sign-ins that have just changed. */
  saveWork(): Promise<void>;
}

/** Before the last window closes, asks about unfinished downloads and unsaved changes, and lets runs park. Then quits. */
export function handleClosing(steps: ClosingSteps): void {
  const { staysInTray, hideLast, closeOneOfSeveral, countDownloads, mayLeavePages, saveWork } = steps;
  let isClosing = false;
  let isQuitAsked = false;
  app.on('before-quit', () => {
    isQuitAsked = true;
  });

  async function mayCancelDownloads(): Promise<boolean> {
    const count = countDownloads();
    if (count === 0) return true;
    const pressed = await showDialog({
      title: 'Belay: quit',
      message: `Quit and cancel ${count === 1 ? 'a download' : `${count} downloads`}?`,
      detail: 'A download that has not finished has to start again.',
      buttons: ['&Keep downloading', '&Quit'],
    });
    return pressed?.response === 1;
  }

  async function quit(): Promise<void> {
    if (!(await mayCancelDownloads()) || !(await mayLeavePages())) return;
    closing.emit('begun');
    // Runs are parked first, while their tabs and cookies are still there.
    await Promise.race([saveWork(), delay(parkingMs)]).finally(() => {
      for (const window of windows.all) window.destroy();
    });
  }

  windows.onEach((window) => {
    window.on('close', async (event) => {
      event.preventDefault();
      const isLast = windows.all.length === 1;
      // A quit that the person cancels must not turn the next close into one.
      const quits = isQuitAsked || (isLast && !staysInTray());
      isQuitAsked = false;
      if (isClosing) return;
      if (isLast && !quits) return hideLast();
      isClosing = true;
      await (quits ? quit() : closeOneOfSeveral(window)).finally(() => {
        isClosing = false;
      });
    });
    window.on('closed', () => windows.all.every((other) => other.isDestroyed()) && app.quit());
  });
}
