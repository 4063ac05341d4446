import { EventEmitter } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { applyChange } from '../../agent/config/changes.ts';
import { readConfig } from '../../agent/config/environment.ts';
import { defaultUserSettings } from '../../agent/config/user-settings.ts';
import { configForCommand, narrowRun } from '../../agent/link/run-config.ts';
import { confinePassword } from '../../agent/opt-ins/credentials/password-confinement.ts';
import { channelName } from '../../agent/opt-ins/device-emulation/page-script.ts';
import { loadOptIns, optInsOf } from '../../agent/opt-ins/modules.ts';
import { decideRequest } from '../../agent/run/request-policy.ts';
import { Run } from '../../agent/run/run.ts';
import { Wire } from '../../agent/run/wire/wire.ts';
import { Store } from '../../agent/store/store.ts';
import { temporaryFolder } from '../support/belay.ts';
import { on } from './on.ts';

const bare = readConfig({});
const order = { kind: 'run', task: 'Shop' };
const origin = 'https://shop.example';

async function running(name, tab) {
  await loadOptIns([name]);
  const config = readConfig(on(name));
  const conversation = { config, browser: { tabs: [tab] }, guard: { personInControl: () => false } };
  const run = { conversation, state: { grants: [] }, notice() {} };
  return { conversation, member: optInsOf([name])[0].join(conversation), turnOff: () => narrowRun(run, config, bare) };
}

test('a password stays on its origin after Settings turns signing in off', async () => {
  await loadOptIns(['credentials']);
  const config = readConfig(on('credentials'));
  const store = new Store(temporaryFolder());
  onTestFinished(() => {
    store.close();
    fs.rmSync(path.dirname(store.database.file), { recursive: true });
  });
  const conversation = { config, store, state: {}, hooks: [], wire: new Wire(), profiles: { isPersonal: () => false } };
  const run = new Run(conversation, { run: 'run', state: { grants: [] } });
  conversation.run = run;
  vi.spyOn(run, 'noteBlocked').mockReturnValue();
  confinePassword(run, 'tide-pool-9-Lanterns', [origin], () => {});
  narrowRun(run, config, bare);
  const post = (url) => {
    const request = { kind: 'other', method: 'GET', url: `${url}?password=tide-pool-9-Lanterns` };
    return decideRequest(
      { request, tab: { port: { profile: { ref: { kind: 'fresh' } } }, url: () => url } },
      conversation,
    ).kind;
  };
  expect([post(`${origin}/login`), post('https://other.example/')]).toEqual(['send', 'refuse']);
});

test('a permission ends when Settings turns its capability off', async () => {
  const permit = vi.fn();
  const tab = { port: { profile: { ref: { kind: 'named', name: 'Work' }, permit } } };
  const { member, turnOff } = await running('human-gate-override', tab);
  const grant = () => member.set(tab, { origin, permission: 'camera', policy: 'allow' });
  await grant();
  turnOff();
  await grant().catch(() => {});
  expect(permit.mock.calls.map(([, { policy }]) => policy)).toEqual(['allow', 'ask']);
});

test('stealth’s script outlasts a run, and goes when Settings turns it off', async () => {
  const tab = {};
  const { member, turnOff } = await running('stealth', tab);
  const send = vi.fn(async () => ({ identifier: '7' }));
  await member.session({ tab, devtools: { send }, top: true, gone: new AbortController().signal });
  await member.end();
  expect(send).toHaveBeenCalledOnce();
  turnOff();
  await vi.waitFor(() => expect(send).toHaveBeenCalledTimes(2));
  expect(send).toHaveBeenLastCalledWith('Page.removeScriptToEvaluateOnNewDocument', { identifier: '7' });
});

test('no staged device is given while the person has the tab, or after Settings turns it off', async () => {
  const tab = { url: () => origin };
  const { conversation, member, turnOff } = await running('device-emulation', tab);
  const events = new EventEmitter();
  const send = vi.fn(async () => ({ result: {} }));
  const devtools = { send, on: (name, listener) => events.on(name, listener) };
  await member.session({ tab, devtools, top: true, gone: new AbortController().signal });
  events.emit('Runtime.executionContextCreated', { context: { id: 1, origin, auxData: { isDefault: true } } });
  const stage = () => member.add(tab, origin, { api: 'usb', name: 'Gadget' });
  const isGiven = () => {
    send.mockClear();
    const payload = JSON.stringify({ request: 1, api: 'usb', options: { filters: [] } });
    events.emit('Runtime.bindingCalled', { name: channelName, payload, executionContextId: 1 });
    return JSON.stringify(send.mock.calls).includes('Gadget');
  };
  await stage();
  expect(isGiven()).toBe(true);
  conversation.guard.personInControl = () => true;
  expect(isGiven()).toBe(false);
  conversation.guard.personInControl = () => false;
  turnOff();
  expect(JSON.stringify(send.mock.calls)).toContain('unplug');
  await stage();
  expect(isGiven()).toBe(false);
});

test('Settings refuses the operator’s daemon on Windows', () => {
  const platform = vi.spyOn(process, 'platform', 'get').mockReturnValue('win32');
  onTestFinished(() => platform.mockRestore());
  expect(() =>
    applyChange(bare, defaultUserSettings, { kind: 'capability', name: 'operator-channel', on: true }),
  ).toThrow('Windows');
});

test('a command that names an opt-in which the app lacks is refused', () => {
  expect(() => configForCommand(bare, on('eval'), order)).toThrow('started without eval');
  expect(configForCommand(bare, {}, order, { ...defaultUserSettings, optIns: ['eval'] }).capabilities).toEqual(
    bare.capabilities,
  );
});

test('a command’s key never goes to the app’s address', () => {
  const app = { BELAY_CAPTCHA_URL: 'https://app.example' };
  const own = { BELAY_CAPTCHA_URL: 'https://own.example', BELAY_CAPTCHA_KEY: 'own' };
  expect(configForCommand(readConfig(app), own, order).variables).toEqual(app);
  expect(configForCommand(bare, own, order).variables).toEqual(own);
});
