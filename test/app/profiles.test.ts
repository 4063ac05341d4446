import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { Store } from '../../agent/store/store.ts';
import { createCommand } from '../support/command.ts';
import { approvalTitle, test } from '../support/panel.ts';
import { click, hang, httpError, read, say, script } from '../support/script.ts';

const card = (app, name) => app.window.getByRole('region', { name, exact: true });
const press = (app, name, button) => card(app, name).getByRole('button', { name: button, exact: true }).click();
const manage = (app) => app.call('tabs.openSheet', { sheet: 'profiles' });
const sitesOf = async (app, profile) => (await app.call('profiles.sites', { profile })).sites.map(({ site }) => site);
const tabsOf = async (app, name) => (await app.call('tabs.state')).tabs.filter(({ profile }) => profile.name === name);

const signIn = (site, host = 'shop.localhost') =>
  site.page(
    (_, response) => {
      response.setHeader('set-cookie', 'session=ada; Max-Age=9999');
      return '<title>Signed in</title><script>localStorage.token = "ada"</script>';
    },
    { host },
  );

async function visit(app, profile, address) {
  await app.call('tabs.open', { profile, address });
  await expect.poll(() => app.activeTab()).toMatchObject({ url: address, loading: false });
}

/** The cookie that the shop gets from a tab in the profile. */
async function cookieSent(app, site, profile) {
  const address = site.page('<title>Who</title>');
  await visit(app, profile, address);
  return site.requests.find(({ url }) => url === address).headers.cookie;
}

test('a renamed profile keeps its sign-ins, under its new name alone', async ({ open, site, model }) => {
  const app = await open();
  await app.button('This tab’s profile: Personal').click();
  await app.window.getByRole('menuitem', { name: 'Manage profiles' }).click();
  const create = async (name) => {
    await app.window.getByLabel('Name of a new profile').fill(name);
    await app.button('Create').click();
  };
  await create('Work');
  await card(app, 'Work').getByRole('radio', { name: 'teal' }).click();
  await create('WORK');
  expect(await app.window.getByRole('alert').textContent()).toBe('There is a profile named "Work" already.');
  await app.button('This tab’s profile: Personal').click();
  await app.window.getByRole('menuitem', { name: 'Work' }).click();
  await app.button('This tab’s profile: Work').waitFor();
  await visit(app, 'Work', signIn(site));
  await visit(app, 'Work', site.page('<form method=post action=/buy><button>Pay now</button></form>'));
  const tab = await app.activeTab();
  model.play(script(say('Hello.'), click('Pay now')));
  await app.send('Say hello');
  await app.ended();

  await manage(app);
  await press(app, 'Work', 'Rename');
  await app.window.keyboard.type('Office\n');
  await card(app, 'Office').waitFor();
  await app.call('tabs.activate', { tab: tab.id });
  await app.button('This tab’s profile: Office').waitFor();
  await app.send('Pay');
  await app.person.answer(approvalTitle, 'Escape');
  await app.ended(2);
  expect((await app.events('question'))[0].text).toContain('in your Office profile');
  expect(await cookieSent(app, site, 'Office')).toBe('session=ada');
  expect(await cookieSent(app, site, 'Work')).toBeUndefined();

  for (const [profile, cookie] of [
    ['Office', 'session=ada'],
    ['Work', undefined],
  ]) {
    const address = site.page('<title>Who</title>');
    const belay = createCommand({ ...model.env, BELAY_HOME: app.home });
    expect((await belay.run(['run', 'Look', '--url', address, '--profile', profile])).status).toBe(0);
    await belay.close();
    expect(site.requests.find(({ url }) => url === address).headers.cookie).toBe(cookie);
  }
  expect(await app.call('profiles.list')).toEqual(['Personal', 'Office', 'Work']);
  expect((await app.call('profiles.all'))[1].colour).toBe('teal');
});

test('removing a site erases the storage of all its origins, in both engines', async ({ open, site, model }) => {
  const hosts = ['shop.localhost', 'app.shop.localhost', 'news.localhost'];
  const report = `<script>document.write('Kept: ' + Boolean(localStorage.token)); localStorage.token = 'ada'</script>`;
  const addresses = hosts.map((host) => site.page(report, { host }));
  const app = await open(signIn(site));
  const belay = createCommand({ ...model.env, BELAY_HOME: app.home });
  onTestFinished(belay.close);
  async function kept() {
    const inWindow = [];
    for (const address of addresses) {
      await app.showOnly();
      inWindow.push(await (await app.visit(address, 'Personal')).locator('body').innerText());
    }
    return inWindow;
  }
  async function keptHeadless() {
    const found = [];
    for (const address of addresses.slice(1)) {
      model.play(script(read(), say('Seen.')));
      await belay.run(['run', 'Look', '--headless', '--url', address, '--profile', 'Personal']);
      found.push(/Kept: \w+/.exec(model.results.at(-1).text)?.[0]);
    }
    return found;
  }
  await kept();
  await keptHeadless();
  await app.call('profiles.removeSite', { profile: 'Personal', site: 'shop.localhost' });
  // Headless first, since each visit in the window stores a token that headless runs then have too.
  expect(await keptHeadless()).toEqual(['Kept: false', 'Kept: true']);
  expect(await kept()).toEqual(['Kept: false', 'Kept: false', 'Kept: true']);
});

