import fs from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import { eventually } from '../support/app.ts';
import { seriousFaults } from '../support/axe.ts';
import { test } from '../support/panel.ts';
import { call, click, say, script } from '../support/script.ts';

/** The UI of each window, as Playwright pages. */
const uisOf = (app) => app.electron.windows().filter((page) => page.url().startsWith('belay://'));
const titlesIn = (ui) => ui.locator('.tab-title').allInnerTexts();
const allTitles = (app) =>
  Promise.all(uisOf(app).map(titlesIn)).then(
    (all) => all.toSorted(),
    () => [],
  );
const uiWith = (app, title) =>
  eventually(async () => {
    for (const ui of uisOf(app)) if ((await titlesIn(ui)).includes(title)) return ui;
  }, `a window with the tab ${title}`);

/** Calls a method of the native window whose title starts so. */
const inWindow = (app, title, method, ...args) =>
  app.electron.evaluate(
    ({ BaseWindow }, [title, method, args]) =>
      BaseWindow.getAllWindows()
        .find((window) => window.getTitle().startsWith(title))
        [method](...args),
    [title, method, args],
  );

async function openWindowOn(app, key, windowTitle, url) {
  await app.person.press(key);
  await app.person.dialog(windowTitle);
  const ui = await uiWith(app, 'New tab');
  await ui.locator('input:focus').waitFor();
  await ui.locator('input:focus').fill(url);
  await app.person.press('Return');
  return ui;
}

test('a tab is dragged to another window with its page as it is, and all comes back after a crash', async ({
  open,
  site,
}) => {
  const [mail, notes, shop] = ['Mail', 'Notes', 'Shop'].map((name) => site.page(`<title>${name}</title><input>`));
  const app = await open(mail);
  const page = await app.visit(notes);
  await page.fill('input', 'half a thought');
  await inWindow(app, 'Notes', 'setBounds', { x: 0, y: 280, width: 900, height: 600 });
  await openWindowOn(app, 'ctrl+n', 'Belay', shop);
  await expect.poll(() => allTitles(app)).toEqual([['Mail', 'Notes'], ['Shop']]);
  await app.person.dialog('Shop - Belay');
  await inWindow(app, 'Shop', 'setBounds', { x: 500, y: 40, width: 900, height: 600 });

  async function drag(title, windowTitle, to) {
    await inWindow(app, windowTitle, 'focus');
    await app.person.dialog(`${windowTitle} - Belay`);
    const box = await (await uiWith(app, title)).getByRole('tab', { name: title }).boundingBox();
    const corner = await inWindow(app, windowTitle, 'getContentBounds');
    const [x, y] = [corner.x + box.x + 60, corner.y + box.y + 12].map(Math.round);
    await app.person.xdotool(
      'mousemove',
      x,
      y,
      'mousedown',
      1,
      'mousemove',
      x + 20,
      y,
      'sleep',
      0.1,
      'mousemove',
      ...to,
      'sleep',
      0.1,
      'mouseup',
      1,
    );
  }
  const { x, y } = await inWindow(app, 'Shop', 'getContentBounds');
  await drag('Notes', 'Notes', [x + 20, y + 20]);
  await expect.poll(() => allTitles(app)).toEqual([['Mail'], ['Notes', 'Shop']]);
  expect(await page.inputValue('input')).toBe('half a thought');
  expect(site.requests.filter(({ url }) => url === notes)).toHaveLength(1);

  await drag('Shop', 'Notes', [700, 500]);
  await expect.poll(() => allTitles(app)).toEqual([['Mail'], ['Notes'], ['Shop']]);
  await app.person.dialog('Shop - Belay');
  await app.person.press('ctrl+w');
  await expect.poll(() => allTitles(app)).toEqual([['Mail'], ['Notes']]);

  const bounds = await inWindow(app, 'Notes', 'getBounds');
  await app.person.xdotool('sleep', 1.5);
  await app.restart({ kill: true });
  await expect.poll(() => allTitles(app)).toEqual([['Mail'], ['Notes']]);
  await expect.poll(() => inWindow(app, 'Notes', 'getBounds').catch(() => {})).toEqual(bounds);
});

