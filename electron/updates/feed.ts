import fs from 'node:fs';
import path from 'node:path';
import { app } from 'electron';
import type { AppUpdater } from 'electron-updater';
import { lazyRequire } from '../../agent/base/lazy-require.ts';
import type { UpdateState } from '../../agent/contract/calls/updates.ts';

const electronUpdater = lazyRequire<typeof import('electron-updater')>('electron-updater');

/** Packaging writes the feed's address where electron-updater looks for it. The second file is for its developers. */
export function updateSource(): UpdateState['source'] {
  if (app.isPackaged) return fs.existsSync(path.join(process.resourcesPath, 'app-update.yml')) ? 'feed' : 'none';
  return fs.existsSync(path.join(app.getAppPath(), 'dev-app-update.yml')) ? 'feed' : 'npm';
}

export function createUpdater(): AppUpdater {
  const library = electronUpdater();
  // The one package for Linux is a .deb.
  const updater = process.platform === 'linux' ? new library.DebUpdater() : library.autoUpdater;
  updater.forceDevUpdateConfig = !app.isPackaged;
  updater.autoDownload = false;
  // It would not wait for a run in another process.
  updater.autoInstallOnAppQuit = false;
  updater.disableWebInstaller = true;
  updater.logger = null;
  // The feed would otherwise get an id by which to know this computer again.
  updater.requestHeaders = { 'x-user-staging-id': 'none' };
  // An install that fails as Belay quits has no window to say so in.
  updater.on('error', ({ message }) => console.error(`belay: the update failed. ${message.split('\n')[0]}`));
  return updater;
}
