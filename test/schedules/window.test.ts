import path from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect } from 'vitest';
import { approvalTitle, test } from '../support/panel.ts';
import { click, navigate, say, script, snapshot } from '../support/script.ts';

const allowTitle = 'Belay: allow a scheduled task';

test('an answer is put on a schedule, tells its result, and leaves a question that outlasts a restart', {
  timeout: 150_000,
}, async ({ open, site, shop, model }) => {
  const inbox = site.page(
    (_request, response) => {
      response.setHeader('set-cookie', 'session=1; Max-Age=3600');
      return '<title>Inbox</title><p>You are out of mugs';
    },
    { host: 'mail.localhost' },
  );
  const app = await open(inbox);
  const task = async () => (await app.call('schedule.list'))[0];
  const ranTo = (status) => expect.poll(async () => (await task()).last?.status, { timeout: 45_000 }).toBe(status);
  const missTurn = async () => {
    new Sqlite(path.join(app.home, 'belay.db')).exec('UPDATE scheduled_tasks SET due_at = 1').close();
    await app.electron.evaluate(({ powerMonitor }) => powerMonitor.emit('resume'));
  };
  const notified = () => app.electron.evaluate(() => globalThis.notified.map(({ body }) => body));
  await app.electron.evaluate(({ Notification }) => {
    globalThis.notified = [];
    Notification.isSupported = () => true;
    Notification.prototype.show = function () {
      globalThis.notified.push(this);
    };
  });

  model.play(script(snapshot(), say('You are out of mugs.')));
  await app.send('Read my mail');
  await app.ended();
  await app.button('Save as routine').click();
  const offer = app.window.getByRole('region', { name: 'Instead of a routine' });
  await offer.getByRole('button', { name: 'Schedule' }).waitFor();
  await offer.getByRole('button', { name: 'Watch the page' }).click();
  await expect
    .poll(() => app.window.getByRole('region', { name: 'Watches' }).getByLabel('Page', { exact: true }).inputValue())
    .toBe(inbox);
  await app.call('tabs.close', { tab: (await app.activeTab()).id });

  model.play(script(navigate(shop.checkout), say('A mug costs $12.')));
  await app.send('Then see what the shop charges');
  await app.person.answer(approvalTitle, 'alt+a');
  await app.ended(2);
  await app.button('Schedule').last().click();
  const form = app.window.getByRole('form', { name: 'Scheduled task' });
  await form.getByLabel('Name').fill('Mugs');
  await form.getByLabel('Take what it reads on mail.localhost to shop.localhost').waitFor();
  await form.getByLabel('Cost limit').fill('0.75');
  expect(await app.faults('.routine-form')).toEqual([]);
  await app.button('Save schedule').click();
  await app.person.dialog(allowTitle);
  await app.person.answer(allowTitle, 'Escape');
  await form.getByRole('alert').waitFor();
  expect(await task()).toBeUndefined();
  await app.button('Save schedule').click();
  await app.person.answer(allowTitle, 'alt+a');
  await app.button('Show scheduled tasks').click();
  expect(await task()).toMatchObject({
    task: 'Read my mail\n\nThen see what the shop charges',
    url: inbox,
    profile: 'Personal',
    costLimit: 0.75,
  });

  await app.electron.evaluate(() => globalThis.notified.splice(0).length);
  model.play(script(snapshot(), navigate(shop.checkout), say('Still $12 today.')));
  await missTurn();
  await app.window.getByRole('region', { name: 'Mugs' }).getByText('Still $12 today.').waitFor();
  expect(await app.activeTab()).toMatchObject({ sheet: 'schedules' });
  expect(await app.story()).not.toContain('Still $12');
  await expect.poll(notified).toEqual(['The task "Mugs" has an answer for you.']);
  await app.electron.evaluate(() => globalThis.notified.pop().emit('click'));
  await expect.poll(app.story).toContain('Still $12 today.');
  expect(await app.faults('.own-page')).toEqual([]);

  model.play(script(snapshot(), navigate(shop.checkout), click('Place order'), say('Ordered.')));
  await missTurn();
  await ranTo('parked');
  const asked = model.requests.length;
  await missTurn();
  await missTurn();
  await expect.poll(notified).toEqual([expect.stringContaining('waiting'), expect.stringContaining('skipped')]);
  await app.restart();
  expect([model.requests.length, shop.orders]).toEqual([asked, []]);
  await app.button('Scheduled tasks').click();
  await app.button('Answer').waitFor();
  await app.window.getByRole('region', { name: 'Mugs' }).getByRole('button', { name: 'Answer' }).click();
  await app.person.answer(approvalTitle, 'alt+a');
  await ranTo('done');
  expect(shop.orders).toHaveLength(1);

  await app.button('Scheduled tasks').click();
  await app.button('Pause the schedule').click();
  await app.button('Edit').click();
  await app.window.getByLabel('Take what it reads').uncheck();
  await app.button('Save schedule').click();
  await app.button('Resume the schedule').waitFor();
  expect(JSON.stringify(await task())).not.toMatch(/carry|dueAt/);
  await app.button('Delete').click();
  await app.button('Delete for good').click();
  await app.window.getByText('No scheduled tasks yet').waitFor();

  const staysInTray = app.window.getByLabel('Keep Belay in the tray');
  expect(await staysInTray.isChecked()).toBe(false);
  await staysInTray.click();
  await expect.poll(() => app.call('tray.state')).toBe(true);
});
