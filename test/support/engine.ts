import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { build } from 'vite';
import { test as base } from 'vitest';
import { personAt, root } from './app.ts';
import { displayFixture, electronRuntime } from './display.ts';
import { siteFixture } from './site.ts';

/**
 * Gives `inMain((main, ...args) => …, ...args)`, which runs a function inside `engine-main.ts`. Playwright is left
 * out, since it changes what is under test: it pauses pop-ups, emulates focus and answers dialogs.
 */
async function inMainFixture({ display }, use) {
  const home = fs.mkdtempSync(path.join(os.tmpdir(), 'belay-engine-'));
  await build({
    configFile: false,
    logLevel: 'warn',
    ssr: { noExternal: true, external: ['electron'] },
    build: {
      ssr: path.join(import.meta.dirname, 'engine-main.ts'),
      outDir: home,
      emptyOutDir: false,
      rolldownOptions: { output: { entryFileNames: 'main.mjs' } },
    },
  });
  fs.writeFileSync(path.join(home, 'index.html'), '<!doctype html><textarea autofocus></textarea>');
  const { program, flags } = electronRuntime();
  const child = spawn(program, [...flags, path.join(home, 'main.mjs')], {
    env: { ...display.env, BELAY_HOME: home, PRELOADS: path.join(root, 'out', 'preload') },
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  });
  let log = '';
  child.stderr.on('data', (text) => (log += text));
  const exited = once(child, 'exit');
  const died = exited.then(() => Promise.reject(new Error(`Electron ended:\n${log.slice(-2000)}`)));
  await Promise.race([once(child, 'message'), died]);

  const replies = new Map();
  child.on('message', (reply) => replies.get(reply.id)(reply));
  await use(async (work, ...args) => {
    const id = replies.size;
    const replied = new Promise((resolve) => replies.set(id, resolve));
    child.send({ id, source: String(work), args }, () => {});
    const { value, error } = await Promise.race([replied, died]);
    if (error) throw new Error(error);
    return value;
  });
  child.kill('SIGKILL');
  await exited;
  fs.rmSync(home, { recursive: true, force: true, maxRetries: 10 });
}

export const test = base.extend({
  display: [displayFixture, { scope: 'file' }],
  inMain: [inMainFixture, { scope: 'file' }],
  person: ({ display }, use) => use(personAt(display)),
  site: siteFixture,
});
