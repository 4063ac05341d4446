import { expect } from 'vitest';
import { test } from '../support/engine.ts';

const evaluate = (inMain, expression) => inMain(({ tab }, expression) => tab.evaluate(expression), expression);
const touches = (inMain) => () => inMain(({ tab }) => tab.seen.touches);
const draft = (inMain) => () =>
  inMain(({ chrome }) => chrome.webContents.executeJavaScript(`document.querySelector('textarea').value`));

/** The page starts 100 pixels down, below the message box. */
async function clickWindow(inMain, person, x, y) {
  const corner = await inMain(({ window }) => window.getContentBounds());
  await person.click(corner.x + x, corner.y + y);
}

const openInFront = (inMain, url) =>
  inMain(async ({ open }, url) => {
    const tab = await open(url);
    tab.port.show();
    await tab.send('Page.captureScreenshot');
  }, url);

test("the agent's typing never reaches the message box, and the person's never reaches the page", async ({
  inMain,
  site,
  person,
}) => {
  await clickWindow(inMain, person, 30, 20);
  const popup = site.page('<input autofocus><script>focus()</script>', { host: 'other.localhost' });
  const url = site.page(`<input autofocus><button onclick="window.open('${popup}')">Open</button>`);
  const steps = [
    async ({ open }, url) => void (await open(url)),
    ({ tab }) => tab.port.show(),
    ({ tab }, url) => tab.go(`${url}?again`),
    ({ tab }) => tab.click('input'),
    ({ tab }) => tab.send('Input.insertText', { text: 'agent' }),
    ({ tab }) => tab.send('Input.dispatchKeyEvent', { type: 'keyDown', key: '!', text: '!' }),
    ({ tab }) => tab.click('button'),
    async ({ tab }) => (await tab.seen.popups[0]).evaluate('focus()'),
    async ({ tab }) => (await tab.seen.popups[0]).port.close(),
  ];
  let typed = '';
  for (const [index, step] of steps.entries()) {
    await inMain(step, url);
    await person.type(index);
    typed += index;
    await expect.poll(draft(inMain)).toBe(typed);
  }
  expect([await evaluate(inMain, `document.querySelector('input').value`), await touches(inMain)()]).toEqual([
    'agent!',
    0,
  ]);
});

test('a driven tab takes input and can be captured behind a blank tab, a page, or in a minimised window', async ({
  inMain,
  site,
}) => {
  const url = site.page('<button onclick="this.textContent++">0</button>');
  const counts = await inMain(async ({ open, tabs, window }, url) => {
    const tab = await open(url);
    const personal = { kind: 'named', name: 'Personal' };
    const counts = [];
    for (const cover of [() => tabs.open(personal), () => tabs.open(personal, url), () => window.minimize()]) {
      cover();
      await tab.go(url);
      await tab.click('button');
      await tab.send('Page.captureScreenshot');
      counts.push(await tab.evaluate('document.body.textContent'));
    }
    window.restore();
    window.focus();
    return counts;
  }, url);
  expect(counts).toEqual(['1', '1', '1']);
});

test("the person's clicks, keys and reloads are touches, and the agent's input is not", async ({
  inMain,
  site,
  person,
}) => {
  await person.dialog('Belay');
  const frame = site.page('<input>', { host: 'other.localhost' });
  await openInFront(inMain, site.page(`<input><br><iframe src="${frame}"></iframe>`));
  await inMain(async ({ tab }) => {
    await tab.click('input');
    await tab.click('iframe');
    for (const type of ['rawKeyDown', 'keyDown', 'keyUp'])
      await tab.send('Input.dispatchKeyEvent', { type, key: 'a', code: 'KeyA', windowsVirtualKeyCode: 65 });
  });
  expect(await touches(inMain)()).toBe(0);
  await clickWindow(inMain, person, 100, 220);
  await expect.poll(touches(inMain)).toBe(1);
  await clickWindow(inMain, person, 30, 118);
  await person.press('q', 'ctrl+e');
  await expect.poll(() => inMain(({ chrome }) => chrome.webContents.isFocused())).toBe(true);
  expect(await touches(inMain)()).toBe(3);
  await person.press('ctrl+r');
  await expect.poll(touches(inMain)).toBe(4);
});

test("the agent's keys never work the menu", async ({ inMain, site }) => {
  await openInFront(inMain, site.page('Shop'));
  const opened = await inMain(async ({ tab, tabs }) => {
    const before = tabs.all.length;
    for (const type of ['rawKeyDown', 'keyUp'])
      await tab.send('Input.dispatchKeyEvent', {
        type,
        key: 't',
        code: 'KeyT',
        windowsVirtualKeyCode: 84,
        modifiers: 2,
      });
    await tab.send('Page.captureScreenshot');
    return tabs.all.length - before;
  });
  expect(opened).toBe(0);
});

test('the file picker opens for the person and not for the agent', async ({ inMain, site, person }) => {
  await openInFront(inMain, site.page('<input type=file>'));
  const intercepted = ({ tab }) =>
    new Promise((resolve) => {
      tab.attachment.devtools.on('Page.fileChooserOpened', () => resolve(true));
      tab.click('input');
    });
  expect(await inMain(intercepted)).toBe(true);
  // A robot's click is over before the page has heard who is clicking. A person's is not.
  await clickWindow(inMain, person, 400, 400);
  await expect.poll(touches(inMain)).toBe(1);
  await evaluate(inMain, 'true');
  await clickWindow(inMain, person, 30, 118);
  await person.answer('Open File', 'Escape');
  expect(await inMain(intercepted)).toBe(true);
  expect(await person.windows('Open File')).toEqual([]);
});

test("the agent's click on Print opens nothing", async ({ inMain, site }) => {
  await openInFront(
    inMain,
    site.page(`<button onclick="print(); frames[0].print(); document.title = 'Went on'">Print</button>
    <iframe></iframe><script>onbeforeprint = frames[0].onbeforeprint = () => window.printed = true</script>`),
  );
  await inMain(({ tab }) => tab.click('button'));
  expect(await evaluate(inMain, `[document.title, 'printed' in window]`)).toEqual(['Went on', false]);
});

test('the ring comes and goes without changing the page or taking its clicks', async ({ inMain, site }) => {
  await openInFront(
    inMain,
    site.page(`<button onclick="window.clicked = true" style="all: unset">Buy</button><script>
    new MutationObserver(() => window.changed = true).observe(document.body, { subtree: true, attributes: true });
  </script>`),
  );
  const picture = () => inMain(async ({ tab }) => (await tab.send('Page.captureScreenshot')).data);
  const plain = await picture();
  await expect
    .poll(async () => {
      await inMain(({ tab }) => tab.port.highlight({ x: 8, y: 8, width: 40, height: 20 }));
      return picture();
    })
    .not.toBe(plain);
  await inMain(({ tab }) => tab.click('button'));
  expect(await evaluate(inMain, `[clicked, 'changed' in window]`)).toEqual([true, false]);
  await expect.poll(picture).toBe(plain);
});
