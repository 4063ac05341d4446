// What the comparison needs first: the peers, and a Chromium that reaches no other host.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { findChrome } from '../../../chromium/find.ts';
import { printDetail } from '../figure.ts';

export const peerVersions = { '@playwright/mcp': '0.0.86', 'chrome-devtools-mcp': '1.13.0', 'agent-browser': '0.41.2' };

/** Outside the project, so that no peer can become one of its dependencies, or find one of them. */
const folder = path.join(process.env.XDG_CACHE_HOME || path.join(os.homedir(), '.cache'), 'belay-bench-peers');

/** Installs the peers unless an earlier run has. Their install scripts, which download browsers, are not run. */
export function installPeers(): void {
  const specs = Object.entries(peerVersions).map(([name, version]) => `${name}@${version}`);
  const receipt = path.join(folder, `${specs.join(' ').replaceAll('/', '-')}.installed`);
  if (fs.existsSync(receipt)) return;
  printDetail(`Installing ${specs.join(', ')} into ${folder}`);
  fs.rmSync(folder, { recursive: true, force: true });
  fs.mkdirSync(folder, { recursive: true });
  const flags = ['--prefix', folder, '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'];
  const { status, stderr, error } = spawnSync('npm', ['install', ...flags, ...specs], { encoding: 'utf8' });
  if (status !== 0)
    throw new Error(`The peers could not be installed. Check npm and the network.\n${error?.message ?? stderr}`);
  fs.writeFileSync(receipt, '');
}

export const peerCommand = (name: string): string => path.join(folder, 'node_modules', '.bin', name);

const offlineFlags = (host: string): string[] => [
  `--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE ${host}`,
  '--no-proxy-server',
  '--disable-background-networking',
  '--disable-component-update',
  // Chromium refuses to start its sandbox as root.
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
];

const quoted = (word: string): string => `'${word.replaceAll("'", `'\\''`)}'`;

/** Writes a program that starts the machine's Chromium with no way to any host but `host`, and returns its path. */
export function offlineChromium(folder: string, host = '127.0.0.1'): string {
  if (process.platform === 'win32') throw new Error('The peers are measured on Linux and macOS only.');
  const file = path.join(folder, 'chromium');
  const program = quoted(findChrome(process.env.BELAY_CHROME));
  // Of two equal switches the later one counts.
  fs.writeFileSync(file, `#!/bin/sh\nexec ${program} "$@" ${offlineFlags(host).map(quoted).join(' ')}\n`, {
    mode: 0o755,
  });
  return file;
}
