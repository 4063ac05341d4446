import { spawn } from 'node:child_process';
import { once } from 'node:events';

/**
 * A display of the test file's own, with a window manager, so that real key presses reach one app and never the
 * desktop of whoever runs the tests. Other platforms use the desktop.
 */
export async function displayFixture({}, use) {
  const { ELECTRON_RUN_AS_NODE, WAYLAND_DISPLAY, ...inherited } = process.env;
  if (process.platform !== 'linux') return use({ env: inherited });
  const options = ['-displayfd', '1', '-screen', '0', '1440x900x24', '-nolisten', 'tcp', '-noreset'];
  const server = spawn('Xvfb', options, { stdio: ['ignore', 'pipe', 'ignore'] });
  const [number] = await once(server.stdout, 'data');
  const env = { ...inherited, DISPLAY: `:${String(number).trim()}`, XDG_SESSION_TYPE: 'x11' };
  const manager = spawn('openbox', ['--startup', 'echo ready'], { env, stdio: ['ignore', 'pipe', 'ignore'] });
  await once(manager.stdout, 'data');
  await use({ env });
  manager.kill();
  server.kill();
}

/** The Electron that `npm test` found or installed: `{ program, flags }`. */
export const electronRuntime = () => JSON.parse(process.env.BELAY_TEST_ELECTRON);
