// Adverts, sign-in and updates share one launch.
import fs from 'node:fs';
import path from 'node:path';
import { test as base, expect } from 'vitest';
import { announceDeb, nameFeed } from '../../build/dist/feed.ts';
import { advertRequests, advertRules, hosts, pageWithAdverts } from '../support/adverts.ts';
import { eventually, launchApp, root } from '../support/app.ts';
import { temporaryFolder } from '../support/belay.ts';
import { createCommand } from '../support/command.ts';
import { displayFixture } from '../support/display.ts';
import { modelFixture } from '../support/messages-server.ts';
import { withPanel } from '../support/panel.ts';
import { click, hang, read, say, script } from '../support/script.ts';
import { siteFixture } from '../support/site.ts';

/** The built app in a folder that names a feed, with stand-ins for the programs that would install an update. */
function stageApp(folder, feed) {
  for (const name of ['out', 'resources']) fs.symlinkSync(path.join(root, name), path.join(folder, name));
  fs.copyFileSync(path.join(root, 'package.json'), path.join(folder, 'package.json'));
  nameFeed(path.join(folder, 'dev-app-update.yml'), feed);
  const programs = { dpkg: `cat "$2" >> '${folder}/installed'`, gksudo: 'shift 2; eval "$@"' };
  for (const [name, code] of Object.entries(programs))
    fs.writeFileSync(path.join(folder, name), `#!/bin/sh\n${code}\n`, { mode: 0o700 });
}

const test = base.extend({
  display: [displayFixture, { scope: 'file' }],
  model: [modelFixture, { scope: 'file' }],
  site: siteFixture,
  /** Serves the filter lists and the updates. */
  feed: [siteFixture, { scope: 'file' }],
  app: [
    async ({ display, model, feed }, use) => {
      const folder = temporaryFolder();
      stageApp(folder, feed.url('/', 'updates.localhost'));
      const env = {
        ...model.env,
        BELAY_HOME: path.join(folder, 'home'),
        BELAY_FILTER_LISTS: feed.url('/list.txt', 'lists.localhost'),
        PATH: `${folder}:${process.env.PATH}`,
        XDG_CACHE_HOME: folder,
      };
      const app = withPanel(await launchApp(display, { env, folder, args: [advertRules] }));
      await use(Object.assign(app, { staged: folder }));
      await app.close();
      fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    },
    { scope: 'file' },
  ],
});

const shows = (app, text) => app.window.getByText(text).first().waitFor();
const switchNamed = (app, name) => app.window.getByRole('switch', { name });

async function openSettings(app, page) {
  await app.call('tabs.openSheet', { sheet: 'settings' });
  await app.button(page).press('Enter');
}

async function passesAxe(app, context) {
  for (const theme of ['dark', 'light']) {
    await app.electron.evaluate(({ nativeTheme }, theme) => (nativeTheme.themeSource = theme), theme);
    await app.window.waitForFunction((theme) => matchMedia(`(prefers-color-scheme: ${theme})`).matches, theme);
    expect(await app.faults(context), theme).toEqual([]);
  }
}

async function runTask(app, model, ...steps) {
  model.play(script(...steps, ({ lastResult }) => say(lastResult.text)));
  await app.call('command.run', { command: 'new-conversation' });
  const before = (await app.call('chat.list', { query: '' })).length;
  await app.send('Do it');
  await expect.poll(() => app.call('chat.list', { query: '' })).toHaveLength(before + 1);
  return app.ended();
}

