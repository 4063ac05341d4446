import * as fc from 'fast-check';
import { expect } from 'vitest';
import { sheets } from '../../agent/contract/sheets.ts';
import { placeAt } from '../../electron/tabs/order.ts';
import { test } from '../support/strip.ts';

test('however tabs are moved and pinned, none is lost and the pinned ones come first', async () => {
  const moves = fc.array(fc.tuple(fc.nat(5), fc.boolean(), fc.integer({ min: -2, max: 8 })));
  await fc.assert(
    fc.property(moves, (moves) => {
      const tabs = Array.from({ length: 6 }, () => ({ pinned: false }));
      const row = [...tabs];
      for (const [which, pinned, index] of moves) placeAt(row, Object.assign(tabs[which], { pinned }), index);
      expect([new Set(row).size, row.map(({ pinned }) => +pinned).join('')]).toEqual([
        6,
        expect.stringMatching(/^1*0*$/),
      ]);
    }),
    { seed: 7 },
  );
});

test('tabs are reordered by dragging and by keys, and reached by number', async ({ app, strip }) => {
  await strip.open('A');
  await strip.open('B');
  const { x, y } = await strip.window('getContentBounds');
  const from = await strip.tab(/^B/).boundingBox();
  await strip.xdotool(
    'mousemove',
    x + from.x + 60,
    y + 20,
    'mousedown',
    1,
    'mousemove',
    x + 200,
    y + 20,
    'mousemove',
    x + 20,
    y + 20,
  );
  await expect.poll(strip.titles).toEqual(['B', 'New tab', 'A']);
  await strip.xdotool('mouseup', 1);
  await app.person.press('ctrl+9', 'ctrl+shift+Prior');
  await expect.poll(strip.titles).toEqual(['B', 'A', 'New tab']);
  await strip.tab(/^B/).press('Shift+ArrowRight');
  await expect.poll(strip.titles).toEqual(['A', 'B', 'New tab']);
  await app.person.press('ctrl+2');
  await expect.poll(() => strip.window('getTitle')).toBe('B - Belay');
});

test("a tab's menu pins and duplicates it, and closing the others spares the pinned", async ({ app, strip }) => {
  const choose = (name, key) => strip.menu(() => app.click(strip.tab(name).first(), 3), key);
  await strip.open('A');
  await strip.open('B');
  await choose(/^A/, 'p');
  await expect.poll(strip.titles).toEqual(['A', 'New tab', 'B']);
  await expect.poll(() => strip.tab(/^A/).getAttribute('aria-description')).toBe('Pinned');
  await choose(/^B/, 'd');
  await expect.poll(strip.titles).toEqual(['A', 'New tab', 'B', 'B']);
  await choose(/^B/, 'o');
  await expect.poll(strip.titles).toEqual(['A', 'B']);
});

test('a tab that plays shows it, and a click on the mark mutes it', async ({ app, strip }) => {
  const play =
    'const sound = new AudioContext(), tone = sound.createOscillator(); tone.connect(sound.destination); tone.start()';
  const page = await strip.open('Radio', `<button onclick="${play}">Play</button>`);
  await page.click('button');
  await app.window.getByRole('img', { name: 'Playing sound' }).click();
  await app.window.getByRole('img', { name: 'Muted' }).waitFor();
  await app.person.press('ctrl+m');
  await expect.poll(app.activeTab).toMatchObject({ sound: 'playing' });
});

test('a closed tab is freed, and reopens in its place and profile with its history', async ({ app, strip, site }) => {
  const count = () => app.electron.evaluate(({ webContents }) => webContents.getAllWebContents().length);
  const page = await strip.open('First', `<a href="${site.page('<title>Second</title>')}">On</a>`, 'Work');
  await page.click('a');
  await strip.open('Last');
  const before = await count();
  await strip.tab(/^Second/).click({ button: 'middle' });
  await expect.poll(count).toBe(before - 1);
  await app.person.press('ctrl+shift+t');
  await expect.poll(strip.titles).toEqual(['New tab', 'Second', 'Last']);
  await expect.poll(app.activeTab).toMatchObject({ title: 'Second', loading: false, profile: { name: 'Work' } });
  await app.click((await app.page((await app.activeTab()).url)).locator('body'), 8);
  await expect.poll(app.activeTab).toMatchObject({ title: 'First', canGoForward: true });
  await app.person.press('ctrl+t');
  await expect.poll(app.activeTab).toMatchObject({ url: '', profile: { name: 'Work' } });
});

test('a loading tab shows it, and Escape stops it', async ({ app, strip, site }) => {
  const address = site.page(
    (_request, response) => void response.write(`<title>Slow</title>${' '.repeat(2000)}<p>Part`),
  );
  await app.call('tabs.open', { address });
  await strip.tab('Slow').locator('.spinner').waitFor();
  await app.person.press('Escape');
  await strip.tab('Slow').locator('.spinner').waitFor({ state: 'detached' });
});

test('a click on a tab gives its page the keyboard', async ({ app, strip }) => {
  const page = await strip.open('A');
  await strip.open('B');
  await app.click(strip.tab(/^A/));
  await expect.poll(app.focused).toBe(page.url());
});

test('F6 goes round the address bar, the page and the panel', async ({ app, strip }) => {
  const page = await strip.open('Shop');
  const place = async () =>
    (await app.focused()) === page.url()
      ? 'page'
      : app.window.evaluate(() => (document.activeElement.closest('aside') ? 'panel' : document.activeElement.id));
  for (const next of ['panel', 'address', 'page']) {
    await app.person.press('F6');
    await expect.poll(place).toBe(next);
  }
});

test('Alt+F opens the menus, which lead to every sheet and to About', async ({ app, strip }) => {
  const labels = await strip.menu(() => app.person.press('alt+f'), 'Escape');
  expect(labels.slice(0, 4)).toEqual(['New Tab', 'New Window', 'New Private Window', 'Settings…']);
  expect(labels.slice(5)).toEqual([
    'File',
    'Edit',
    'View',
    'History',
    'Bookmarks',
    'Profiles',
    'Agent',
    'Window',
    'Help',
  ]);
  const choose = (label) =>
    app.electron.evaluate(({ Menu }, label) => {
      const items = Menu.getApplicationMenu().items.flatMap(({ submenu }) => submenu.items);
      items.find((item) => item.label === label).click();
    }, label);
  for (const label of ['Routines', 'Watches', 'Scheduled Tasks']) await choose(label);
  await app.person.press('ctrl+comma', 'ctrl+h', 'ctrl+shift+o', 'ctrl+j', 'ctrl+shift+m');
  await expect.poll(async () => (await strip.titles()).sort()).toEqual(Object.values(sheets).sort());
  await choose('About Belay');
  await app.person.answer('About Belay', 'Escape');
});
