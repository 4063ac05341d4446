import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { databasePlace } from '../../agent/chromium/window-sign-ins.ts';
import { eventually } from '../support/app.ts';
import { createCommand } from '../support/command.ts';
import { inDatabase } from '../support/indexed-db.ts';
import { test } from '../support/panel.ts';
import { call, read, say, script } from '../support/script.ts';
import { inStore } from '../support/strip.ts';

test('a headless run is signed in and out with the window', async ({ open, site, model }) => {
  const app = await open();
  const belay = createCommand({ ...model.env, BELAY_HOME: app.home, DISPLAY: '', WAYLAND_DISPLAY: '' });
  onTestFinished(belay.close);
  const inCopies = (use) => inStore(app, ({ signIns }) => use(signIns));
  const setting = (cookies, code = '') =>
    site.page((_, response) => {
      response.setHeader('set-cookie', cookies);
      return `<title>Done</title><script>${code}</script>`;
    });
  const copy = () =>
    JSON.stringify(inCopies((copies) => [copies.cookies('named-work'), copies.storage('named-work', origin)]));
  const { origin } = new URL(site.url());
  /** What the shop gets from a headless run, which then loads a page that may sign in anew. */
  async function headless(cookies = [], code = '') {
    const address = setting(
      cookies,
      `document.write('<script src="/token/' + localStorage.token + '"><\\/script>'); ${code}`,
    );
    site.requests.length = 0;
    model.play(script(say('Seen.')));
    expect((await belay.run(['run', 'Look', '--headless', '--url', address, '--profile', 'Work'])).status).toBe(0);
    const [page, token] = site.requests;
    expect(page.url).toBe(address);
    return [...(page.headers.cookie?.split('; ').sort() ?? []), token.path];
  }

  const cookies = [
    'session=ada-session; HttpOnly',
    'lasting=ada-lasting; Max-Age=9999',
    'part=ada-part; Secure; Path=/; SameSite=None; Partitioned; Max-Age=9999',
  ];
  await app.visit(setting(cookies, `localStorage.token = 'ada'`), 'Work');
  await eventually(() => /ada-part.*"ada"/.test(copy()));
  expect(copy()).toContain('"partitionKey":"http://shop.localhost"');
  const all = ['lasting=ada-lasting', 'part=ada-part', 'session=ada-session', '/token/ada'];
  const renewed = ['lasting=newer; Max-Age=9999', cookies[2].replace('ada-part', 'ada-part2')];
  expect(await headless(renewed, `localStorage.token = 'newer'`)).toEqual(all);
  const files = fs
    .readdirSync(app.home, { recursive: true })
    .filter((name) => /^(belay\.db|chromium.*ookies)/.test(name));
  expect(files.length).toBeGreaterThan(2);
  for (const name of files) expect(fs.readFileSync(path.join(app.home, name)).includes('ada-session')).toBe(false);

  await app.visit(site.page('<title>Renewed</title>'), 'Work');
  await eventually(() => copy().includes('newer') && copy().includes('ada-part2'));
  await app.visit(site.page('<title>Who</title>'), 'Work');
  expect(site.requests.at(-1).headers.cookie).toContain('lasting=newer');

  // The window's other changes leave the newer sign-in alone.
  await app.visit(setting(['session=; Max-Age=0'], `localStorage.theme = 'dark'`), 'Work');
  await eventually(() => copy().includes('dark') && !copy().includes('ada-session'));
  expect(await headless()).toEqual(['lasting=newer', 'part=ada-part2', '/token/newer']);

  // A sign-out that leaves the site at once.
  const elsewhere = site.page('<title>Bye</title>', { host: 'sign-on.localhost' });
  const signOut = setting(['lasting=; Max-Age=0'], `localStorage.clear(); location = '${elsewhere}'`);
  await app.call('tabs.open', { address: signOut, profile: 'Work' });
  await eventually(() => site.requestsTo('sign-on.localhost').length > 0);
  await eventually(() => !copy().includes('dark') && !copy().includes('lasting'));
  expect(await headless()).toEqual(['part=ada-part2', '/token/undefined']);

  // A sign-in just before quitting.
  const page = await app.visit(setting(['session=grace']), 'Work');
  await page.evaluate(() => localStorage.setItem('token', 'grace'));
  await app.electron.close();
  expect(await headless()).toEqual(['part=ada-part2', 'session=grace', '/token/grace']);

  // As an earlier release leaves it.
  inCopies((copies) => copies.forgetProfile('named-work'));
  await app.restart();
  await eventually(() => copy().includes('ada-part'));
  await app.call('profiles.removeSite', { profile: 'Work', site: 'shop.localhost' });
  expect(copy()).toBe('[[],[]]');
});

test('a sign-in that lies in IndexedDB is carried, and so is its end', async ({ open, site, model }) => {
  const app = await open();
  const belay = createCommand({ ...model.env, BELAY_HOME: app.home, DISPLAY: '', WAYLAND_DISPLAY: '' });
  onTestFinished(belay.close);
  const url = site.page(`<title>Who</title><script>${inDatabase}
    inDatabase((store) => store.get('token')).then((token) => document.body.append('Token: ' + token))</script><body>`);
  const page = await app.visit(url, 'Work');
  const copy = () => inStore(app, ({ signIns }) => signIns.storage('named-work', databasePlace(new URL(url).origin)));
  const elsewhere = site.page('<title>Bye</title>', { host: 'sign-on.localhost' });
  await page.evaluate(`Promise.all([
    inDatabase((store) => store.put('x'.repeat(400_000), 1), 'drafts'),
    inDatabase((store) => store.put(new ImageData(1, 1), 1), 'uncopyable')]).then(() => document.body.click())`);
  await expect.poll(() => copy().map(([name]) => name), { timeout: 30_000 }).toContain('drafts');
  for (const [token, next] of [
    ['ada', 'document.body.click()'],
    ['nobody', `location = '${elsewhere}'`],
  ]) {
    await page.evaluate(`void inDatabase((store) => store.put('${token}', 'token')).then(() => { ${next} })`);
    await eventually(() => copy().join().includes(token));
    model.play(script(call('wait', { text: 'Token:' }), read(), ({ lastResult }) => say(lastResult.text)));
    const { stdout, stderr } = await belay.run(['run', 'Look', '--headless', '--url', url, '--profile', 'Work']);
    expect(stdout).toContain(`Token: ${token}`);
    expect(stdout + stderr).toContain('could not be carried over');
  }
  await app.call('profiles.removeSite', { profile: 'Work', site: 'shop.localhost' });
  expect(copy()).toEqual([]);
});