test('adverts are blocked and counted, until the site’s switch or the setting is off', async ({ app, site }) => {
  const page = await app.visit(pageWithAdverts(site));
  await app.button('Adverts and trackers: 3 blocked').press('Enter');
  expect(advertRequests(site)).toEqual([]);
  expect(await page.innerText('body')).toContain('Comments loaded');
  await switchNamed(app, 'on news.localhost').waitFor();
  await passesAxe(app, '.blocking-popup');
  await switchNamed(app, 'on news.localhost').press('Space');
  await page.getByText('buy pills').waitFor();
  await app.window.keyboard.press('Escape');

  await app.visit(pageWithAdverts(site, 'other.localhost'));
  await app.button('Adverts and trackers: 3 blocked').waitFor();
  await (await app.visit(site.page('<p>Our company', { host: hosts.adverts }))).getByText('Our company').waitFor();

  await openSettings(app, 'Adverts');
  await shows(app, 'The lists in use are from');
  await passesAxe(app, '.settings');
  await app.button('Block again on news.localhost').press('Enter');
  await expect.poll(() => app.call('blocking.state')).toMatchObject({ exempt: [] });
  await switchNamed(app, 'Block adverts and trackers').press('Space');
  await (await app.visit(pageWithAdverts(site))).getByText('buy pills').waitFor();
  await app.call('blocking.change', { on: true });
});

test('in the agent’s tab they are counted too, and the person’s stay blocked afterwards', async ({
  app,
  site,
  model,
}) => {
  await app.showOnly(pageWithAdverts(site));
  const end = await runTask(app, model, click('More'), read());
  expect(end).toMatchObject({ answer: expect.stringContaining('Comments'), receipt: { changes: [], refused: [] } });
  await app.button('Adverts and trackers: 4 blocked').waitFor();
  await app.showOnly(pageWithAdverts(site));
  expect(advertRequests(site)).toEqual([]);
});

test('the lists are refreshed only with consent, and a bad download keeps the old ones', async ({
  app,
  site,
  feed,
}) => {
  const serve = (route) => feed.page(route, { host: 'lists.localhost', path: '/list.txt' });
  const list = (text) => (_request, response) => void response.end(`[Adblock Plus 2.0]\n${text}`);
  const many = Array.from({ length: 1000 }, (_, index) => `||advert${index}.example.com^\n`).join('');
  // The shipped lists are more than a week old, and each change of the settings asks whether a refresh is due.
  await app.call('blocking.change', { on: true });
  const { date, isRefreshing } = await app.call('blocking.lists');
  expect([isRefreshing, feed.requests]).toEqual([false, []]);
  const bad = {
    'not a filter list': '<h1>Sign in to the hotel’s network',
    'answered 503': (_request, response) => void response.writeHead(503).end(),
    'only 1 of': list('||one.example.com^'),
    'larger than': list('x'.repeat(21e6)),
    'could not be used': (_request, response) =>
      void response.writeHead(200, { 'content-length': 1e6 }).write(`[Adblock]\n${many}`, () => response.destroy()),
  };
  for (const [cause, route] of Object.entries(bad)) {
    serve(route);
    await app.call('blocking.refresh');
    expect(await app.call('blocking.lists')).toMatchObject({ date, problem: expect.stringContaining(cause) });
  }
  await app.showOnly(pageWithAdverts(site));
  expect(advertRequests(site)).toEqual([]);

  serve(list(`${many}||${hosts.unlisted}^`));
  await openSettings(app, 'Adverts');
  await switchNamed(app, 'Refresh the lists every week').press('Space');
  await expect.poll(async () => (await app.call('blocking.lists')).date).toBeGreaterThan(date);
  const text = await (await app.visit(pageWithAdverts(site))).innerText('body');
  expect([text.includes('pills'), text.includes('Comments')]).toEqual([true, false]);
});

