// Fixtures that each give a harness on one engine.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { launchChromium } from '../../agent/chromium/engine.ts';
import { findChrome } from '../../agent/chromium/find.ts';
import { pageCode } from '../../build/page-code.ts';
import { electronRuntime } from '../support/display.ts';
import { createHarness } from './harness.ts';

export async function chromium({}, use) {
  const engine = launchChromium({ executable: findChrome(process.env.BELAY_CHROME), profilesFolder: os.tmpdir() });
  await use(createHarness(engine));
  await engine.close();
}

export async function electron({ display }, use) {
  const home = fs.mkdtempSync(path.join(os.tmpdir(), 'belay-harness-'));
  const { program, flags } = electronRuntime();
  const child = spawn(program, [...flags, await bundleMain(home)], {
    env: { ...display.env, BELAY_HOME: home, PRELOADS: path.resolve(import.meta.dirname, '../../out/preload') },
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  });
  let log = '';
  child.stderr.on('data', (text) => (log += text));
  const exited = once(child, 'exit');
  const died = exited.then(() => Promise.reject(new Error(`Electron ended:\n${log.slice(-2000)}`)));
  await Promise.race([once(child, 'message'), died]);
  await use(remoteHarness(child, died));
  child.kill('SIGKILL');
  await exited;
  fs.rmSync(home, { recursive: true, force: true, maxRetries: 10 });
}

async function bundleMain(folder) {
  await build({
    configFile: false,
    logLevel: 'warn',
    plugins: [pageCode()],
    ssr: { noExternal: true, external: ['electron'] },
    build: {
      ssr: fileURLToPath(new URL('./electron-main.ts', import.meta.url)),
      outDir: folder,
      emptyOutDir: false,
      rolldownOptions: { output: { entryFileNames: 'main.mjs', chunkFileNames: '[name].mjs' } },
    },
  });
  fs.writeFileSync(path.join(folder, 'index.html'), '<!doctype html><textarea autofocus></textarea>');
  return path.join(folder, 'main.mjs');
}

function remoteHarness(child, died) {
  const replies = [];
  child.on('message', (reply) => replies[reply.id](reply));
  const remote =
    (method) =>
    async (...args) => {
      const replied = new Promise((resolve) => child.send({ id: replies.push(resolve) - 1, method, args }, () => {}));
      const { value, error } = await Promise.race([replied, died]);
      if (error) throw new Error(error);
      return value;
    };
  return Object.fromEntries(Object.keys(createHarness()).map((method) => [method, remote(method)]));
}
