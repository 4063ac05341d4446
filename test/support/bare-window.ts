// For Electron main scripts: the real window, tabs and engine, with no agent and no interface.

import fs from 'node:fs';
import path from 'node:path';
import { app, Menu } from 'electron';
import { createEngine } from '../../electron/engine/engine.ts';
import { Tabs } from '../../electron/tabs/tabs.ts';
import { registerScheme } from '../../electron/window/scheme.ts';
import { createUiView } from '../../electron/window/ui-view.ts';
import { openWindow } from '../../electron/window/window.ts';

const { BELAY_HOME: home, PRELOADS: preloads } = process.env;

function fail(error) {
  console.error(error);
  app.exit(1);
}

/** `area` is where pages go. The process ends with the test that started it, or at any stray error. */
export function inBareWindow(work, area = { x: 0, y: 0, width: 1000, height: 700 }) {
  app.setPath('userData', path.join(home, 'electron'));
  registerScheme();
  process.on('disconnect', () => app.exit());
  process.on('uncaughtException', fail).on('unhandledRejection', fail);
  app.whenReady().then(async () => {
    fs.writeFileSync(path.join(home, 'index.html'), '<!doctype html><textarea autofocus></textarea>');
    const { uiView: chrome, loaded } = createUiView(home, path.join(preloads, 'window.cjs'));
    const window = openWindow(chrome);
    const tabs = new Tabs({ window, uiView: chrome, makeWindow() {}, preload: path.join(preloads, 'page.cjs') });
    const submenu = [
      { label: 'New Tab', accelerator: 'Ctrl+T', click: () => tabs.open(tabs.active.profile) },
      { label: 'Write a Message', accelerator: 'Ctrl+E', click: () => tabs.views.focusUi() },
      { label: 'Reload', accelerator: 'Ctrl+R', click: () => tabs.active.reload() },
    ];
    Menu.setApplicationMenu(Menu.buildFromTemplate([{ label: 'File', submenu }]));
    window.setMenuBarVisibility(false);
    tabs.views.place(area);
    tabs.open({ kind: 'named', name: 'Personal' });
    await loaded;
    await work({ window, chrome, tabs, engine: createEngine(tabs) });
  });
}