test('pages, frames, workers and pop-ups all say that they are Chromium, with the same hints', async ({
  app,
  site,
}) => {
  const worker = (_request, response) =>
    void response.setHeader('content-type', 'text/javascript').end(`fetch('/from-worker/' + navigator.userAgent)`);
  const code = site.page(worker);
  const page = await app.visit(
    site.page(`<iframe src=/frame></iframe><img src=/picture><button onclick="window.open('/popup')">Open</button>
      <script>new Worker('${code}'); new SharedWorker('${code}'); navigator.serviceWorker.register('${code}')</script>`),
  );
  const to = (path) => site.requests.filter((request) => request.path.startsWith(path));
  await expect.poll(() => to('/from-worker')).toHaveLength(3);
  // A click that comes before the page is drawn is lost.
  await eventually(async () => to('/popup').length > 0 || void (await app.click(page.getByRole('button'))));
  const inWorkers = to('/from-worker').map(({ url }) => decodeURI(url.split('/from-worker/')[1]));
  const sent = site.requests.map(({ headers }) => headers['user-agent']);
  expect([...new Set([await page.evaluate('navigator.userAgent'), ...inWorkers, ...sent])]).toEqual([
    expect.stringMatching(
      /^Mozilla\/5\.0 \(.+\) AppleWebKit\/537\.36 \(KHTML, like Gecko\) Chrome\/\d+\.0\.0\.0 Safari\/537\.36$/,
    ),
  ]);
  // Chromium itself writes those of a picture.
  const hintsOf = ({ headers }) => ['', '-mobile', '-platform'].map((name) => headers[`sec-ch-ua${name}`]);
  for (const request of [site.requests[0], ...to('/frame'), ...to('/popup')])
    expect(hintsOf(request), request.path).toEqual(hintsOf(to('/picture')[0]));
  expect(to('/picture')[0].headers['sec-ch-ua']).toContain(`"Chromium";v="${sent[0].match(/Chrome\/(\d+)/)[1]}"`);
});

const signInPage = `<title>Sign in</title><form method=post action=/session><input name=user autocomplete="username webauthn">
  <input type=password name=password></form><button id=key>Use a passkey</button> <button id=add>Add a passkey</button>
  <button id=framed>Ask in a frame</button><p id=said></p><iframe hidden></iframe><script>
  const challenge = new Uint8Array(16);
  const tell = (asking) => asking.then(({ type }) => type, ({ name }) => name).then((text) => said.append(text + ' '));
  const publicKey = { challenge, rp: { name: 'Shop' }, user: { id: challenge, name: 'a', displayName: 'a' },
    pubKeyCredParams: [{ type: 'public-key', alg: -7 }], authenticatorSelection: { residentKey: 'required' } };
  key.onclick = () => tell(navigator.credentials.get({ publicKey: { challenge } }));
  add.onclick = () => tell(navigator.credentials.create({ publicKey }));
  framed.onclick = () => tell(frames[0].navigator.credentials.create({ publicKey }));
  tell(navigator.credentials.get({ mediation: 'conditional', publicKey: { challenge } }));</script>`;

test('with no security key a request fails at once, and the password form still works', async ({ app, site }) => {
  const page = await app.visit(site.page(signInPage));
  expect(await page.evaluate(() => PublicKeyCredential.isConditionalMediationAvailable())).toBe(false);
  await page.click('#key');
  await expect.poll(() => page.innerText('#said'), { timeout: 5000 }).toBe('NotAllowedError');
  await shows(app, 'Plug in a USB key');
  await passesAxe(app, '.page-bar');
  await app.button('Close').press('Enter');

  // The system now lists a key, which nobody touches.
  const unplug = await app.electron.evaluateHandle(() => {
    const files = process.getBuiltinModule('node:fs/promises');
    const { readdir, readFile } = files;
    const isDevice = (file) => String(file).startsWith('/sys/class/hidraw');
    files.readdir = async (folder, ...more) => (isDevice(folder) ? ['hidraw0'] : readdir(folder, ...more));
    files.readFile = async (file, ...more) =>
      isDevice(file) ? Buffer.from('06d0f10901', 'hex') : readFile(file, ...more);
    return () => void Object.assign(files, { readdir, readFile });
  });
  await page.click('#key');
  await shows(app, 'Touch your security key');
  expect(await page.innerText('#said')).toBe('NotAllowedError');
  await app.button('Cancel').press('Enter');
  await expect.poll(() => page.innerText('#said')).toBe('NotAllowedError NotAllowedError');
  await unplug.evaluate((restore) => restore());

  await page.fill('[name=password]', 'hunter2');
  await page.evaluate(() => document.forms[0].submit());
  await expect.poll(() => site.posts.map(({ body }) => body)).toEqual(['user=&password=hunter2']);
});

