import { expect } from 'vitest';
import { test } from '../library/app.ts';
import { sealedTraces } from '../library/store.ts';
import { navigate, say, script } from '../support/script.ts';
import { inStore, stored } from '../support/strip.ts';

const icon = 'data:image/gif;base64,R0lGODlhAQABAIAAAE9b1QAAACwAAAAAAQABAAACAkQBADs=';

test('visits are kept in their profile with their titles, without failures or passwords', async ({ app, site }) => {
  const [titled, bare] = [site.page('<title>Mugs</title>'), site.page('No title')];
  const signed = (url) => url.replace('//', '//me:hunter2@');
  for (const url of [titled, bare]) {
    await app.go(signed(url), expect.stringContaining(new URL(url).pathname));
  }
  await app.go(site.page((_request, response) => void response.writeHead(404).end('Gone')));
  await app.go(site.page((_request, response) => void response.destroy()));
  await app.call('tabs.open', { address: site.page('<title>Payroll</title>'), profile: 'Work' });
  await expect.poll(() => app.visits('Work')).toMatchObject([{ title: 'Payroll' }]);
  expect(await app.visits()).toMatchObject([
    { url: bare, title: '' },
    { url: titled, title: 'Mugs' },
  ]);
  expect(
    JSON.stringify(
      inStore(app, ({ database }) =>
        database.all('SELECT unseal_text(url), unseal_text(title), unseal_text(words) FROM pages, page_words'),
      ),
    ),
  ).not.toContain('hunter2');
  await app.call('history.clear', { profile: 'Work', since: 0 });
});

test("neither the agent's pages nor a temporary profile's are history", async ({ app, site, model }) => {
  const [start, next] = [site.page('<title>Start</title>'), site.page('<title>Next</title>')];
  await app.go(start);
  model.play(script(navigate(next), say('Been there.')));
  await app.role('textbox', 'Message').fill('Go on');
  await app.role('textbox', 'Message').press('Enter');
  await app.window.getByText('Been there.').waitFor();
  await app.arrived(next);

  await app.role('button', 'New conversation').click();
  await app.call('tabs.open');
  model.play(script(navigate(start), say('Been there too.')));
  await app.role('textbox', 'Message').fill(`Open ${start}`);
  await app.role('textbox', 'Message').press('Enter');
  await app.window.getByText('Been there too.').waitFor();
  const temporary = async () => (await app.call('tabs.state')).tabs.find(({ profile }) => profile.kind === 'fresh');
  await app.call('tabs.activate', { tab: (await temporary()).id });
  await app.go(next);
  expect(await temporary()).toMatchObject({ url: next, guarded: false });
  expect(inStore(app, ({ database }) => database.all('SELECT unseal_text(url) AS url FROM pages'))).toEqual([
    { url: start },
  ]);
});

test('no redirect, frame, pop-up or pushState makes a site familiar', async ({ app, site }) => {
  const at = (host, route) => site.page(route, { host: `${host}.localhost` });
  const spam = 'for (let n = 0; n < 20; n++) history.pushState(0, "", "/" + n); document.title = "Done"';
  const opened = at('opened', 'Hi');
  const link = `<a target=_blank href="${opened}">Open</a>`;
  const last = at('pushed', `${link}<iframe src="${at('framed', 'Hi')}" onload='${spam}'></iframe>`);
  const scripted = at('redirected', `<script>location = "${last}"</script>`);
  await app.go(at('acme', 'Home'));
  const bounce = at('bounce', (_request, response) => void response.writeHead(302, { location: scripted }).end());
  await app.go(bounce, new URL('/19', last).href);
  await app.click((await app.page(new URL(last).origin)).getByRole('link'));
  await expect
    .poll(async () => (await app.visits()).map(({ url }) => url).slice(0, -1))
    .toEqual([opened, last, scripted]);
  expect(inStore(app, ({ history }) => history.familiarSites())).toEqual(['acme.localhost']);
});

test('a link opened for the person does not make its site familiar, and their own address does', async ({
  app,
  site,
}) => {
  const [linked, typed] = ['linked', 'typed'].map((host) => site.page('Hi', { host: `${host}.localhost` }));
  await app.call('tabs.open', { address: linked });
  await app.call('tabs.open', { address: typed, isChosen: true });
  await expect.poll(() => app.visits()).toHaveLength(2);
  expect(inStore(app, ({ history }) => history.familiarSites())).toEqual(['typed.localhost']);
});

