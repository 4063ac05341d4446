// The benchmark's own Electron: the app's tabs and engine, with no panel, no store and none of the person's profiles.
import path from 'node:path';
import { app, BaseWindow, Menu } from 'electron';
import { runTrial } from '../agent/bench/trial.ts';
import type { WindowReply, WindowRequest } from '../agent/bench/workers.ts';
import { createEngine } from './engine/engine.ts';
import { Tabs } from './tabs/tabs.ts';

async function start(scratch: string, send: (message: WindowReply | 'ready') => void): Promise<void> {
  await app.whenReady();
  Menu.setApplicationMenu(null);
  const window = new BaseWindow({ title: 'Belay: benchmark', width: 1280, height: 800, useContentSize: true });
  window.on('closed', () => app.exit());
  const tabs = new Tabs({
    window,
    makeWindow: () => ({ window: new BaseWindow() }),
    preload: path.join(import.meta.dirname, '../preload/page.cjs'),
  });
  // Without a tab that stays, the window would open a Personal one between trials.
  tabs.add({ kind: 'fresh', id: 'idle' });
  const engine = createEngine(tabs);
  process.on('message', ({ id, job }: WindowRequest) =>
    runTrial(job, engine, scratch).then(
      (trial) => send({ id, trial }),
      (error: Error) => send({ id, error: error.message }),
    ),
  );
  send('ready');
}

const scratch = process.env.BELAY_HOME;
if (scratch && process.send) {
  app.setPath('userData', path.join(scratch, 'electron'));
  process.on('disconnect', () => app.exit());
  // Electron would show a dialog, and the command would wait for ever.
  process.on('uncaughtException', () => app.exit(1));
  start(scratch, (message) => process.send?.(message)).catch(() => app.exit(1));
} else {
  console.error('belay: this is started by `belay bench`.');
  app.exit(2);
}
