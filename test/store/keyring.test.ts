// Against GNOME Keyring, on a session bus and in a folder of the test's own.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import { test as served } from '../cli/fixtures.ts';
import { launchApp } from '../support/app.ts';
import { displayFixture } from '../support/display.ts';
import { startSessionBus } from '../support/keyring.ts';
import { install } from './released/install.ts';

const test = served.extend({ display: displayFixture });

const hasKeyring = spawnSync('gnome-keyring-daemon', ['--version']).status === 0;

test.runIf(hasKeyring)('the key is in the keyring, and a locked one loses nothing', async ({ belay, display }) => {
  const { folder } = belay;
  const { env, startKeyring } = await startSessionBus(folder);
  const runs = () => belay.run(['runs', '--json'], { env });
  const refused = { status: 2, stderr: expect.stringMatching(/keyring, which is locked.*Nothing was lost/) };

  fs.mkdirSync(belay.home);
  install(2, belay.home);
  let stop = await startKeyring('made-up');
  const { events, stderr } = await runs();
  expect([events.length, stderr]).toEqual([6, '']);
  expect(fs.readdirSync(belay.home)).toEqual(['belay.db']);
  const before = fs.readFileSync(path.join(belay.home, 'belay.db'));

  await stop();
  expect(await runs()).toMatchObject(refused);
  stop = await startKeyring();
  expect(await runs()).toMatchObject(refused);
  expect(fs.readFileSync(path.join(belay.home, 'belay.db')).equals(before)).toBe(true);

  await stop();
  stop = await startKeyring('made-up');
  expect(await runs()).toMatchObject({ events });

  // The window and a command open the same store, also when they are not told the bus's address.
  const untold = { ...env, DBUS_SESSION_BUS_ADDRESS: undefined, XDG_RUNTIME_DIR: folder };
  expect(await belay.run(['runs', '--json'], { env: untold })).toMatchObject({ events });
  const app = await launchApp(display, { env: { ...untold, BELAY_HOME: belay.home } });
  const found = await app.call('chat.list', { query: 'total is $12' }).finally(() => app.close());
  expect(found).toMatchObject([{ title: 'Find the total' }]);
  expect(fs.existsSync(env.XDG_STATE_HOME)).toBe(false);
  await stop();
});