test('history follows a renamed profile, and not its old name', async ({ app, site }) => {
  const url = site.page('<title>Notes</title>');
  await app.call('tabs.open', { address: url, profile: 'Club' });
  await expect.poll(() => app.visits('Club')).toHaveLength(1);
  await app.call('profiles.rename', { profile: 'Club', name: 'Choir' });
  await app.call('profiles.create', { name: 'Club' });
  expect(await app.visits('Club')).toEqual([]);
  await app.call('history.clear', { profile: 'Club', since: 0 });
  expect(await app.visits('Choir')).toMatchObject([{ url }]);
  await app.call('library.open', { url, profile: 'Choir', newTab: true });
  await app.arrived(url);
  expect((await app.activeTab()).profile).toMatchObject({ key: 'named-club' });
  await app.call('history.clear', { profile: 'Choir', since: 0 });
});

test('a removed site leaves the way back, the stored tabs and the closed ones', async ({ app, site }) => {
  const [secret, plain] = ['clinic', 'weather'].map((host) => site.page('Hi', { host: `${host}.localhost` }));
  await app.go(secret);
  await app.go(plain);
  await app.call('tabs.open', { address: secret });
  await app.arrived(secret);
  await app.call('tabs.close', { tab: (await app.activeTab()).id });
  await app.arrived(plain);
  await expect.poll(() => stored(app, 'open-tabs')).toContain(secret);
  await app.call('history.removeSite', { profile: 'Personal', site: 'clinic.localhost' });
  expect(stored(app, 'open-tabs')).not.toContain('clinic.localhost');
  expect(inStore(app, (store) => sealedTraces(store, [secret, 'clinic.localhost']))).toEqual([]);
  await app.call('command.run', { command: 'reopen-tab' });
  expect((await app.call('tabs.state')).tabs.map(({ url }) => url)).not.toContain(secret);
});

test('a page that changes its address after a click is a visit', async ({ app, site }) => {
  const url = site.page(`<button onclick="history.pushState(0, '', '/inbox'); document.title = 'Inbox'">Go</button>`);
  await app.go(url);
  await app.click((await app.page(url)).getByRole('button'));
  await expect.poll(() => app.visits()).toMatchObject([{ url: site.url('/inbox'), title: 'Inbox' }, { url }]);
});

test('the sheet searches, pages, and erases an entry, a site and a time range', async ({ app }) => {
  inStore(app, ({ history }) => {
    const add = (url, title, at) => {
      history.add('named-personal', url, 'followed', at);
      history.describe('named-personal', { url, title, icon });
    };
    add('https://old.example/', 'Long ago', new Date(2020, 0, 15, 12).getTime());
    for (let n = 0; n < 100; n++) add(`https://news.example/${n}`, `Story ${n}`, Date.now());
    for (const name of ['Gift', 'Surprise']) add(`https://shop.example/${name}`, `${name} idea`, Date.now());
  });
  await app.call('tabs.openSheet', { sheet: 'history' });
  const titles = () => app.window.locator('.library-row bdi').allInnerTexts();
  await app.window.locator('button:text-is("Older")').click();
  await expect.poll(titles).toEqual(['Story 1', 'Story 0', 'Long ago']);
  expect(await app.window.locator('.own-page h2').last().innerText()).toMatch(/January.*2020/);
  expect(await app.faults()).toEqual([]);
  await app.role('button', 'Options for Story 0').click();
  await app.role('menuitem', 'Remove all of news.example').click();
  await app.role('searchbox', 'Search history').fill('IDEA');
  await expect.poll(titles).toEqual(['Surprise idea', 'Gift idea']);
  await app.role('button', 'Options for Gift idea').click();
  await app.role('menuitem', 'Remove from history').click();
  await expect.poll(titles).toEqual(['Surprise idea']);
  await app.role('button', 'Clear history…').click();
  await app.role('button', 'Clear').click();
  await app.window.getByText('No page matches').waitFor();
  expect(await app.visits()).toMatchObject([{ title: 'Long ago' }]);
  expect(inStore(app, (store) => sealedTraces(store, ['Surprise idea', 'Gift idea', 'news.example']))).toEqual([]);
});

test('a new tab offers the most visited sites, and fetches nothing for them', async ({ app, site }) => {
  await app.go(site.page('Once', { host: 'rare.localhost' }));
  for (const _ of [1, 2]) await app.go(site.page(`<link rel=icon href="${icon}">`, { host: 'often.localhost' }));
  await expect.poll(async () => (await app.visits())[0].icon).toBe(icon);
  site.requests.length = 0;
  await app.call('tabs.open');
  const tiles = app.role('list', 'Most visited').getByRole('button');
  await expect
    .poll(() => tiles.allInnerTexts())
    .toEqual([`often.localhost:${site.port}`, `rare.localhost:${site.port}`]);
  expect(await tiles.first().locator('img').getAttribute('src')).toBe(icon);
  expect(site.requests).toEqual([]);
  await tiles.first().click();
  await app.arrived(site.url('/', 'often.localhost'));
});