test('a private window has no sign-in of the person’s, and leaves nothing behind', async ({ open, site }) => {
  const route = (title) => (_request, response) => {
    response.setHeader('set-cookie', `from=${title}; max-age=999`);
    return `<title>${title}</title>`;
  };
  const [usual, secret] = [site.page(route('Usual')), site.page(route('Surprise'), { path: '/birthday-present' })];
  const app = await open(usual);
  const ui = await openWindowOn(app, 'ctrl+shift+n', 'Belay (private)', secret);
  await app.person.dialog('Surprise - Belay (private)');
  await ui.getByRole('button', { name: 'New tab' }).click();
  await ui.getByRole('heading', { name: 'This window is private' }).waitFor();
  expect(await seriousFaults(ui)).toEqual([]);
  const { tabs } = await ui.evaluate(async () => (await window.belay.call('tabs.state', {})).value);
  expect(tabs[1].profile).toEqual(tabs[0].profile);
  const cookies = () =>
    app.electron.evaluate(
      ({ session }, id) => session.fromPartition(`fresh-${id}`).cookies.get({}),
      tabs[0].profile.id,
    );
  expect(await cookies()).toMatchObject([{ value: 'Surprise' }]);
  await inWindow(app, 'Usual', 'setBounds', { x: 0, y: 0, width: 900, height: 600 });
  await inWindow(app, 'Belay (private)', 'setBounds', { x: 100, y: 100, width: 900, height: 600 });
  await expect(
    app.call('tabs.drop', { tab: tabs[0].id, ...(await inWindow(app, 'Usual', 'getContentBounds')) }),
  ).rejects.toThrow(/cannot move/);

  await ui.getByRole('tab', { name: 'Surprise' }).click();
  await app.person.dialog('Surprise - Belay (private)');
  await ui.evaluate(() => window.belay.call('command.run', { command: 'watch-page' }));
  const form = app.window.getByRole('dialog', { name: 'New watch' });
  expect(await form.getByLabel('Page', { exact: true }).inputValue()).toBe(secret);
  await app.call('tabs.close', { tab: (await app.call('tabs.state')).active });

  await inWindow(app, 'Surprise', 'close');
  await expect.poll(cookies).toEqual([]);
  await app.restart();
  await expect.poll(() => allTitles(app)).toEqual([['Usual']]);
  expect(site.requests.find(({ url }) => url === secret).headers.cookie).toBeUndefined();
  expect(JSON.stringify(await app.call('history.list', { profile: 'Personal', query: '' }))).toMatch(
    /^(?!.*Surprise).*Usual/,
  );
  const files = fs.readdirSync(app.home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const holdsTrace = ({ parentPath, name }) =>
    /birthday-present|Surprise/.test(fs.readFileSync(path.join(parentPath, name), 'latin1'));
  expect(files.filter(holdsTrace)).toEqual([]);
});

test('a task’s tabs stand together under its name, and outlive their window', async ({ open, site, model }) => {
  const offer = site.page('<title>Offer</title><form method=post><button>Pay now</button></form>');
  const list = site.page(`<title>List</title><a href=${offer} target=_blank>Offer</a>`);
  const app = await open(site.page('<title>Other</title>'));
  const ui = await openWindowOn(app, 'ctrl+n', 'Belay', list);
  await app.person.dialog('List - Belay');
  model.play(script(click('Offer'), call('ask', { question: 'Shall I?' }), click('Pay now'), say('Paid.')));
  await ui.getByLabel('Message', { exact: true }).fill('Buy the offer');
  await ui.getByLabel('Message', { exact: true }).press('Enter');
  await ui.getByText('Shall I?').first().waitFor();
  expect(await ui.getByRole('tablist').innerText()).toMatch(/^Buy the offer\s+List\s+Offer$/);
  expect(await app.window.getByText('Shall I?').count()).toBe(0);
  expect(await seriousFaults(ui)).toEqual([]);

  await app.person.press('ctrl+shift+w');
  await expect.poll(() => allTitles(app)).toEqual([['Other', 'List', 'Offer']]);
  await app.window.getByRole('tablist').getByText('Buy the offer').click();
  await app.window.getByRole('tab', { name: 'Offer' }).click();
  await app.send('Yes');
  await app.person.answer('Belay: approval needed', 'alt+a');
  await expect.poll(() => site.posts.length).toBe(1);
});
