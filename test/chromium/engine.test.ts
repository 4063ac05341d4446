import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { test as base, expect } from 'vitest';
import { scanMarkup } from '../../agent/browser/dom-nodes.ts';
import { launchChromium } from '../../agent/chromium/engine.ts';
import { findChrome } from '../../agent/chromium/find.ts';
import { Store } from '../../agent/store/store.ts';
import { siteFixture } from '../support/site.ts';

const work = { kind: 'named', name: 'Work' };
const cookie = {
  name: 'id',
  value: '1',
  domain: 'shop.localhost',
  path: '/',
  expires: -1,
  httpOnly: true,
  secure: false,
};

const test = base.extend({
  site: siteFixture,
  /** Each call gives a new engine on the same folder of profiles. */
  async start({}, use) {
    const profilesFolder = fs.mkdtempSync(path.join(os.tmpdir(), 'belay-profiles-'));
    const engines = [];
    await use((signIns) => {
      engines.push(launchChromium({ executable: findChrome(process.env.BELAY_CHROME), profilesFolder, signIns }));
      return engines.at(-1);
    });
    await Promise.all(engines.map((engine) => engine.close()));
    fs.rmSync(profilesFolder, { recursive: true, maxRetries: 3 });
  },
});

test('a named profile has one user at a time, and keeps its session cookies for the next', async ({ start }) => {
  const [first, second] = [start(), start()];
  await (await first.profile(work)).addCookies([cookie]);
  await expect(second.profile(work)).rejects.toThrow('"Work" is in use by another process');
  await first.close();
  expect(await (await second.profile(work)).cookies()).toMatchObject([cookie]);
});

test('an open profile follows the window, whose older or ended cookies spare a newer sign-in', async ({ start }) => {
  const home = fs.mkdtempSync(path.join(os.tmpdir(), 'belay-copies-'));
  const store = new Store(home);
  const engine = start(() => store.signIns);
  const named = (name, value) => ({ ...cookie, name, value });
  async function after(inWindow, hasRestarted = false) {
    store.signIns.keepCookies('named-work', inWindow, hasRestarted);
    return (await (await engine.profile(work)).cookies()).map(({ name, value }) => `${name}=${value}`).sort();
  }
  const [one, two, three] = ['a', 'b', 'c'].map((name) => named(name, 'old'));
  expect(await after([one, two, named('__Host-invalid', 'x')])).toEqual(['a=old', 'b=old']);
  await (await engine.profile(work)).addCookies([named('a', 'new'), named('b', 'new')]);
  expect(await after([one, two, three])).toEqual(['a=new', 'b=new', 'c=old']);
  expect(await after([one, three])).toEqual(['a=new', 'c=old']);
  expect(await after([], true)).toEqual(['a=new']);
  await engine.close();
  store.close();
  fs.rmSync(home, { recursive: true });
});

test('a partitioned cookie stays partitioned', async ({ start }) => {
  const profile = await start().profile({ kind: 'fresh', id: 'one' });
  const partition = { partitionKey: 'https://top.localhost', _crHasCrossSiteAncestor: true };
  const partitioned = { ...cookie, secure: true, sameSite: 'None', ...partition };
  await profile.addCookies([partitioned]);
  expect(await profile.cookies()).toEqual([partitioned]);
});

test('a tab without a driver has its dialogs dismissed, and keeps its size for the next', async ({ start, site }) => {
  const tab = await (await start().profile({ kind: 'fresh', id: 'one' })).openTab();
  const driver = { request: () => true, dialog: async () => 'person', ended() {} };
  const first = await tab.attach(driver);
  await first.devtools.send('Page.navigate', { url: site.page('<p>Shop') });
  const ask = `setInterval(() => confirm('Join?') || (location.hash = ++window.refusals), 50); window.refusals = 0`;
  await first.devtools.send('Runtime.evaluate', { expression: ask });
  await first.detach();
  const left = tab.url();
  await expect.poll(() => tab.url()).not.toBe(left);

  void (await tab.attach(driver)).detach();
  const { devtools } = await tab.attach(driver);
  const { result } = await devtools.send('Runtime.evaluate', { expression: `innerWidth + 'x' + innerHeight` });
  expect(result.value).toBe('1280x800');
});

test('a Chrome that leaves shadow roots out of markup is not taken to have none', async ({ start }) => {
  const tab = await (await start().profile({ kind: 'fresh', id: 'one' })).openTab();
  const { devtools } = await tab.attach({ request: () => true, ended() {} });
  await devtools.send('Runtime.evaluate', { expression: `document.body.attachShadow({ mode: 'closed' })` });
  const { root } = await devtools.send('DOM.getDocument');
  const older = { send: (method, { includeShadowDOM: _, ...rest }) => devtools.send(method, rest) };
  expect((await scanMarkup(devtools, root)).closedRoots).toBe(1);
  expect((await scanMarkup(older, root)).closedRoots).toBeUndefined();
});

test('a fresh profile that is discarded starts empty again', async ({ start }) => {
  const engine = start();
  const ref = { kind: 'fresh', id: 'one' };
  const profile = await engine.profile(ref);
  await profile.addCookies([cookie]);
  await profile.discard();
  expect(await (await engine.profile(ref)).cookies()).toEqual([]);
});

test('a fresh profile can be opened again the moment that its last tab has closed', async ({ start }) => {
  const engine = start();
  const ref = { kind: 'fresh', id: 'one' };
  for (const order of [0, 1, 0, 1]) {
    const profile = await engine.profile(ref);
    expect(await profile.cookies()).toEqual([]);
    const tab = await profile.openTab();
    await profile.addCookies([cookie]);
    const steps = [() => tab.close(), () => profile.discard()];
    for (const step of order ? steps.toReversed() : steps) await step();
  }
});

test("a dead process's temporary folder is removed, and a live one's is kept", async ({ start }) => {
  const owners = [spawnSync(process.execPath, ['--version']).pid, process.pid];
  const folders = owners.map((pid) => fs.mkdtempSync(path.join(os.tmpdir(), `belay-chromium-${pid}-`)));
  await start().profile({ kind: 'fresh', id: 'one' });
  expect(folders.map((folder) => fs.existsSync(folder))).toEqual([false, true]);
  fs.rmdirSync(folders[1]);
});

test('a page has no permissions, and loads nothing once its driver has left', async ({ start, site }) => {
  const tab = await (await start().profile({ kind: 'fresh', id: 'one' })).openTab();
  const { devtools, detach } = await tab.attach({ request: () => true, ended() {} });
  await devtools.send('Page.navigate', { url: site.page('<p>Shop') });
  const expression =
    'new Promise((done) => navigator.geolocation.getCurrentPosition(done, (error) => done(error.code)))';
  expect((await devtools.send('Runtime.evaluate', { expression, awaitPromise: true })).result.value).toBe(1);

  await devtools.send('Runtime.evaluate', {
    expression: `setInterval(() => fetch('/ping').catch(() => window.refused = true), 20)`,
  });
  await detach();
  await expect
    .poll(async () => {
      const again = await tab.attach({ request: () => true, ended() {} });
      const { result } = await again.devtools.send('Runtime.evaluate', { expression: 'window.refused' });
      await again.detach();
      return result.value;
    })
    .toBe(true);
});
