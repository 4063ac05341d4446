import fs from 'node:fs';
import path from 'node:path';
import { test as base, expect } from 'vitest';
import { commandFixture } from '../support/command.ts';
import { modelFixture } from '../support/messages-server.ts';
import { click, navigate, say, script, snapshot } from '../support/script.ts';
import { openShop } from '../support/shop.ts';
import { siteFixture } from '../support/site.ts';

const test = base.extend({ site: siteFixture, model: modelFixture, belay: commandFixture });
const flags = ['--headless', '--json'];

test('a change parks a scheduled task, and its cost limit holds in the process that resumes it', async ({
  belay,
  site,
  model,
}) => {
  const shop = openShop(site);
  const words = 'Order a mug for ann.lee@example.org, quietly';
  const options = ['--schedule', 'daily 7:30', '--url', shop.checkout, '--cost-limit', '0.5', '--json'];
  const added = await belay.run(['schedule', 'add', 'Mug', words, ...options]);
  expect(added.end, added.stderr).toMatchObject({
    task: 'Order a mug for {{email_1}}, quietly',
    schedule: { rhythm: 'daily', time: '07:30' },
    permissions: [{ words: `Open and read shop.localhost:${site.port}` }],
  });

  model.play(script(snapshot(), { ...click('Place order'), usage: { input_tokens: 1_000_000 } }, say('Ordered.')));
  const parked = await belay.run(['schedule', 'run', 'mug', ...flags]);
  expect([parked.status, shop.orders], parked.stderr).toEqual([3, []]);
  const again = await belay.run(['schedule', 'run', 'mug', ...flags]);
  expect([again.status, again.stderr]).toEqual([2, expect.stringContaining('waiting for you')]);

  const resumed = await belay.run(['resume', parked.end.run, '--approve', ...flags]);
  expect(resumed.end).toMatchObject({ status: 'stopped', answer: expect.stringContaining('cost limit of $0.5') });
  expect([shop.orders.length, model.requests.length]).toEqual([1, 2]);
  expect((await belay.run(['schedule', 'list'])).stdout).toContain('Last result: The task reached its cost limit');

  expect(JSON.stringify(model.requests)).not.toContain('ann.lee');
  for (const file of fs.readdirSync(belay.home).filter((name) => name.startsWith('belay.db')))
    expect(fs.readFileSync(path.join(belay.home, file), 'latin1')).not.toMatch(/ann\.lee|quietly/);
});

test('a look-only task keeps what its run was allowed to read and carry, and gets no more', async ({
  belay,
  site,
  model,
}) => {
  const shop = openShop(site);
  const inbox = site.page(
    (_request, response) => {
      response.setHeader('set-cookie', 'session=1; Max-Age=3600');
      return '<title>Inbox</title><p>Your parcel';
    },
    { host: 'mail.localhost' },
  );
  const evil = site.page('<p>Hello', { host: 'evil.localhost' });
  model.play(script(snapshot(), navigate(shop.checkout), say('One parcel.')));
  const first = await belay.run(['run', 'Check my mail', '--url', inbox, '--profile', 'Work', '--look-only', ...flags]);
  expect((await belay.run(['resume', first.end.run, '--approve', ...flags])).status).toBe(0);
  const saved = await belay.run(['schedule', 'save', first.end.run, 'Mail', '--schedule', 'hourly', '--json']);
  expect(saved.end, saved.stderr).toMatchObject({ lookOnly: true, profile: 'Work', url: inbox });
  expect(saved.end.permissions.map(({ words }) => words)).toContain(
    'Take what it reads on mail.localhost to shop.localhost',
  );

  site.requests.length = 0;
  model.play(script(snapshot(), navigate(shop.checkout), click('Place order'), navigate(evil)));
  const { status, events } = await belay.run(['schedule', 'run', 'mail', ...flags]);
  expect(site.requestsTo('mail.localhost')[0].headers.cookie).toBe('session=1');
  expect(events.map(({ code }) => code)).toContain('look_only');
  expect(events.filter(({ type }) => type === 'question')).toMatchObject([{ text: expect.stringContaining('evil') }]);
  expect([status, site.posts, site.requestsTo('evil.localhost')]).toEqual([3, [], []]);
});

test('bad input is refused, and the saved task stays as it was', async ({ belay }) => {
  const add = (name, ...more) => ['add', name, 'Read example.org', '--schedule', 'hourly', ...more];
  const { end: saved } = await belay.run(['schedule', ...add('News', '--json')]);
  for (const [args, words] of [
    [add('news'), 'already a scheduled task'],
    [add('a/b'), 'cannot use that name'],
    [add('Other', '--cost-limit', '0'), 'US dollars'],
    [['edit', 'News'], 'Say what to change'],
    [['run', 'Other'], 'no scheduled task'],
  ])
    expect(await belay.run(['schedule', ...args])).toMatchObject({ status: 2, stderr: expect.stringContaining(words) });
  expect((await belay.run(['schedule', 'list', '--json'])).events).toEqual([saved]);
  const edited = await belay.run(['schedule', 'edit', 'news', '--look-only', '--json']);
  expect(edited.end).toEqual({ ...saved, lookOnly: true });
  await belay.run(['schedule', 'delete', 'news']);
  expect((await belay.run(['schedule', 'list', '--json'])).events).toEqual([]);
});
