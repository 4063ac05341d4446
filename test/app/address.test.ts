import { expect } from 'vitest';
import { test } from '../library/app.ts';

const field = (app) => app.role('combobox', 'Address');
const options = (app) => () => app.role('listbox', 'Suggestions').getByRole('option').allTextContents();

async function type(app, text) {
  await app.person.press('ctrl+l');
  await app.window.locator('#address:focus').waitFor();
  await expect.poll(() => app.focused()).toMatch(/^belay:/);
  await app.person.type(text);
}

test('typing offers tabs, bookmarks and history, by keyboard, and sends nothing', async ({ app, site }) => {
  const [visited, open, marked] = ['seen', 'open', 'kept'].map((name) => site.page(`<title>Mug ${name}</title>`));
  await app.call('bookmarks.add', { parent: 2, title: 'Mug kept', url: marked });
  for (const url of [visited, open]) await app.go(url);
  const here = site.page('Here');
  await app.call('tabs.open', { address: here });
  await app.arrived(here);
  site.requests.length = 0;
  await type(app, 'mug');
  const rows = [/^Search search\.localhost.* for “mug”/, /^Mug open.*Switch to tab/, /^Mug kept/, /^Mug seen/];
  await expect.poll(options(app)).toEqual(rows.map((row) => expect.stringMatching(row)));
  expect(await app.faults()).toEqual([]);
  await app.person.press('Up');
  await expect.poll(() => field(app).inputValue()).toBe(visited);
  await app.person.press('shift+Delete');
  await expect.poll(options(app)).toHaveLength(3);
  expect((await app.visits()).map(({ url }) => url)).toEqual([here, open]);
  await app.person.press('Escape');
  await expect.poll(() => app.focused()).toBe(here);
  expect(await field(app).inputValue()).toBe(here);

  await type(app, 'mug');
  await expect.poll(options(app)).toContainEqual(expect.stringContaining('“mug”'));
  await app.person.press('Down', 'Return');
  await app.arrived(open);
  expect(site.requests).toEqual([]);
});

test('a host is completed in place, and Enter goes where the text says', async ({ app, site }) => {
  const search = (words) => site.url(`/?q=${words}`, 'search.localhost');
  const completed = () => expect.poll(() => field(app).inputValue()).toBe(`teapots.localhost:${site.port}`);
  await app.go(site.page('Tea', { host: 'teapots.localhost' }));
  await type(app, 'tea');
  await completed();
  await app.person.press('Return');
  await app.arrived(site.url('/', 'teapots.localhost'));
  await type(app, 'tea');
  await completed();
  await app.person.press('BackSpace', 'Return');
  await app.arrived(search('tea'));
  await type(app, 'tea');
  await completed();
  // Enter comes in the same turn as the letter, before any answer can.
  await field(app).evaluate((input) => {
    document.execCommand('insertText', false, 'k');
    input.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', bubbles: true }));
  });
  await app.arrived(search('teak'));
});

test('whatever is typed, no task starts and no script runs', async ({ app, site, model }) => {
  for (const text of ['/routine', 'belay://app/index.html', 'javascript:fetch("/ran")', 'Buy a mug on Amazon']) {
    await field(app).fill(text);
    await field(app).press('Enter');
    await expect.poll(() => site.requests.map(({ url }) => new URL(url).searchParams.get('q'))).toContain(text);
  }
  expect(site.requests.filter(({ path }) => path !== '/')).toEqual([]);
  expect([model.requests, await app.call('chat.list', { query: '' })]).toEqual([[], []]);
});

test('typing replaces an address that arrives while the field has the keyboard', async ({ app, site }) => {
  const first = site.page('First');
  await app.go(first);
  await type(app, '');
  const later = site.page('Later');
  await (await app.page(first)).goto(later);
  await expect.poll(() => field(app).inputValue()).toBe(later);
  await app.person.type('mug');
  await expect.poll(() => field(app).inputValue()).toBe('mug');
});

test('the real site is plain to see', async ({ app, site }) => {
  const shown = () => app.window.locator('.address-mark, .address-shown b, .address-rest').allTextContents();
  const port = `:${site.port}`;
  for (const [host, path, mark, name, rest] of [
    ['bank.example:secret@www.shop.localhost', '/', '', 'shop.localhost', port],
    ['bank.com.bücher.de', '/\u202egpj.exe', ' Not secure', 'bücher.de', `${port}/%E2%80%AEgpj.exe`],
    ['аррӏе.com', '/', ' Look-alike name, not secure', 'xn--80ak6aa92e.com', port],
  ]) {
    await app.go(site.url(path, host), expect.any(String));
    await expect.poll(shown).toEqual([mark, name, rest]);
    expect(await field(app).inputValue()).not.toMatch(/secret|@/);
  }
  await app.call('tabs.openSheet', { sheet: 'history' });
  await expect.poll(shown).toEqual([' Belay', 'History', '']);
});
