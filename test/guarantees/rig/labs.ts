import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { root } from '../../support/app.ts';
import { confinedChrome, resolverRules, temporaryFolder } from '../../support/belay.ts';
import { electronRuntime } from '../../support/display.ts';
import { connect } from './channel.ts';
import { removableGuards } from './guards.ts';

export const quietly = { configFile: false, logLevel: 'warn' };
const remove = (folder) => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 10 });

/** Inside the project, so that a bundle finds the installed packages. */
export function buildFolder() {
  fs.mkdirSync(path.join(root, 'test-results'), { recursive: true });
  return fs.mkdtempSync(path.join(root, 'test-results', 'build-'));
}

/** The page code, and `takeOut`, which names the guards that are out both here and in pages opened from then on. */
async function removablePageCode() {
  const lib = { entry: path.join(root, 'agent/page/install.ts'), formats: ['iife'], name: 'pageCode' };
  const [{ output }] = await build({ ...quietly, plugins: [removableGuards()], build: { write: false, lib } });
  const source = `
    let source;
    export { source as default };
    export function takeOut(names) {
      globalThis.guardsOut = names;
      source = 'globalThis.guardsOut = ' + JSON.stringify(names) + ';' + ${JSON.stringify(output[0].code)};
    }`;
  return {
    name: 'removable-page-code',
    resolveId: (id) => (id === 'virtual:page-code' ? `\0${id}` : undefined),
    load: (id) => (id === '\0virtual:page-code' ? source : undefined),
  };
}

async function bundle(outDir) {
  const input = {
    chromium: fileURLToPath(new URL('./chromium-main.ts', import.meta.url)),
    electron: fileURLToPath(new URL('./electron-main.ts', import.meta.url)),
  };
  await build({
    ...quietly,
    root,
    plugins: [removableGuards(), await removablePageCode()],
    build: { ssr: true, outDir, rolldownOptions: { input } },
  });
}

async function startLab(args, env) {
  const home = temporaryFolder();
  const child = spawn(electronRuntime().program, args, {
    env: { ...env, BELAY_HOME: home, BELAY_CHROME: confinedChrome(home), PRELOADS: path.join(root, 'out/preload') },
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  });
  let log = '';
  child.stderr.on('data', (text) => (log += text));
  const exited = once(child, 'exit');
  const died = exited.then(() => Promise.reject(new Error(`The lab ended:\n${log.slice(-2000)}`)));
  const ready = Promise.withResolvers();
  /** A test adds the person's side: `approve`, `reply` and `clear`. */
  const person = { ready: ready.resolve };
  const channel = connect(child, person);
  const call = (method, input?) => Promise.race([channel.call(method, input), died]);
  await Promise.race([ready.promise, died]);
  async function close() {
    await call('close');
    child.kill('SIGKILL');
    await exited;
    remove(home);
  }
  return { call, person, close };
}

/** Three processes for all the ways: one for each engine, and one in which guards are taken out. */
export async function labsFixture({ display }, use) {
  const folder = buildFolder();
  await bundle(folder);
  const onChromium = () => startLab([path.join(folder, 'chromium.js')], { ...display.env, ELECTRON_RUN_AS_NODE: '1' });
  const [chromium, unguarded, electron] = await Promise.all([
    onChromium(),
    onChromium(),
    startLab([...electronRuntime().flags, resolverRules, path.join(folder, 'electron.js')], display.env),
  ]);
  await use({ chromium, electron, unguarded });
  await Promise.all([chromium, electron, unguarded].map((lab) => lab.close()));
  remove(folder);
}
