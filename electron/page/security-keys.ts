import fs from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { Tab } from '../tabs/tab.ts';
import type { Tabs } from '../tabs/tabs.ts';
import type { PageStates } from './states.ts';

/** Time for Chromium to answer by itself, as it does to a request that is not valid. */
const graceMs = 750;
const devices = '/sys/class/hidraw';
/** A USB device says with these bytes that it speaks FIDO: usage page 0xF1D0. */
const fidoUsage = Buffer.from([0x06, 0xd0, 0xf1]);

/** Only Linux tells without a native module. */
async function mayHaveUsbKey(): Promise<boolean> {
  if (process.platform !== 'linux') return true;
  for (const name of await fs.readdir(devices).catch(() => [])) {
    const descriptor = await fs.readFile(path.join(devices, name, 'device', 'report_descriptor')).catch(() => {});
    if (descriptor?.includes(fidoUsage)) return true;
  }
  return false;
}

export type SecurityKeys = ReturnType<typeof createSecurityKeys>;

/** Electron shows nothing while a page waits for a security key. This shows a bar, or ends a wait that cannot succeed. */
export function createSecurityKeys(tabs: Tabs, states: PageStates) {
  const waits = new WeakMap<Tab, PromiseWithResolvers<void>>();

  /** Ends the page's wait, if there is one, and takes the bar away. */
  function dismiss(tab: Tab): void {
    waits.get(tab)?.resolve();
    waits.delete(tab);
    states.set(tab, { securityKey: undefined });
  }

  async function watch(tab: Tab, fitsUsb: boolean): Promise<void> {
    dismiss(tab);
    const wait = Promise.withResolvers<void>();
    waits.set(tab, wait);
    // Windows has a dialog of its own, for keys, phones and Windows Hello.
    if (process.platform === 'win32') return wait.promise;
    const [canSucceed] = await Promise.all([fitsUsb && mayHaveUsbKey(), delay(graceMs)]);
    if (waits.get(tab) !== wait) return;
    states.set(tab, { securityKey: canSucceed ? 'waiting' : fitsUsb ? 'absent' : 'unsupported' });
    if (canSucceed) await wait.promise;
    else waits.delete(tab);
  }

  tabs.on('added', (tab) => {
    const { contents } = tab;
    contents.ipc.handle('belay:key-watch', (_event, fitsUsb: unknown) => watch(tab, fitsUsb === true));
    contents.ipc.on('belay:key-end', () => waits.has(tab) && dismiss(tab));
    contents.on('did-navigate', () => dismiss(tab));
  });
  return { dismiss };
}
