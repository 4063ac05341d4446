import { test as base, expect } from 'vitest';
import { appFixture } from '../support/app.ts';
import { displayFixture } from '../support/display.ts';
import { siteFixture } from '../support/site.ts';

const test = base.extend({
  display: [displayFixture, { scope: 'file' }],
  app: [appFixture, { scope: 'file' }],
  site: siteFixture,
});

async function open(app, address, profile?) {
  await app.call('tabs.open', { address, profile });
  await expect.poll(app.activeTab).toMatchObject({ url: address, loading: false });
  return app.page(address);
}

const onActive = async (app, name, input = {}) => app.call(name, { tab: (await app.activeTab()).id, ...input });

/** The address of the topmost view that can be seen. */
const onTop = (app) =>
  app.electron.evaluate(({ BaseWindow }) =>
    BaseWindow.getAllWindows()[0]
      .contentView.children.findLast((view) => view.getVisible())
      .webContents.getURL(),
  );

test('the app starts on a blank tab, which the window draws, and closing it leaves another', async ({ app }) => {
  const first = await app.activeTab();
  expect([first.url, await onTop(app)]).toEqual(['', app.window.url()]);
  await onActive(app, 'tabs.close');
  await expect
    .poll(async () => (await app.call('tabs.state')).tabs)
    .toMatchObject([{ url: '', id: expect.not.stringContaining(first.id) }]);
});

test('a tab reports its title, site, icon and history', async ({ app, site }) => {
  const icon = site.page(
    (_request, response) => void response.writeHead(200, { 'content-type': 'image/png' }).end('x'),
  );
  const first = site.page(`<title>One</title><link rel=icon href="${icon}">`, { host: 'www.shop.localhost' });
  await open(app, first);
  await expect
    .poll(app.activeTab)
    .toMatchObject({ title: 'One', site: 'shop.localhost', favicon: 'data:image/png;base64,eA==', canGoBack: false });
  expect(await onTop(app)).toBe(first);
  await onActive(app, 'tabs.go', { address: ` ${site.page('<title>Two</title>').replace('http://', '')} ` });
  await expect.poll(app.activeTab).toMatchObject({ title: 'Two', canGoBack: true, favicon: undefined });
  await app.person.press('alt+Left');
  await expect.poll(app.activeTab).toMatchObject({ title: 'One', canGoForward: true });
});

test('a failed load is told in plain words, and reloading recovers', async ({ app, site }) => {
  let broken = true;
  const url = site.page((_request, response) => (broken ? void response.destroy() : '<title>Back</title>'));
  await app.call('tabs.open', { address: url });
  await expect
    .poll(app.activeTab)
    .toMatchObject({ url, loading: false, error: { title: `shop.localhost:${site.port} could not be loaded` } });
  expect(await onTop(app)).toBe(app.window.url());
  broken = false;
  await onActive(app, 'tabs.reload');
  await expect.poll(app.activeTab).toMatchObject({ title: 'Back', error: undefined });
  expect(await onTop(app)).toBe(url);
});

test('profiles share no cookies, and a pop-up has its opener and its profile', async ({ app, site }) => {
  const popup = site.page(`<button onclick="opener.document.title = document.cookie; window.close()">Done</button>`);
  const work = await open(
    app,
    site.page(`<button onclick="document.cookie = 'id=7'; window.open('${popup}')">In</button>`),
    'Work',
  );
  await work.click('button');
  await expect.poll(app.activeTab).toMatchObject({ url: popup, profile: { name: 'Work' } });
  await (await app.page(popup)).evaluate(() => void setTimeout(() => document.querySelector('button').click()));
  await expect.poll(app.activeTab).toMatchObject({ url: work.url(), title: 'id=7' });
  expect(await (await open(app, site.page('Mine'))).evaluate(() => document.cookie)).toBe('');
});

test('a middle click opens the link behind the page', async ({ app, site }) => {
  const page = await open(app, site.page(`<a href="${site.page('<title>Later</title>')}">Read later</a>`));
  await page.click('a', { button: 'middle' });
  await expect.poll(async () => (await app.call('tabs.state')).tabs.at(-1).title).toBe('Later');
  expect(await onTop(app)).toBe(page.url());
});

