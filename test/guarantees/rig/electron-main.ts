import fs from 'node:fs';
import path from 'node:path';
import { app } from 'electron';
import { createEngine } from '../../../electron/engine/engine.ts';
import { Tabs } from '../../../electron/tabs/tabs.ts';
import { registerScheme } from '../../../electron/window/scheme.ts';
import { openWindow } from '../../../electron/window/window.ts';
import { serveLab } from './lab.ts';

const { BELAY_HOME: home, PRELOADS: preloads } = process.env;

async function start() {
  fs.writeFileSync(path.join(home, 'index.html'), '<!doctype html><textarea autofocus></textarea>');
  const { window, chrome, loaded } = openWindow({ folder: home, preload: path.join(preloads, 'window.cjs') });
  const tabs = new Tabs({ window, chrome, preload: path.join(preloads, 'page.cjs') });
  tabs.stage.place({ x: 0, y: 0, width: 1000, height: 700 });
  tabs.open({ kind: 'named', name: 'Personal' });
  await loaded;
  await serveLab(createEngine(tabs));
}

function fail(error) {
  console.error(error);
  app.exit(1);
}

app.setPath('userData', path.join(home, 'electron'));
registerScheme();
process.on('disconnect', () => app.exit());
process.on('uncaughtException', fail).on('unhandledRejection', fail);
app.whenReady().then(start);
