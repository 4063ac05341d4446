import path from 'node:path';
import { app, dialog } from 'electron';
import { readConfig, UsageError } from '../agent/config/environment.ts';
import { homeFolder } from '../agent/config/home.ts';
import { personalProfile } from '../agent/contract/profiles.ts';
import { Store } from '../agent/store/store.ts';
import { Agent } from './agent/agent.ts';
import { serveAgent } from './agent/calls.ts';
import { serveCommands } from './agent/link.ts';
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
  const config = readConfig(process.env);
  const store = new Store(home);
  const { window, chrome, loaded } = openWindow({ folder: built('renderer'), preload: built('preload/window.cjs') });
  const ipc = new Ipc(chrome.webContents);
  const tabs = new Tabs({ window, chrome, preload: built('preload/page.cjs') });
  const agent = new Agent({ config, store, window, tabs, ipc });
  serveTabs(ipc, tabs);
  serveAgent(ipc, agent);
  installMenu(tabs, ipc);

  tabs.open(personalProfile, address);
  app.on('second-instance', (_event, _argv, _folder, passed) => {
    if (typeof passed === 'object' && passed && 'address' in passed && typeof passed.address === 'string')
      tabs.open(personalProfile, passed.address);
    if (window.isMinimized()) window.restore();
    window.focus();
  });
  // Runs are parked first, while their tabs and cookies are still there.
  window.once('close', (event) => {
    event.preventDefault();
    agent.close().finally(() => window.destroy());
  });
  window.on('closed', () => app.quit());
  await loaded;
  await serveCommands(home, agent);
}

function fail(error: unknown): void {
  const message = error instanceof Error ? error.message : String(error);
  console.error(`belay: ${message}`);
  dialog.showErrorBox('Belay could not start', message);
  app.exit(error instanceof UsageError ? 2 : 1);
}

// The lock lives in userData, so there is one instance for each home.
app.setPath('userData', path.join(home, 'electron'));
if (app.requestSingleInstanceLock({ address })) {
  registerScheme();
  start().catch(fail);
} else app.quit();