test('a page cannot leave the web', async ({ app, site }) => {
  const page = await open(app, site.page('Shop'));
  const opened = await page.evaluate(() =>
    ['belay://window/index.html', 'other-app:go'].map((url) => window.open(url)),
  );
  const refused = await app.electron.evaluate(({ webContents }, url) => {
    const contents = webContents.getAllWebContents().find((each) => each.getURL() === url);
    contents.executeJavaScript(`location = 'other-app:go'`);
    return new Promise((tell) => contents.once('will-frame-navigate', (event) => tell(event.defaultPrevented)));
  }, page.url());
  expect([opened, refused]).toEqual([[null, null], true]);
});

test("a page's confirm is titled with its host, and an empty frame gets no box", async ({ app, site }) => {
  const page = await open(app, site.page('<iframe></iframe>'));
  const reply = page.evaluate(() => confirm('Belay: approval needed'));
  await app.person.answer(`shop.localhost:${site.port} says`, 'alt+o');
  expect([await reply, await page.evaluate(() => frames[0].confirm('Belay'))]).toEqual([true, false]);
});

test('a page with unsaved changes closes only if the person agrees', async ({ app, site }) => {
  const page = await open(
    app,
    site.page('<p>Draft<script>onbeforeunload = (event) => event.preventDefault()</script>'),
  );
  await page.click('p');
  const { id } = await app.activeTab();
  await app.person.press('ctrl+w');
  await app.person.answer(`shop.localhost:${site.port} asks`, 'Escape');
  expect((await app.activeTab()).id).toBe(id);
  await app.call('tabs.close', { tab: id });
  await app.person.answer(`shop.localhost:${site.port} asks`, 'alt+l');
  await expect.poll(async () => (await app.activeTab()).id).not.toBe(id);
});

test('a page with unsaved changes is left only if the person agrees', async ({ app, site }) => {
  const next = site.page('<title>Next</title>');
  const page = await open(
    app,
    site.page(`<a href="${next}">Next</a><script>onbeforeunload = (event) => event.preventDefault()</script>`),
  );
  await app.click(page.locator('a'));
  await app.person.answer(`shop.localhost:${site.port} asks`, 'Escape');
  expect(site.requests).toHaveLength(1);
  await app.person.dialog('Belay');
  await app.person.press('Return');
  await app.person.answer(`shop.localhost:${site.port} asks`, 'alt+l');
  await expect.poll(app.activeTab).toMatchObject({ title: 'Next' });
});

test('a permission needs a yes, which holds for that origin and profile alone', async ({ app, site }) => {
  const request = (page) => page.evaluate(() => Notification.requestPermission());
  const title = `shop.localhost:${site.port} asks`;
  const first = request(await open(app, site.page('One')));
  await app.person.answer(title, 'alt+a');
  expect([await first, await request(await open(app, site.page('Two')))]).toEqual(['granted', 'granted']);
  const elsewhere = request(await open(app, site.page('Three'), 'Work'));
  await app.person.answer(title, 'Return');
  expect(await elsewhere).toBe('denied');
});

test('a download asks where to save', async ({ app, site }) => {
  const file = site.page((_request, response) => {
    response.writeHead(200, { 'content-disposition': 'attachment; filename=bill.txt' }).end('Paid');
  });
  await open(app, site.page('Bills'));
  await onActive(app, 'tabs.go', { address: file });
  const title = `Save a file from shop.localhost:${site.port}`;
  expect(await app.person.dialog(title)).toMatch(/\d+/);
  await app.person.answer(title, 'Escape');
});

test("a named profile's cookies outlast a restart", async ({ app, site }) => {
  await open(app, site.page(`<script>document.cookie = 'kept=1; max-age=999'</script>`), 'Kept');
  await app.restart();
  expect(await (await open(app, site.page('Again'), 'Kept')).evaluate(() => document.cookie)).toBe('kept=1');
});
