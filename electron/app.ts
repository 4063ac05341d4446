import path from 'node:path';
import { app, dialog } from 'electron';
import { homeFolder } from '../agent/config/home.ts';
import { personalProfile } from '../agent/contract/profiles.ts';
import { addressArgument } from './arguments.ts';
import { Ipc } from './ipc.ts';
import { installMenu } from './menu.ts';
import { serveTabs } from './tabs/calls.ts';
import { Tabs } from './tabs/tabs.ts';
import { registerScheme } from './window/scheme.ts';
import { openWindow } from './window/window.ts';

const home = homeFolder(process.env);
const address = addressArgument(process.argv);
const built = (file: string): string => path.join(import.meta.dirname, '..', file);

async function start(): Promise<void> {
  await app.whenReady();
  const { window, chrome, loaded } = openWindow({ folder: built('renderer'), preload: built('preload/window.cjs') });
  const ipc = new Ipc(chrome.webContents);
  const tabs = new Tabs({ window, chrome, preload: built('preload/page.cjs') });
  serveTabs(ipc, tabs);
  installMenu(tabs, ipc);

  tabs.open(personalProfile, address);
  app.on('second-instance', (_event, _argv, _folder, passed) => {
    if (typeof passed === 'object' && passed && 'address' in passed && typeof passed.address === 'string')
      tabs.open(personalProfile, passed.address);
    if (window.isMinimized()) window.restore();
    window.focus();
  });
  window.on('closed', () => app.quit());
  await loaded;
}

function fail(error: unknown): void {
  dialog.showErrorBox('Belay could not start', error instanceof Error ? error.message : String(error));
  app.exit(1);
}

// The lock lives in userData, so there is one instance for each home.
app.setPath('userData', path.join(home, 'electron'));
if (app.requestSingleInstanceLock({ address })) {
  registerScheme();
  start().catch(fail);
} else app.quit();
