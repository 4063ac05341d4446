// Gets a fresh clone running with nothing but Node 20.19 and npm, so it and its parts import only Node's own modules.
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import { fail, inRoot, root, say, succeeds } from './bootstrap/common.mjs';
import { electron } from './bootstrap/electron.mjs';
import { installOutsidePrograms, loopbackOnly } from './bootstrap/outside.mjs';
import { requireSandbox } from './bootstrap/sandbox.mjs';
import {
  displayPrograms,
  installSystemPackages,
  missingBrowser,
  missingShell,
  testPrograms,
} from './bootstrap/system.mjs';

/** `proof` is a file that only an install of this extent leaves. */
function installPackages(folder = '.', extent = '--include=dev', proof = 'node_modules') {
  const modified = (file) => fs.statSync(inRoot(folder, file), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (modified(proof) && modified('node_modules/.package-lock.json') >= modified('package-lock.json')) return;
  say(folder === '.' ? 'installing packages' : `installing packages in ${folder}`);
  // Some packages want Node 22 and warn about it. On older versions they run on Electron's Node instead.
  // During `npm install --global` from git, this npm would inherit that setting.
  const args = ['ci', extent, '--ignore-scripts', '--global=false', '--loglevel=error'];
  if (!succeeds('npm', args, { cwd: inRoot(folder), shell: process.platform === 'win32' }))
    fail('`npm ci` failed. Its message is above.');
}

function build() {
  const vite = inRoot('node_modules', 'electron-vite', 'bin', 'electron-vite.js');
  if (!succeeds(process.execPath, [vite, 'build', '--config', 'build/electron.vite.config.ts', '--logLevel', 'warn']))
    fail('the build failed. Its message is above.');
}

function handOver(command, args, env) {
  const child = spawn(command, args, { stdio: 'inherit', env: { ...process.env, ...env } });
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => child.kill(signal));
  child.on('exit', (code) => process.exit(code ?? 1));
}

function installForTests(programs = {}) {
  installPackages();
  installPackages('test/widgets', '--omit=dev');
  installSystemPackages({ ...testPrograms, ...programs }, [...missingBrowser(), ...missingShell()]);
  return electron();
}

function test(config, args) {
  const runtime = installForTests();
  build();
  // better-sqlite3 13 crashes Node 20, so tests always run on Electron's Node, as the app does.
  handOver(runtime.program, [inRoot('node_modules', 'vitest', 'vitest.mjs'), 'run', '--config', config, ...args], {
    ELECTRON_RUN_AS_NODE: '1',
    BELAY_TEST_ELECTRON: JSON.stringify(runtime),
    BELAY_TEST_NODE: process.execPath,
    // The tests start hundreds of processes, each of which would compile playwright-core and the SDKs anew.
    NODE_COMPILE_CACHE: inRoot('node_modules', '.cache', 'compiled'),
  });
}

/** Node 20 cannot run TypeScript, but Vite can. */
async function importTypeScript(file) {
  const { runnerImport } = await import('vite');
  return (await runnerImport(inRoot(file))).module;
}

const commands = {
  /** For the `belay` command, which needs Electron for its window and, below Node 22, as its Node. */
  runtime([use]) {
    const runtime = electron();
    installSystemPackages({});
    // As Node it needs no sandbox.
    if (use === 'window') requireSandbox(runtime);
    console.log(JSON.stringify(runtime));
  },

  build() {
    installPackages();
    build();
  },

  start(args) {
    installPackages();
    const hasDisplay = process.platform !== 'linux' || process.env.DISPLAY || process.env.WAYLAND_DISPLAY;
    installSystemPackages(hasDisplay ? {} : displayPrograms);
    const { program, flags } = electron();
    requireSandbox({ program, flags });
    build();
    const app = [...flags, root, ...args];
    const env = { ELECTRON_RUN_AS_NODE: undefined };
    if (hasDisplay) return handOver(program, app, env);
    say('there is no display, so the window opens on a virtual one (Xvfb).');
    handOver('xvfb-run', ['-a', '-s', '-screen 0 1440x900x24', program, ...app], env);
  },

  'bench-pages'(args) {
    commands.build();
    installSystemPackages({}, missingBrowser());
    handOver(electron().program, [inRoot('out', 'main', 'bench-pages.js'), ...args], { ELECTRON_RUN_AS_NODE: '1' });
  },

  'bench-speed'(args) {
    commands.build();
    installSystemPackages({ ...displayPrograms, openbox: 'openbox' }, missingBrowser());
    handOver(electron().program, [inRoot('out', 'main', 'bench-speed.js'), ...args], {
      ELECTRON_RUN_AS_NODE: '1',
      BELAY_BENCH_NODE: process.execPath,
    });
  },

  dist() {
    commands.build();
    installSystemPackages({});
    const { program, folder } = electron();
    // Node 20 cannot run TypeScript. Electron's can, but would take the archive that is being made for a folder.
    const env = { ELECTRON_RUN_AS_NODE: '1', ELECTRON_NO_ASAR: '1' };
    handOver(
      process.features.typescript ? process.execPath : program,
      [inRoot('build', 'dist', 'main.ts'), folder],
      env,
    );
  },

  layers: async () => (await importTypeScript('build/check-layers.ts')).checkLayers(),

  test: (args) => test('build/vitest.config.ts', args),

  'test-install': (args) => test('build/vitest.install.config.ts', args),

  /** Installs while there is a network, then goes on without one. */
  async 'test-outside'(args) {
    installPackages('test/widgets', '--include=dev', 'node_modules/monaco-editor');
    installForTests({ ip: 'iproute2', unshare: 'util-linux' });
    (await importTypeScript('agent/bench/speed/peers/setup.ts')).installPeers();
    const [command, ...rest] = [...loopbackOnly, process.execPath, import.meta.filename, 'test-sealed', ...args];
    handOver(command, rest, { PATH: installOutsidePrograms(), BELAY_BENCH_NODE: process.execPath });
  },

  'test-sealed': (args) => test('build/vitest.outside.config.ts', args),
};

const [command, ...args] = process.argv.slice(2);
if (!Object.hasOwn(commands, command)) fail(`usage: bootstrap.mjs ${Object.keys(commands).join(' | ')}`);
commands[command](args);
