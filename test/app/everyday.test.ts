import { expect } from 'vitest';
import { eventually } from '../support/app.ts';
import { attachment, test } from '../support/browsing.ts';
import { navigate, read, say, script } from '../support/script.ts';

/** The words that lie over the page, if any. */
const labelOf = (app) =>
  app.electron.evaluate(({ BaseWindow }) => {
    const url = BaseWindow.getAllWindows()[0].contentView.children.at(-1).webContents.getURL();
    return url.startsWith('data:') ? decodeURIComponent(url).split('<p>')[1] : undefined;
  });

test('a link under the pointer shows its real address, as text', async ({ app, site }) => {
  const href = 'http://bank.example@evil.example/?a=1&b=2';
  const page = await app.open(site.page(`<title>Garden news</title><p><a href="${href}">Your bank</a><p>Other text`));
  await page.getByRole('link').hover();
  await expect.poll(() => labelOf(app)).toBe('http://evil.example/?a=1&#38;b=2');
  await page.getByText('Other text').hover();
  await expect.poll(() => labelOf(app)).toBeUndefined();
});

test('one click after a task downloads a file with no question, and a bubble tells of it', async ({
  app,
  site,
  model,
}) => {
  const page = await app.open(
    site.page(`<title>Bills</title><a href="${site.page(attachment('March.pdf'))}">Get it</a>`),
  );
  model.play(script(read(), say('It lists a bill.')));
  await app.send('What is this page?');
  await app.answered('It lists a bill.');
  expect(await app.activeTab()).toMatchObject({ guarded: true });
  await app.click(page.getByRole('link'));
  await app.button('Downloaded March.pdf').waitFor();
  expect(app.files()).toEqual(['March.pdf']);
  await app.button('Downloaded March.pdf').click();
  await app.window.getByRole('dialog', { name: 'Recent downloads' }).waitFor();
  await app.window.keyboard.press('Escape');
});

test('a title stays readable beside "Temporary", and a wide table can be read', async ({ app, site, model }) => {
  const url = site.page('<title>Quiet dishwashers compared</title>', { host: 'tests.localhost' });
  const row = (cell) => `|${Array.from({ length: 7 }, (_, at) => cell(at)).join('|')}|\n`;
  const answer =
    row((at) => `Heading ${at}`) + row(() => '-') + row((at) => `A remark of several words on point ${at}`);
  await app.call('tabs.open');
  model.play(script(navigate(url), say(answer)));
  await app.send(`Compare them at ${url}`);
  await app.answered(answer.trim());
  const title = app.window.getByRole('tab', { name: /Quiet dishwashers/ }).locator('.tab-title');
  expect((await title.boundingBox()).width).toBeGreaterThan(100);
  expect((await app.window.getByRole('cell').nth(1).boundingBox()).width).toBeGreaterThan(100);
  await app.button('Show the table larger').press('Enter');
  const table = app.window.getByRole('dialog', { name: 'Table' }).getByRole('table');
  expect(await table.evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth)).toBe(0);
  expect(await app.faults('.lightbox')).toEqual([]);
  await app.window.keyboard.press('Escape');
});

test('a tile has its site’s title, and half a screen has the panel below the page', async ({ app, site }) => {
  const address = site.page('<title>Seed library</title>', { host: 'seeds.localhost', path: '/' });
  await app.call('tabs.open', { address, isChosen: true });
  await expect.poll(app.activeTab).toMatchObject({ title: 'Seed library' });
  await app.call('tabs.open');
  await app.window.getByRole('button', { name: /^Seed library seeds\.localhost/ }).waitFor();
  await app.electron.evaluate(({ BaseWindow }) => BaseWindow.getAllWindows()[0].setSize(640, 860));
  const panel = app.window.getByRole('complementary');
  await eventually(async () => (await panel.boundingBox()).x === 0, 'the panel to move');
  expect((await app.window.locator('.page-area').boundingBox()).width).toBeGreaterThan(600);
});
