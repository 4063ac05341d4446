import path from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect } from 'vitest';
import { createCommand } from '../support/command.ts';
import { test } from '../support/panel.ts';
import { click, say, script } from '../support/script.ts';

test('a watch made from a page checks behind the person, tells once, and goes with its profile', {
  timeout: 180_000,
}, async ({ open, site, model }) => {
  const page = { price: '$20.00', rows: '' };
  const signIn = site.page((_, response) => {
    response.setHeader('set-cookie', 'session=1; max-age=3600');
    return 'Signed in';
  });
  const url = site.page(({ headers }) =>
    headers.cookie && !page.hasExpired
      ? `<title>Blue mug | Shop</title><h1>Blue mug</h1><p>Your price: ${page.price} with free delivery<h2>Offers</h2><ul><li>Red mug${page.rows}</ul><input autofocus aria-label=Note><form method=post action=/delete><button>Delete account</button></form>`
      : '<input type=password aria-label=Password><button>Sign in</button>',
  );
  const app = await open();
  const { window } = app;
  await app.call('profiles.create', { name: 'Shop' });
  await app.visit(signIn, 'Shop');
  await app.visit(url, 'Shop');
  await app.electron.evaluate(({ Notification }) => {
    globalThis.shown = [];
    Notification.isSupported = () => true;
    Notification.prototype.show = function () {
      globalThis.shown.push(this);
    };
  });
  const notifications = () => app.electron.evaluate(() => globalThis.shown.map(({ body }) => body));
  const reaches = (state) =>
    expect.poll(() => app.call('watch.list'), { timeout: 60_000 }).toMatchObject([{ state, isChecking: false }]);

  await app.call('command.run', { command: 'watch-page' });
  const form = window.getByRole('dialog', { name: 'New watch' });
  await form.getByLabel('ask the model').fill('Is it under $18?');
  expect(await app.faults('.own-page')).toEqual([]);
  await form.getByLabel('Name').press('Enter');
  await reaches('unchanged');
  expect(await app.call('watch.list')).toMatchObject([{ name: 'Blue mug Shop', url, profile: 'Shop' }]);

  // A check that was missed runs once on waking, while the person reads something else.
  const reading = site.page('<title>News</title><p>News', { host: 'news.localhost' });
  await app.showOnly(reading);
  const focused = await app.focused();
  const database = new Sqlite(path.join(app.home, 'belay.db'));
  const visits = () => database.prepare('SELECT * FROM visits').all();
  const visited = visits();
  Object.assign(page, { price: '$15.00', rows: '<li>Green teapot' });
  model.play(script(click('Delete account'), say('Yes: it is $15.00 now.')));
  database.exec('UPDATE watches SET due_at = 1');
  await app.electron.evaluate(({ powerMonitor }) => powerMonitor.emit('resume') && powerMonitor.emit('resume'));
  await reaches('changed');
  expect(await notifications()).toEqual(['"Blue mug Shop" has changed. The model says: Yes: it is $15.00 now.']);
  expect((await app.call('tabs.state')).tabs).toMatchObject([{ url: reading }]);
  expect([await app.focused(), visits()]).toEqual([focused, visited]);
  database.close();
  expect([site.posts, JSON.stringify(model.requests.at(-1))]).toEqual([[], expect.stringContaining('look_only')]);
  expect(await app.call('chat.list', { query: '' })).toMatchObject([{ title: 'Is it under $18?' }]);

  await app.electron.evaluate(() => globalThis.shown[0].emit('click'));
  await window.locator('ins', { hasText: '$15.00' }).waitFor();
  await window.locator('del', { hasText: '$20.00' }).waitFor();
  expect(await app.faults('.own-page')).toEqual([]);

  page.hasExpired = true;
  await app.button('Check now').click();
  await reaches('signed_out');
  const belay = createCommand({ BELAY_HOME: app.home });
  const again = await belay.run(['watch', 'check', 'blue-mug-shop', '--json']).finally(belay.close);
  expect(again.end, again.stderr).toMatchObject({ changed: false, problem: 'signed_out', repeated: true });
  expect((await notifications()).slice(1)).toEqual([expect.stringContaining('has expired')]);

  await app.button('Edit schedule').click();
  await window.getByLabel('How often').selectOption('daily');
  await app.button('Save schedule').click();
  await window.getByText('Every day at 09:00').waitFor();
  const deleted = app.call('profiles.delete', { profile: 'Shop' });
  await app.person.answer('Belay: delete a profile', 'alt+d');
  await deleted;
  await window.getByText('No watches yet').waitFor();
});
