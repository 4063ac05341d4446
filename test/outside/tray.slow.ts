import path from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished } from 'vitest';
import { eventually, personAt } from '../support/app.ts';
import { createCommand } from '../support/command.ts';
import { resultsIn } from '../support/messages-rules.ts';
import { test } from '../support/panel.ts';
import { call, click, fill, say, script } from '../support/script.ts';

// Without Playwright, which makes every page believe that it can be seen.
test('from the tray a scheduled task types, clicks and takes a screenshot, and `belay` brings the window back', {
  timeout: 180_000,
}, async ({ display, site, shop, model }) => {
  const { DISPLAY, XDG_SESSION_TYPE } = display.env;
  const belay = createCommand({ ...model.env, DISPLAY, XDG_SESSION_TYPE });
  const person = personAt(display);
  const shown = () => person.xdotool('search', '--onlyvisible', '--name', ' - Belay$').catch(() => '');
  await belay.run(['schedule', 'add', 'Mugs', 'Find mugs', '--url', shop.home, '--schedule', 'monthly']);
  const write = (sql) => new Sqlite(path.join(belay.home, 'belay.db')).exec(sql).close();
  write("INSERT INTO settings VALUES ('tray', 'true')");
  const app = belay.start([site.page('<title>News</title><p>News')]);
  onTestFinished(async () => {
    app.child.kill();
    await app.ended;
    await belay.close();
  });
  await person.dialog('News - Belay');
  await person.press('alt+F4');
  await expect.poll(shown).toBe('');

  model.play(
    script(
      call('screenshot'),
      fill('Search', 'mug'),
      click('Go'),
      click('Blue mug'),
      call('screenshot'),
      say('Found.'),
    ),
  );
  write('UPDATE scheduled_tasks SET due_at = 1');
  const last = async () => (await belay.run(['schedule', 'list', '--json'])).end.last;
  await expect.poll(last, { timeout: 90_000, interval: 2000 }).toMatchObject({ status: 'done', answer: 'Found.' });
  expect(resultsIn(model.requests.at(-1)).filter(({ isError }) => isError)).toEqual([]);
  expect(site.requests.slice(-2).map(({ url }) => url)).toEqual([site.url('/search?q=mug'), site.url('/mug')]);
  expect(JSON.stringify(model.requests.at(-1))).toContain('"type":"image"');
  expect(await shown()).toBe('');

  expect((await belay.run([])).status).toBe(0);
  await eventually(shown, 'the window');
  await person.dialog('Belay');
  await person.press('ctrl+q');
  expect((await app.ended).status).toBe(0);
});
