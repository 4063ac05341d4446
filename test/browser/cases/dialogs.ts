import { expect } from 'vitest';
import { button } from './pages.ts';

export function dialogs(test) {
  test('a click that opens confirm returns, and nothing happens until it is answered', async ({
    tab,
    browser,
    site,
  }) => {
    const { Delete } = await tab.open(
      `<button onclick="confirm('Delete it?') && fetch('/delete', { method: 'POST' })">Delete</button>`,
    );
    await tab.click(Delete);
    expect((await browser.state()).dialog).toMatchObject({ kind: 'confirm', message: 'Delete it?' });
    await expect(tab.look()).rejects.toMatchObject({ code: 'dialog_open' });
    await tab.answerDialog({ accept: false });
    expect(site.posts).toEqual([]);
    await tab.click(Delete);
    await tab.answerDialog({ accept: true });
    expect(site.posts).toHaveLength(1);
  });

  test('opening another page dismisses the box that was left open', async ({ tab, site }) => {
    await tab.navigate(site.page(`<script>confirm('Join?') && fetch('/join', { method: 'POST' })</script>`));
    await tab.navigate(site.page('<title>Next</title>'));
    expect([await tab.title(), site.posts]).toEqual(['Next', []]);
  });

  test("a frame's alert is known as the frame's, not the page's", async ({ tab, browser, site }) => {
    const frame = site.page('<button onclick="alert(1)">Warn</button>', { host: 'other.localhost' });
    const { Warn } = await tab.open(`<iframe src="${frame}"></iframe>`);
    await tab.click(Warn);
    expect((await browser.state()).dialog).toMatchObject({ kind: 'alert', url: frame });
    await tab.answerDialog({ accept: true });
  });

  test('an alert on load, and the prompt after it, are each answered', async ({ tab, browser, site }) => {
    await tab.navigate(site.page(`<script>alert('Welcome'); document.title = prompt('Name?')</script>`));
    expect((await browser.state()).dialog).toMatchObject({ kind: 'alert', message: 'Welcome' });
    await tab.answerDialog({ accept: true });
    await tab.answerDialog({ accept: true, text: 'Mug shop' });
    expect(await tab.title()).toBe('Mug shop');
  });

  test('an alert as a pop-up loads does not hang the click', async ({ tab, browser, site }) => {
    const popup = site.page(`<script>alert('Hello')</script>${button('Inside')}`);
    await tab.click((await tab.open(`<button onclick="window.open('${popup}')">Open</button>`)).Open);
    expect(await browser.state()).toMatchObject({ current: 't2', dialog: { message: 'Hello' } });
    await tab.answerDialog({ accept: true });
    expect(await tab.refs()).toHaveProperty('Inside');
  });

  test('a page that objects to leaving stays until the objection is overruled', async ({ tab, browser, site }) => {
    const next = site.page('<title>Next</title>');
    const { Leave } = await tab.open(
      `<title>Draft</title><a href="${next}">Leave</a><script>onbeforeunload = (event) => event.preventDefault()</script>`,
    );
    await tab.click(Leave);
    expect((await browser.state()).dialog).toMatchObject({ kind: 'beforeunload' });
    await tab.answerDialog({ accept: false });
    expect(await tab.title()).toBe('Draft');
    await tab.navigate(next);
    await tab.answerDialog({ accept: true });
    expect(await tab.title()).toBe('Next');
  });

  test('a dialog that opens before the click fails the click, for good', async ({ tab }) => {
    const refs = await tab.open(button('Save', `onmouseover="onmouseover = null; alert('Wait')"`) + button('Later'));
    await expect(tab.click(refs.Save)).rejects.toMatchObject({ code: 'dialog_open' });
    await tab.answerDialog({ accept: true });
    await tab.click(refs.Later);
    expect(await tab.logged()).toEqual(['Later']);
  });
}
