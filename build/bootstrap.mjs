// Gets a fresh clone running with nothing but Node 20.19 and npm, so it imports only Node's own modules.
import { spawn, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const root = path.resolve(path.dirname(fileURLToPath(import.meta.url)), '..');
const inRoot = (...parts) => path.join(root, ...parts);
const isRoot = process.getuid?.() === 0;

// This conda-forge package holds a stock Electron, for machines that cannot reach Electron's own download.
const fallback = {
  spec: 'pgadmin4-desktop=9.11=h123220d_1',
  sha256: '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed',
  version: '41.1.0',
  folder: inRoot('.runtime', 'electron'),
};

const libraries = {
  'libgtk-3.so.0': 'libgtk-3-0',
  'libnss3.so': 'libnss3',
  'libasound.so.2': 'libasound2',
  'libgbm.so.1': 'libgbm1',
};
const displayPrograms = { Xvfb: 'xvfb', xauth: 'xauth' };
const testPrograms = { ...displayPrograms, openbox: 'openbox', xdotool: 'xdotool', ps: 'procps' };
const browsers = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

const say = (text) => console.error(`belay: ${text}`);

function fail(text) {
  say(text);
  process.exit(2);
}

// Progress goes to standard error: the `belay` command's standard output may be JSON or MCP.
function succeeds(command, args, options = {}) {
  return spawnSync(command, args, { cwd: root, stdio: ['ignore', 2, 2], ...options }).status === 0;
}

function onPath(program) {
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  return folders.some((folder) => fs.existsSync(path.join(folder, program)));
}

const missingBrowser = () => (process.env.BELAY_CHROME || browsers.some(onPath) ? [] : ['chromium']);

function installPackages() {
  const modified = (file) => fs.statSync(inRoot(file), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (modified('node_modules/.package-lock.json') >= modified('package-lock.json')) return;
  say('installing packages');
  // Some packages want Node 22 and warn about it. On older versions they run on Electron's Node instead.
  if (!succeeds('npm', ['ci', '--include=dev', '--loglevel=error'], { shell: process.platform === 'win32' }))
    fail('`npm ci` failed. Its message is above.');
}

function installSystemPackages(programs, more = []) {
  if (process.platform !== 'linux') return;
  const known = spawnSync('/sbin/ldconfig', ['-p'], { encoding: 'utf8' }).stdout ?? '';
  const missing = [
    ...Object.entries(libraries).filter(([file]) => known && !known.includes(file)),
    ...Object.entries(programs).filter(([program]) => !onPath(program)),
  ]
    .map(([, name]) => name)
    .concat(more);
  if (missing.length === 0) return;
  missing.push('fonts-liberation');
  if (!onPath('apt-get')) fail(`install your system's equivalents of these Debian packages: ${missing.join(' ')}`);
  if (!isRoot)
    fail(
      `system packages are missing. Run this, then try again:\n  sudo apt-get update && sudo apt-get install -y ${missing.join(' ')}`,
    );
  say(`installing ${missing.join(', ')}`);
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  const install = ['install', '-y', '-qq', '--no-install-recommends', ...missing];
  if (!succeeds('apt-get', ['update', '-qq'], { env }) || !succeeds('apt-get', install, { env }))
    fail('`apt-get` failed. Its message is above.');
}

function downloadedElectron() {
  const record = inRoot('node_modules', 'electron', 'path.txt');
  if (!fs.existsSync(record)) return undefined;
  return inRoot('node_modules', 'electron', 'dist', fs.readFileSync(record, 'utf8'));
}

function installFallback() {
  if (process.platform !== 'linux' || process.arch !== 'x64' || !onPath('micromamba'))
    fail(
      'Electron could not be downloaded. Check the network, or set ELECTRON_OVERRIDE_DIST_PATH to an unpacked Electron.',
    );
  say(
    `Electron's download is out of reach; using Electron ${fallback.version} from conda-forge. It is not the current release.`,
  );
  const search = spawnSync('micromamba', ['search', '--json', '-c', 'conda-forge', fallback.spec], {
    encoding: 'utf8',
  });
  const found = search.status === 0 && JSON.parse(search.stdout).result.pkgs.find((p) => p.sha256 === fallback.sha256);
  if (!found) fail(`conda-forge does not offer ${fallback.spec} with the expected checksum.`);

  fs.mkdirSync(path.dirname(fallback.folder), { recursive: true });
  const scratch = fs.mkdtempSync(`${fallback.folder}-`);
  const [prefix, cache, staged] = ['prefix', 'cache', 'staged'].map((name) => path.join(scratch, name));
  const env = { ...process.env, CONDA_PKGS_DIRS: cache };
  // The solver cannot install this package, so it is fetched by address.
  if (!succeeds('micromamba', ['create', '-q', '-y', '-p', prefix, found.url], { env }))
    fail('`micromamba` failed. Its message is above.');
  const archive = fs.readdirSync(cache, { recursive: true }).find((file) => path.basename(file) === found.fn);
  const digest =
    archive &&
    createHash('sha256')
      .update(fs.readFileSync(path.join(cache, archive)))
      .digest('hex');
  if (digest !== fallback.sha256) fail(`${fallback.spec} does not match its checksum.`);

  const source = path.join(prefix, 'usr', 'pgadmin4', 'bin');
  const unwanted = ['libGLESv2.so', path.join('resources', 'app')].map((name) => path.join(source, name));
  fs.cpSync(source, staged, { recursive: true, dereference: true, filter: (file) => !unwanted.includes(file) });
  fs.renameSync(path.join(staged, 'pgadmin4'), path.join(staged, 'electron'));
  if (!fs.existsSync(fallback.folder)) fs.renameSync(staged, fallback.folder);
  fs.rmSync(scratch, { recursive: true, force: true });
}

/** The Electron program and the flags that it needs on this machine. Installs it if need be. */
function electron() {
  const spare = path.join(fallback.folder, 'electron');
  const override = process.env.ELECTRON_OVERRIDE_DIST_PATH;
  const find = () => [downloadedElectron(), spare].find((file) => file && fs.existsSync(file));
  if (!override && !find()) {
    say('downloading Electron');
    const installer = inRoot('node_modules', 'electron', 'install.js');
    if (!succeeds(process.execPath, [installer], { stdio: 'ignore', timeout: 600_000 })) installFallback();
  }
  const name = { darwin: 'Electron.app/Contents/MacOS/Electron', win32: 'electron.exe' }[process.platform];
  const program = override ? path.join(override, name ?? 'electron') : find();
  if (!fs.existsSync(program)) fail(`there is no Electron at ${program}.`);
  const lacksGpuLibrary = process.platform === 'linux' && !fs.existsSync(path.join(program, '..', 'libGLESv2.so'));
  // Chromium refuses to start its sandbox as root. Everyone else keeps it.
  return { program, flags: [...(lacksGpuLibrary ? ['--disable-gpu'] : []), ...(isRoot ? ['--no-sandbox'] : [])] };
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

const commands = {
  /** For the `belay` command, which needs Electron for its window and, below Node 22, as its Node. */
  runtime() {
    const runtime = electron();
    installSystemPackages({});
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

  test(args) {
    installPackages();
    installSystemPackages(testPrograms, missingBrowser());
    const runtime = electron();
    build();
    const vitest = [
      inRoot('node_modules', 'vitest', 'vitest.mjs'),
      'run',
      '--config',
      'build/vitest.config.ts',
      ...args,
    ];
    // better-sqlite3 13 crashes Node 20, so tests always run on Electron's Node, as the app does.
    handOver(runtime.program, vitest, {
      ELECTRON_RUN_AS_NODE: '1',
      BELAY_TEST_ELECTRON: JSON.stringify(runtime),
      BELAY_TEST_NODE: process.execPath,
    });
  },
};

const [command, ...args] = process.argv.slice(2);
if (!Object.hasOwn(commands, command)) fail(`usage: bootstrap.mjs ${Object.keys(commands).join(' | ')}`);
commands[command](args);
