import { expect } from 'vitest';
import { openArchive } from '../routines/archive.ts';
import { click, say, script } from '../support/script.ts';
import { test } from './fixtures.ts';

test('a run is saved, replayed and resumed with no key, listed, edited and deleted', async ({ site, model, belay }) => {
  const archive = openArchive(site);
  model.play(script(click('Download', { row: 'INV-103' }), say('Got it.')));
  const { run } = (
    await belay.run(['run', 'Get it', '--url', archive.url, '--headless', '--json'], {
      env: { BELAY_CONFIRM: 'file_upload' },
    })
  ).end;
  const keyless = (...args) => belay.run(args, { env: { ANTHROPIC_API_KEY: undefined } });

  const bad = await keyless('routine', 'save', run, 'invoice', '--param', 'month=June');
  expect(bad).toMatchObject({ status: 2, stderr: expect.stringContaining('"June"') });
  const saved = await keyless('routine', 'save', run, 'invoice', '--newest', '--schedule', 'monthly 2 7:30');
  expect(saved.stdout, saved.stderr).toMatch(/2\. Click "Download" in the newest row\n.*day 2 of each month at 07:30/);

  archive.invoices.push(['INV-104', '1 June 2026']);
  const asked = model.requests.length;
  const parked = await keyless('routine', 'run', 'invoice', '--headless', '--json');
  expect(parked, parked.stderr).toMatchObject({ status: 3, end: { status: 'parked' } });
  const resumed = await keyless('resume', parked.end.run, '--approve');
  expect(resumed, resumed.stderr).toMatchObject({ status: 0, stdout: expect.stringMatching(/Downloaded .*INV-104/) });
  expect(model.requests).toHaveLength(asked);

  expect((await keyless('routine', 'list', '--json')).events).toMatchObject([
    { name: 'invoice', last: { status: 'done' } },
  ]);

  const listed = async () => (await keyless('routine', 'list', '--json')).events[0];
  const before = await listed();
  for (const [args, reason] of [
    [['rename', 'invoice', 'a/b'], 'cannot use that name'],
    [['edit', 'invoice', '--move', '2=1'], 'must open a page'],
    [['accept', 'invoice', 'beef'], 'no proposed step'],
  ])
    expect(await keyless('routine', ...args)).toMatchObject({ status: 2, stderr: expect.stringContaining(reason) });
  expect(await listed()).toEqual(before);
  await keyless('routine', 'edit', 'invoice', '--allow-downloads');
  await keyless('routine', 'rename', 'invoice', 'Bills');
  const edited = await keyless('routine', 'edit', 'bills', '--address', `1=${archive.url}?all`, '--json');
  expect(edited.stderr).toContain('belay routine edit bills --allow-downloads');
  expect(edited.events).toMatchObject([
    { name: 'Bills', allowed: [], dueAt: before.dueAt, steps: [{ field: { value: `${archive.url}?all` } }, {}] },
  ]);

  expect(await keyless('routine', 'delete', 'bills')).toMatchObject({ status: 0 });
  expect(await keyless('routine', 'run', 'bills')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('no routine'),
  });
});
