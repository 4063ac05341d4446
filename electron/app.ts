// This imports little, so that the window's process can start while the rest of Belay loads.

import { enableCompileCache } from 'node:module';
import path from 'node:path';
import { app, dialog, Menu } from 'electron';
import { UsageError } from '../agent/base/usage-error.ts';
import { homeFolder } from '../agent/config/home.ts';
import { chromiumUserAgent } from './base/user-agent.ts';
import { applyDialogTheme } from './startup/dialog-theme.ts';
import { checkCookieEncryption } from './startup/encrypted-cookies.ts';
import { OpenRequests } from './startup/open-requests.ts';
import { Ipc } from './window/ipc.ts';
import { registerScheme } from './window/scheme.ts';
import { createUiView } from './window/ui-view.ts';

const home = homeFolder(process.env);
const openRequests = new OpenRequests(process.argv);
const built = (file: string): string => path.join(import.meta.dirname, '..', file);

async function launch(): Promise<void> {
  await app.whenReady();
  checkCookieEncryption(home);
  const ipc = new Ipc();
  const createUi = (): ReturnType<typeof createUiView> => {
    const created = createUiView(built('renderer'), built('preload/window.cjs'));
    ipc.connect(created.uiView.webContents);
    return created;
  };
  const { uiView, loaded } = createUi();
  const options = { home, openRequests, uiView, createUi, ipc, pagePreload: built('preload/page.cjs') };
  // The UI's load cannot commit while this process is busy. Once it has, the two processes start up side by side.
  const committed = new Promise((resolve) => uiView.webContents.once('did-navigate', resolve));
  const started = Promise.all([import('./startup/start.ts'), committed]).then(([{ start }]) => start(options));
  await Promise.all([started, loaded]);
}

let isQuitting = false;
app.once('before-quit', () => {
  isQuitting = true;
});

function fail(error: unknown): void {
  // Quitting before the window has loaded cuts the start short, which is no failure.
  if (isQuitting) return;
  const message = error instanceof Error ? error.message : String(error);
  console.error(`belay: ${message}`);
  dialog.showErrorBox('Belay could not start', message);
  app.exit(error instanceof UsageError ? 2 : 1);
}

// The lock lives in userData, so there is one instance for each home.
app.setPath('userData', path.join(home, 'electron'));
if (app.requestSingleInstanceLock({ typed: openRequests.typed })) {
  // Not in the installed app, which runs only what is in its archive.
  if (!app.isPackaged) enableCompileCache(path.join(home, 'electron', 'Compiled'));
  // Set before any session exists, it holds for workers and pop-ups too.
  app.userAgentFallback = chromiumUserAgent(app.userAgentFallback);
  applyDialogTheme(home);
  registerScheme();
  // Or Electron would build its own menu first.
  Menu.setApplicationMenu(null);
  launch().catch(fail);
} else app.quit();
