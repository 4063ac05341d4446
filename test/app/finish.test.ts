import { expect } from 'vitest';
import { sheets } from '../../agent/contract/sheets.ts';
import { attachment, test } from '../support/browsing.ts';

const controls = 'a[href], button, input, select, textarea, summary, [role=button], [role=tab], [role=switch]';

/** The visible controls that Tab does not reach. In a group that arrow keys walk, one stop is enough. */
const unreachable = (controls) =>
  [...document.querySelectorAll(controls)]
    .filter((control) => control.checkVisibility() && !control.disabled && control.tabIndex < 0)
    .filter((control) => {
      const group = control.closest('[role=tablist], [role=toolbar], [role=radiogroup], [role=grid], [role=listbox]');
      return !group || !(group.tabIndex >= 0 || group.querySelector('[tabindex="0"]'));
    })
    .map((control) => control.outerHTML.slice(0, 120));

const cutOff = (controls) =>
  [...document.querySelectorAll(`.own-page :is(${controls}), .toolbar :is(${controls})`)]
    .filter((control) => control.checkVisibility())
    .filter((control) => control.getBoundingClientRect().right > document.querySelector('.browser').clientWidth + 1)
    .map((control) => control.outerHTML.slice(0, 120));

test('at 640x600 every page of Belay fits, takes the keyboard and passes axe in both themes', async ({ app, site }) => {
  await app.electron.evaluate(({ BaseWindow }) => BaseWindow.getAllWindows()[0].setSize(640, 600));
  const file = site.page(attachment('A long name for an invoice of December.pdf'));
  const page = await app.open(
    site.page(`<title>${'A very long title '.repeat(9)}</title><a href="${file}">Get it</a>`),
  );
  await page.getByRole('link').click();
  await expect.poll(app.files).toHaveLength(1);
  await app.command('bookmark');
  await app.window.getByRole('dialog').waitFor();
  await app.window.keyboard.press('Escape');

  async function check(name) {
    for (const theme of ['dark', 'light']) {
      await app.electron.evaluate(({ nativeTheme }, theme) => (nativeTheme.themeSource = theme), theme);
      await app.window.waitForFunction((theme) => matchMedia(`(prefers-color-scheme: ${theme})`).matches, theme);
      expect.soft(await app.faults('body'), `${name}, ${theme}`).toEqual([]);
    }
    expect.soft(await app.window.evaluate(unreachable, controls), name).toEqual([]);
    expect.soft(await app.window.evaluate(cutOff, controls), name).toEqual([]);
  }

  await check('page');
  await app.call('tabs.open');
  await app.shows('Where to?');
  await check('new tab');
  for (const [sheet, title] of Object.entries(sheets)) {
    await app.call('tabs.openSheet', { sheet });
    await app.window.getByRole('heading', { name: title, level: 1 }).waitFor();
    await check(sheet);
    const sections = await app.window.locator('.settings nav').getByRole('button').all();
    for (const [index, section] of sections.entries()) {
      await section.click();
      if (index > 0) await check(`${sheet} ${index}`);
    }
  }
}, 120_000);
