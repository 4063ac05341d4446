import path from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { chromiumProfile, firefoxProfile, manyVisits, scratchFolder } from '../import/profiles.ts';
import { createCommand } from '../support/command.ts';
import { test } from '../support/panel.ts';
import { say, script } from '../support/script.ts';

test('what the command and the first-run screen import is in the window and in headless runs', async ({
  open,
  site,
  model,
}) => {
  const person = scratchFolder();
  const [shop, bank, mail] = ['shop.localhost', 'bank.localhost', 'mail.localhost'];
  const firefox = firefoxProfile(path.join(person, '.mozilla/firefox/a.default'), {
    bookmarks: [[10, 1, 3, '<img src=x>Run me', 'javascript:fetch("/ran")']],
    cookies: [
      { host: shop, name: 'own' },
      { host: `.${shop}`, name: 'shared' },
      { host: shop, name: 'part', secure: 1, sameSite: 0, origin: '^partitionKey=%28http%2Cshop.localhost%29' },
      { host: bank, name: 'bank' },
      { host: mail, name: 'mail' },
    ],
    session: [{ host: shop, name: 'session', value: 'v' }],
  });
  chromiumProfile(path.join(person, '.config/google-chrome/Default'), {
    visits: manyVisits(30),
    cookies: [
      { host: shop, name: 'chrome' },
      { host: bank, name: 'bank' },
      { host: mail, name: 'bound', scheme: 'v20' },
    ],
  });
  const elsewhere = { HOME: person, XDG_CONFIG_HOME: '' };
  const belay = createCommand({ ...model.env, ...elsewhere });
  const sent = (host) => site.requestsTo(host).at(-1).headers.cookie?.replaceAll('=v', '').split('; ').sort() ?? [];
  const all = ['own', 'part', 'session', 'shared'];

  // With the app closed.
  const first = await belay.run(['import', 'firefox', '--sites', site.url('/', shop), '--profile', 'Work', '--json']);
  expect(first).toMatchObject({
    status: 0,
    end: { type: 'end', status: 'done', signIns: [{ site: shop, cookies: 4 }] },
  });
  model.play(script(say('Seen.')));
  await belay.run(['run', 'Look', '--headless', '--url', site.url('/', shop), '--profile', 'Work']);
  expect(sent(shop)).toEqual(all);
  const app = await open(undefined, { ...elsewhere, BELAY_HOME: belay.home });
  onTestFinished(belay.close);
  async function visit(host, profile) {
    await app.visit(site.page('<title>Here</title>', { host }), profile);
    return sent(host);
  }
  expect([await visit(shop, 'Work'), await visit(`eu.${shop}`, 'Work'), await visit(bank, 'Work')]).toEqual([
    all,
    ['shared'],
    [],
  ]);
  const [{ url }] = await app.call('bookmarks.list', { folder: 1 });
  await expect(app.call('library.open', { url })).rejects.toThrow('opens only web addresses');
  await expect(app.call('import.sites', { browser: 'firefox', folder: firefox })).rejects.toThrow('from the list');

  // With the app open.
  await app.call('tabs.openSheet', { sheet: 'history' });
  await app.window.getByRole('combobox', { name: 'Profile' }).selectOption('Work');
  const second = await belay.run(['import', 'chrome', '--sites', bank, '--profile', 'Work', '--headless']);
  expect(second.stdout).toContain('Imported 0 bookmarks and 30 visits from Chrome into Work.');
  await app.window.getByText('Article 0 about').waitFor();
  expect(await visit(bank, 'Work')).toEqual(['bank']);
  const refused = await belay.run(['import', 'chrome', '--sites', mail]);
  expect(refused).toMatchObject({ status: 2, stderr: expect.stringContaining('app-bound encryption') });

  // By keyboard, from the first-run screen.
  await app.button('Import from another browser').press('Enter');
  const tick = (name) => app.window.getByRole('checkbox', { name });
  await app.window.getByText(/app-bound encryption/).waitFor();
  expect(await tick(mail).isDisabled()).toBe(true);
  await app.window.getByRole('combobox', { name: 'Browser' }).focus();
  for (const key of ['Tab', 'Tab', 'Tab', 'Tab', 'Space', 'Tab', 'Tab', 'Tab', 'Enter'])
    await app.window.keyboard.press(key);
  await app.window.getByRole('status').getByText(`Brought your sign-ins for ${shop}.`).waitFor();
  for (const colorScheme of ['dark', 'light']) {
    await app.window.emulateMedia({ colorScheme });
    expect(await app.faults('body')).toEqual([]);
  }
  await app.button('Go to Passwords').click();
  await app.button('Import passwords…').waitFor();
  expect([await visit(shop), await visit(bank)]).toEqual([['chrome'], []]);
});
