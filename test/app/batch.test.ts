import { expect } from 'vitest';
import { seriousFaults } from '../support/axe.ts';
import { buttonSaying, clickEach, openList } from '../support/lists.ts';
import { approvalTitle } from '../support/panel.ts';
import { sample } from '../support/sampling.ts';
import { script, snapshot } from '../support/script.ts';
import { test } from '../support/shared-panel.ts';

async function askAbout({ open, site, model }, count) {
  const list = openList(site, { count, control: buttonSaying('Pay now') });
  list.bills[2].name = '&lt;img src=x&gt; &lt;b&gt;Cedar';
  model.play(script(snapshot(), clickEach('Pay now')));
  const app = await open(list.url);
  await app.send('Pay these');
  await app.person.dialog(approvalTitle);
  return { app, list };
}

test('the list is in a window of its own, where real keys untick an item and allow the rest', async ({
  open,
  site,
  model,
}) => {
  const { app, list } = await askAbout({ open, site, model }, 3);
  const dialog = await app.page('belay://window/list-dialog.html');
  await expect.poll(() => dialog.getByRole('status').innerText()).toBe('3 items, $61.50 in all');
  expect(await dialog.getByRole('listitem').last().innerText()).toContain('<img src=x> <b>Cedar');
  expect(await seriousFaults(dialog)).toEqual([]);
  expect(await dialog.evaluate(() => typeof window.belay)).toBe('undefined');
  expect(await app.window.evaluate(() => typeof window.listDialog)).toBe('undefined');

  // Neither a press from another frame nor one in the first half second answers it.
  await app.electron.evaluate(({ webContents }, url) => {
    const { ipc, mainFrame } = webContents.getAllWebContents().find((contents) => contents.getURL() === url);
    const allowAt = (now, senderFrame) => {
      performance.now = () => now;
      ipc.emit('list-dialog:press', { senderFrame }, { choice: 'once', unticked: [] });
      delete performance.now;
    };
    allowAt(performance.now() + 60_000, {});
    allowAt(0, mainFrame);
  }, dialog.url());

  // From Deny, which has the focus, back to the second item.
  await app.person.press('shift+Tab', 'shift+Tab', 'space');
  await expect.poll(() => dialog.getByRole('status').innerText()).toBe('2 of 3 items, $41.00 in all');
  await app.person.answer(approvalTitle, 'alt+v');
  await app.button('Answer…').click();
  await app.person.answer(approvalTitle, 'alt+a');
  expect(await app.ended()).toMatchObject({ status: 'done' });
  expect(list.acted).toEqual([1, 3]);
  expect(await app.story()).toContain('Ticked: 2 of 3 items');
});

test.for(
  sample(
    [
      ['Escape', 'done', 'deny'],
      ['Return', 'done', 'deny'],
      ['alt+n', 'parked', 'not_now'],
    ],
    3,
  ),
)('%s allows nothing', async ([key, status, answer], { open, site, model }) => {
  const { app, list } = await askAbout({ open, site, model }, 3);
  await app.person.answer(approvalTitle, key);
  expect(await app.ended()).toMatchObject({ status });
  expect(await app.events('answer')).toMatchObject([{ answer }]);
  expect(list.acted).toEqual([]);
});
