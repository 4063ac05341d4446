// Moving in from profiles that Debian's Firefox and Chromium have made, while those browsers run.
import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { Store } from '../../agent/store/store.ts';
import { fingerprint, firefoxProfile, manyVisits, scratchFolder } from '../import/profiles.ts';
import { eventually } from '../support/app.ts';
import { createCommand } from '../support/command.ts';
import { startSessionBus } from '../support/keyring.ts';
import { test } from '../support/panel.ts';
import { read, say, script } from '../support/script.ts';
import { startGitea } from './apps/gitea.ts';
import { password } from './apps/rig.ts';
import { startChromium, startFirefox } from './import/browsers.ts';

const livingIn = (home) => ({ HOME: home, XDG_CONFIG_HOME: '' });

test('a newcomer imports Firefox, and asks about a private issue without typing a password', async ({
  open,
  model,
}) => {
  const gitea = await startGitea();
  onTestFinished(gitea.stop);
  const api = `${gitea.url.replace('gitea.localhost', '127.0.0.1')}/api/v1`;
  const headers = { authorization: `Basic ${btoa(`alice:${password}`)}`, 'content-type': 'application/json' };
  const post = (to, json) => fetch(api + to, { method: 'POST', headers, body: JSON.stringify(json) });
  await post('/user/repos', { name: 'plans', private: true });
  await post('/repos/alice/plans/issues', { title: 'Greenhouse', body: 'It opens on the ninth of May.' });
  const issue = `${gitea.url}/alice/plans/issues/1`;
  const person = scratchFolder();
  startFirefox(person, gitea.signInUrl);
  // Gitea's sign-in is a session cookie, which Firefox saves with its tabs.
  await eventually(
    () => fs.globSync('{.config/mozilla,.mozilla}/firefox/*/*/recovery.jsonlz4', { cwd: person }).length,
  );

  const app = await open(issue, { ANTHROPIC_BASE_URL: model.url, ...livingIn(person) });
  expect(await (await app.page(issue)).content()).not.toContain('ninth of May');
  await app.button('Import from another browser').click();
  const site = app.window.getByRole('checkbox', { name: 'gitea.localhost' });
  await eventually(async () => (await site.count()) || app.button('Look again').click());
  await site.check();
  await app.button('Import now').click();
  await app.window.getByText('Brought your sign-ins for gitea.localhost.').waitFor();

  model.play(script(read(), ({ lastResult }) => say(/opens on [\w ]+/.exec(lastResult.text)?.[0] ?? lastResult.text)));
  await app.window.getByLabel('API key').fill(model.key);
  await app.button('Connect').click();
  await app.showOnly();
  await app.visit(issue);
  await app.send('When does the greenhouse open?');
  expect(await app.ended()).toMatchObject({ status: 'done', answer: 'opens on the ninth of May' });
  expect(gitea.requests.filter(({ path }) => path.startsWith('/user/login'))).toEqual([]);
});

const cookies = [
  'session=1; HttpOnly',
  'lasting=a%20b=="; Max-Age=99999; SameSite=Strict',
  'shared=3; Domain=shop.localhost; Max-Age=99999',
  'part=4; Secure; Path=/; SameSite=None; Partitioned; Max-Age=99999',
  '__Host-id=5; Secure; Path=/; Max-Age=99999',
  'accent=caf\u00e9; Max-Age=99999',
];

async function browseInChromium(home, url, keyring?) {
  const context = await startChromium(home, keyring);
  const page = await context.newPage();
  await page.goto('chrome://bookmarks');
  await page.evaluate(() =>
    chrome.bookmarks.create({ parentId: '1', title: 'Get Help', url: 'http://help.localhost/' }),
  );
  await page.goto(url);
  return () => context.close();
}

