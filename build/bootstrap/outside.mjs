// The real MCP clients, model servers and web apps that `npm run test:outside` runs Belay against.
import fs from 'node:fs';
import path from 'node:path';
import { cache, fail, isRoot, onPath, say, succeeds } from './common.mjs';
import { installWithoutServices } from './system.mjs';

const clients = ['@anthropic-ai/claude-code@2.1.358', '@openai/codex@0.177.4'];
/** Each gets a folder of its own, or Ollama would load llama.cpp's build of a library that both have. */
const servers = { 'llama.cpp': '9222=cpu*', ollama: '0.24.0=cpu*', gitea: '1.25.5', jupyterlab: '4.6.4' };
const debianPackages = [
  ...['git', 'php-cli', 'php-mysql', 'php-xml', 'mariadb-server-core', 'mariadb-client'],
  ...['wordpress', 'wordpress-theme-twentytwentyone', 'roundcube-core', 'roundcube-sqlite3', 'dovecot-imapd'],
  // Profiles to import, and the keyring that holds Chromium's key.
  ...['firefox-esr', 'gnome-keyring', 'libsecret-tools', 'dbus-daemon'],
  // Unused, but WordPress's package insists on a web server, and would otherwise bring Apache.
  ...['micro-httpd', 'php-cgi'],
];

/** Outside the project, so that none of them becomes a dependency. Does nothing if these versions are there. */
function install(name, specs, installInto) {
  const folder = path.join(cache, 'outside', name);
  const receipt = path.join(folder, 'installed.txt');
  if (fs.existsSync(receipt) && fs.readFileSync(receipt, 'utf8') === specs.join()) return folder;
  say(`installing ${specs.join(', ')}`);
  fs.rmSync(folder, { recursive: true, force: true });
  if (!installInto(folder)) fail(`${specs.join(', ')} could not be installed. The reason is above.`);
  fs.writeFileSync(receipt, specs.join());
  return folder;
}

/** Returns a value for PATH that has `claude`, `codex`, `llama-server`, `ollama`, `gitea` and `jupyter-lab`. */
export function installOutsidePrograms() {
  if (process.platform !== 'linux' || !onPath('micromamba')) fail('these tests need Linux and `micromamba`.');
  installWithoutServices(debianPackages);
  const npm = install('npm', clients, (folder) =>
    // Claude Code's install script links its program into place.
    succeeds('npm', ['install', '--prefix', folder, '--ignore-scripts=false', '--loglevel=error', ...clients]),
  );
  const serverFolders = Object.entries(servers).map(([name, version]) => {
    const spec = `${name}=${version}`;
    const create = (folder) => succeeds('micromamba', ['create', '-q', '-y', '-p', folder, '-c', 'conda-forge', spec]);
    return path.join(install(name, [spec], create), 'bin');
  });
  return [path.join(npm, 'node_modules', '.bin'), process.env.PATH, ...serverFolders].join(path.delimiter);
}

/** Put before a command, this runs it in a network of its own, which has loopback and nothing else. */
export const loopbackOnly = [
  'unshare',
  ...(isRoot ? [] : ['--map-root-user']),
  '--net',
  ...['sh', '-c', 'PATH="$PATH:/usr/sbin" ip link set lo up && exec "$@"', 'sh'],
];