test('one site’s cookies, or all of a profile, are erased in both engines', async ({ open, site, model }) => {
  const app = await open(signIn(site));
  await visit(app, 'Work', signIn(site));
  await visit(app, 'Work', signIn(site, 'news.localhost'));
  const belay = createCommand({ ...model.env, BELAY_HOME: app.home });
  model.play(script(say('Seen.')));
  await belay.run(['run', 'Look', '--headless', '--url', signIn(site, 'bank.localhost'), '--profile', 'Work']);
  await belay.close();

  await manage(app);
  await press(app, 'Work', 'Sites with cookies');
  const listed = () => card(app, 'Work').locator('li .grow').allTextContents();
  await expect.poll(listed).toEqual(['bank.localhost', 'news.localhost', 'shop.localhost']);
  await press(app, 'Work', 'Remove the cookies and data of bank.localhost');
  await expect.poll(listed).toEqual(['news.localhost', 'shop.localhost']);
  await press(app, 'Work', 'Remove the cookies and data of news.localhost');
  await expect.poll(listed).toEqual(['shop.localhost']);

  const store = new Store(app.home);
  store.database.run(
    "INSERT INTO site_choices (profile, site, name, value) VALUES ('named-work', seal_text('x'), 'zoom', 1)",
  );
  const tablesWithRows = () =>
    store.database
      .all(
        "SELECT t.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table' AND c.name = 'profile'",
      )
      .filter(({ name }) => store.database.all(`SELECT 1 FROM ${name} WHERE profile = 'named-work'`).length > 0);
  expect(tablesWithRows().length).toBeGreaterThan(1);
  await press(app, 'Work', 'Clear…');
  await app.person.answer('Belay: clear a profile', 'alt+c');
  await card(app, 'Work').getByText('Cleared.').waitFor();
  expect({ tabs: await tabsOf(app, 'Work'), tables: tablesWithRows() }).toEqual({ tabs: [], tables: [] });
  store.close();
  expect(fs.readdirSync(path.join(app.home, 'chromium'))).toEqual([]);
  expect(await cookieSent(app, site, 'Work')).toBeUndefined();
  expect(await (await app.page((await app.activeTab()).url)).evaluate(() => localStorage.length)).toBe(0);
  expect(await sitesOf(app, 'Personal')).toEqual(['shop.localhost']);
});

test('deleting waits for the profile’s task and for a yes, and spares Personal', async ({ open, site, model }) => {
  const app = await open();
  await visit(app, 'Work', signIn(site));
  model.play(script(hang()));
  await app.send('Think for ever');
  await expect.poll(() => model.requests).toHaveLength(1);
  await manage(app);
  await press(app, 'Work', 'Delete…');
  expect(await card(app, 'Work').getByRole('alert').textContent()).toBe(
    'The task "Think for ever" is using "Work". Stop it first.',
  );
  await app.call('run.stop', { run: (await app.call('run.open'))[0].run });
  await app.ended();
  const [{ id: tab }] = await tabsOf(app, 'Work');
  model.play(script(httpError(401)));
  await app.call('chat.send', { message: { text: 'Compare' }, mentions: [{ tab, site: 'shop.localhost' }] });
  expect(await app.ended()).toMatchObject({ status: 'failed' });

  await manage(app);
  await press(app, 'Work', 'Delete…');
  await app.person.answer('Belay: delete a profile', 'Escape');
  expect(await sitesOf(app, 'Work')).toEqual(['shop.localhost']);
  await press(app, 'Work', 'Delete…');
  await app.person.answer('Belay: delete a profile', 'alt+d');
  await card(app, 'Work').waitFor({ state: 'detached' });
  expect((await app.events('end')).at(-1)).toMatchObject({ status: 'stopped' });
  expect({ tabs: await tabsOf(app, 'Work'), names: await app.call('profiles.list') }).toEqual({
    tabs: [],
    names: ['Personal'],
  });
  expect(await cookieSent(app, site, 'Work')).toBeUndefined();
  await expect(app.call('profiles.delete', { profile: 'personal' })).rejects.toThrow('cannot be deleted');
});
