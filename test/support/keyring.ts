import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished } from 'vitest';

/** It starts no service by itself, so nothing outlives the test, and no prompt can open. */
const busConfig = (folder) => `<busconfig><type>session</type><listen>unix:path=${folder}/bus</listen>
  <policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>`;

/** A session bus in `folder`, with the variables that lead to it and a way to start GNOME Keyring on it. */
export async function startSessionBus(folder) {
  fs.writeFileSync(path.join(folder, 'bus.conf'), busConfig(folder));
  const bus = spawn('dbus-daemon', [`--config-file=${folder}/bus.conf`, '--print-address']);
  onTestFinished(() => bus.kill());
  const address = String(await once(bus.stdout, 'data')).trim();
  const env = { HOME: folder, XDG_STATE_HOME: path.join(folder, 'state'), DBUS_SESSION_BUS_ADDRESS: address };
  const options = { env: { PATH: process.env.PATH, ...env }, encoding: 'utf8' };
  const defaultKeyring = ['/org/freedesktop/secrets', 'org.freedesktop.Secret.Service.ReadAlias', 'string:default'];

  async function startKeyring(password?) {
    const flags = ['--foreground', '--components=secrets', ...(password ? ['--unlock'] : [])];
    const daemon = spawn('gnome-keyring-daemon', flags, options);
    onTestFinished(() => daemon.kill());
    daemon.stdin.end(password);
    const ask = ['--session', '--print-reply', '--dest=org.freedesktop.secrets', ...defaultKeyring];
    await expect.poll(() => spawnSync('dbus-send', ask, options).stdout).toContain('login');
    return () => daemon.kill() && once(daemon, 'exit');
  }
  return { env, startKeyring };
}
