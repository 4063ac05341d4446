// The launcher imports this on Node 20.
import { type ChildProcess, spawnSync } from 'node:child_process';
import path from 'node:path';

export const root = path.resolve(import.meta.dirname, '../..');

/** The Electron program and the flags that it needs here. If it cannot be installed, the process ends. */
export function findElectron(): { program: string; flags: string[] } {
  const { status, stdout } = spawnSync(process.execPath, [path.join(root, 'build', 'bootstrap.mjs'), 'runtime'], {
    env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
    stdio: ['ignore', 'pipe', 'inherit'],
    encoding: 'utf8',
  });
  // It has already said what is wrong.
  if (status !== 0) process.exit(2);
  return JSON.parse(stdout);
}

/** Passes signals on to `child`, and ends this process in the way that it ends. */
export function standInFor(child: ChildProcess): void {
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(signal, () => child.kill(signal));
  child.once('error', (error) => {
    console.error(`belay: Electron did not start (${error.message}). Run \`npm ci\` in ${root} and try again.`);
    process.exit(2);
  });
  child.once('exit', (status, signal) => {
    if (signal) process.removeAllListeners(signal).kill(process.pid, signal);
    process.exit(status ?? 1);
  });
}
