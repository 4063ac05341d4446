import { expect } from 'vitest';
import { inStore, stored, test } from '../support/strip.ts';

test('after a crash the tabs and the window are as they were, and no form is posted again', async ({
  app,
  strip,
  site,
}) => {
  const receipt = site.page('<title>Receipt</title>');
  await strip.open('Mail', '', 'Work');
  await strip.menu(() => app.click(strip.tab(/^Mail/), 3), 'p');
  const shop = await strip.open(
    'Shop',
    `<form method=post action="${receipt}"><input name=note><button>Pay</button></form>`,
  );
  await shop.fill('input', 'private');
  await shop.click('button');
  await app.call('tabs.openSheet', { sheet: 'history' });
  await strip.tab('Receipt').click();
  await strip.window('setBounds', { x: 120, y: 90, width: 1000, height: 700 });
  await expect.poll(() => stored(app, 'window-place')).toContain('"width":1000');
  await expect
    .poll(() => JSON.parse(stored(app, 'open-tabs') ?? '[]').map(({ isFront }) => isFront))
    .toEqual([false, true, false]);
  const bounds = await strip.window('getBounds');
  site.requests.length = 0;

  await app.restart({ kill: true });
  await expect
    .poll(strip.tabs)
    .toMatchObject([
      { title: 'Mail', pinned: true, profile: { name: 'Work' } },
      { title: 'Receipt', canGoBack: true, loading: false },
      { sheet: 'history' },
    ]);
  await expect.poll(() => strip.window('getBounds')).toEqual(bounds);
  expect(site.requests).toMatchObject([{ url: receipt, method: 'GET', body: '' }]);
  await strip.tab(/^Mail/).click();
  await (await app.page(site.url('/Mail'))).waitForLoadState();
});

test('a hundred restored tabs load nothing, a damaged one is left out, and a link opens beside them', async ({
  app,
  strip,
  site,
}) => {
  const saved = Array.from({ length: 100 }, (_, n) => ({
    entries: [{ url: n === 50 ? 'file:///notes.txt' : site.url(`/${n}`), title: `Page ${n}` }],
    ...{ index: 0, profile: 'named-personal', pinned: false, muted: false, isFront: n === 0 },
  }));
  await expect.poll(() => stored(app, 'open-tabs') ?? '[]').toBe('[]');
  inStore(app, ({ database }) =>
    database.run(`REPLACE INTO settings VALUES ('open-tabs', seal_text(?))`, JSON.stringify(saved)),
  );
  const link = site.page('<title>Link</title>');
  await app.restart({ kill: true, args: [link] });
  await expect.poll(app.activeTab).toMatchObject({ title: 'Link', loading: false });
  const contents = await app.electron.evaluate(({ webContents }) => webContents.getAllWebContents().length);
  expect([(await strip.tabs()).length, contents, site.requests.map(({ url }) => url)]).toEqual([100, 2, [link]]);
  const front = await strip.tab('Link').boundingBox();
  expect(front.x + front.width).toBeLessThan(await app.window.evaluate(() => innerWidth));
  await strip.menu(() => app.window.getByRole('button', { name: 'All 100 tabs' }).click(), 'Down', 'Down', 'Return');
  await expect.poll(() => site.requests.at(-1).path).toBe('/1');
});