test.for([
  ['firefox', 'plain', (home, url) => startFirefox(home, url)],
  ['chromium', 'v10', browseInChromium],
  ['chromium', 'v11', browseInChromium],
])(
  'from a running %s with %s cookies, the named site gets what it got there',
  async ([browser, scheme, browse], { open, site, model }) => {
    const person = scratchFolder();
    const bus = scheme === 'v11' ? await startSessionBus(person) : undefined;
    await bus?.startKeyring('made-up');
    const keyring = bus?.env;
    const setting = (host, next) =>
      site.page(
        (_, response) => {
          response.setHeader('set-cookie', cookies);
          return `<title>Welcome</title><script>onload = () => setTimeout(() => location = '${next}', 500)</script>`;
        },
        { host },
      );
    const account = site.page('<title>Your account</title>');
    const stop = await browse(person, setting('bank.localhost', setting('shop.localhost', account)), keyring);
    const sent = (url) =>
      site.requests
        .findLast((request) => request.url === url)
        ?.headers.cookie?.split('; ')
        .sort();
    const theirs = await eventually(() => sent(account));
    expect(theirs).toHaveLength(cookies.length);

    const belay = createCommand({ ...model.env, ...livingIn(person), ...keyring });
    const args = ['import', browser, '--sites', 'shop.localhost', '--profile', 'Work', '--headless', '--json'];
    const imported = async () => (await belay.run(args)).end;
    // Each browser saves in its own time.
    await expect
      .poll(imported, { interval: 3000, timeout: 90_000 })
      .toMatchObject({ signIns: [{ cookies: cookies.length }] });
    const store = keyring ? undefined : new Store(belay.home);
    if (store) {
      expect(store.history.list('named-work', 'account', 9)).toMatchObject([{ url: account, title: 'Your account' }]);
      expect(store.bookmarks.find('Get Help', 9)).toHaveLength(1);
      store.close();
    }

    for (const engine of ['headless', 'window']) {
      if (engine === 'window') {
        const app = await open(undefined, { ...model.env, ...keyring, BELAY_HOME: belay.home });
        onTestFinished(belay.close);
        await app.call('tabs.state');
      }
      for (const [host, wanted] of [
        ['shop.localhost', theirs],
        ['eu.shop.localhost', ['shared=3']],
        ['bank.localhost', undefined],
      ]) {
        const url = site.page('<title>Who</title>', { host });
        model.play(script(say('Seen.')));
        const flags = engine === 'headless' ? ['--headless'] : [];
        expect((await belay.run(['run', 'Look', '--url', url, '--profile', 'Work', ...flags])).status).toBe(0);
        expect(sent(url), `${host}, ${engine}`).toEqual(wanted);
      }
    }

    await stop();
    const profiles = path.join(person, '.config');
    const before = fingerprint(profiles);
    expect(await imported()).toMatchObject({ bookmarks: { added: 0 }, visits: { added: 0 } });
    expect(fingerprint(profiles)).toEqual(before);
    if (scheme !== 'v11') return;
    expect(fs.readFileSync(path.join(profiles, 'chromium/Default/Cookies')).includes('v11')).toBe(true);
  },
);

test.for([10_000, 100_000])(
  '%i visits come in, and a long import shows progress while the window goes on working',
  async (count, { open, site }) => {
    const [visits, isLarge] = [`${count.toLocaleString('en')} visits`, count > 10_000];
    const person = scratchFolder();
    firefoxProfile(path.join(person, '.mozilla/firefox/a.default'), { visits: manyVisits(count) });
    const app = await open(undefined, livingIn(person));
    await app.button('Import from another browser').click();
    await app.window.getByText('No site has cookies there.').waitFor();
    const started = performance.now();
    await app.button('Import now').click();
    // The small import may end before it has any progress to show.
    if (isLarge) await app.window.getByText(new RegExp(`\\d of ${visits}`)).waitFor();
    // Each of these writes to the store, as the import does.
    const waits = [];
    while (!(await app.window.getByText(`Imported 0 bookmarks and ${visits}`).count())) {
      const asked = performance.now();
      await app.call('bookmarks.add', { parent: 2, title: 'Meanwhile', url: site.url() });
      waits.push(performance.now() - asked);
      await app.window.waitForTimeout(100);
    }
    const [seconds, longest] = [(performance.now() - started) / 1000, Math.max(0, ...waits)];
    console.log(
      `${visits}: ${seconds.toFixed(1)} s; the longest of ${waits.length} writes in the window took ${longest.toFixed()} ms`,
    );
    expect(
      (await app.call('history.list', { profile: 'Personal', query: `article ${count - 1} ` })).visits,
    ).toHaveLength(1);
    if (isLarge) expect(waits.length).toBeGreaterThan(0);
  },
);