test('a security key answers the person, and is never asked for the agent', async ({ app, site, model }) => {
  const url = site.page(signInPage);
  await app.showOnly(url);
  const page = await app.page(url);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('WebAuthn.enable');
  const options = {
    protocol: 'ctap2',
    transport: 'usb',
    hasResidentKey: true,
    hasUserVerification: true,
    isUserVerified: true,
  };
  await devtools.send('WebAuthn.addVirtualAuthenticator', { options });
  for (const [button, said] of Object.entries({ '#add': 'public-key', '#key': 'public-key public-key' })) {
    await app.click(page.locator(button));
    await expect.poll(() => page.innerText('#said')).toBe(said);
  }
  await page.evaluate(() => said.replaceChildren());
  await runTask(app, model, click('Use a passkey'), click('Ask in a frame'));
  await expect.poll(() => page.innerText('#said')).toBe('NotAllowedError NotAllowedError');
  // The tab is still guarded when the person's click comes. Giving it back ends the virtual key too.
  await app.click(page.locator('#key'));
  await shows(app, 'Plug in a USB key');
});

test('an old build says so in the toolbar, in Settings and to the doctor', async ({ app }) => {
  const notice = app.button('This build is more than two months old');
  expect(await notice.count()).toBe(0);
  const ageClock = 'globalThis.now = Date.now; Date.now = () => now() + 62 * 86_400_000';
  await app.electron.evaluate(`${ageClock}; 0`);
  await app.call('updates.set', { on: false });
  await notice.press('Enter');
  await shows(app, 'likely to lack security fixes');
  await passesAxe(app, '.settings');
  await app.electron.evaluate('Date.now = now; 0');

  const belay = createCommand({ BELAY_CHROME: 'false' });
  const clock = path.join(belay.folder, 'clock.cjs');
  fs.writeFileSync(clock, ageClock);
  const { stdout } = await belay.run(['doctor'], { env: { NODE_OPTIONS: `--require ${clock}` } });
  await belay.close();
  expect(stdout).toMatch(/^build +note +This build is more than two months old/m);
});

test.runIf(process.platform === 'linux')(
  'an update is fetched only with consent, checked, and installed on quit but never during a run',
  async ({ app, feed, model, site }) => {
    const [deb, installed] = ['belay_9.0.0.deb', 'installed'].map((name) => path.join(app.staged, name));
    const serve = (file, body = fs.readFileSync(file)) =>
      feed.page((_request, response) => void response.end(body), {
        host: 'updates.localhost',
        path: `/${path.basename(file)}`,
      });
    fs.writeFileSync(deb, 'version 9');
    serve(announceDeb(deb, '9.0.0'));
    serve(deb, 'tampered');
    await app.call('updates.check');
    expect(feed.requestsTo('updates.localhost')).toEqual([]);

    await openSettings(app, 'Updates');
    await switchNamed(app, 'Keep Belay up to date').press('Space');
    await shows(app, /nothing was changed: sha512 checksum mismatch/);
    serve(deb);
    await app.button('Check now').press('Enter');
    await app.button('An update is ready').waitFor();
    expect(feed.requestsTo('updates.localhost')[0].headers['x-user-staging-id']).toBe('none');

    // A headless run is in another process, which quitting would not park.
    model.play(script(hang()));
    const belay = createCommand({ ...model.env, BELAY_HOME: app.home });
    const running = belay.start(['run', 'Wait', '--headless', '--json', '--url', site.url()]);
    await running.event('start');
    await app.button('Restart to update').press('Enter');
    await shows(app, 'A task is running');
    await passesAxe(app, '.settings');
    await app.restart();
    expect(fs.existsSync(installed)).toBe(false);
    await belay.close();

    await app.call('updates.check');
    await app.close();
    expect(fs.readFileSync(installed, 'utf8')).toBe('version 9');
  },
);
