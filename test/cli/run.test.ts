import { expect } from 'vitest';
import { click, read, say, script } from '../support/script.ts';
import { checkout, test } from './fixtures.ts';

test('the answer goes to standard output, and the story to standard error', async ({ site, model, belay }) => {
  model.play(script(read(), say('It costs $12.')));
  const run = await belay.run(['run', 'What does it cost?', '--url', site.page(checkout), '--headless']);
  expect(run, run.stderr).toMatchObject({ status: 0, stdout: 'It costs $12.\n' });
  expect(run.stderr).toMatch(/^Task: What does it cost\?\n.*\nRead .*\nDone\nTokens: .* out; about \$0\.\d+\n$/s);
  expect(await belay.runs()).toEqual([{ run: expect.any(String), status: 'done', task: 'What does it cost?' }]);
});

test('with nobody to ask, a purchase parks, and --approve makes it once', async ({ site, model, belay }) => {
  model.play(script(click('Pay now'), say('Paid.')));
  const parked = await belay.run([
    'run',
    'Pay',
    '--url',
    site.page(checkout),
    '--headless',
    '--json',
    '--model',
    'mine',
  ]);
  expect(parked).toMatchObject({ status: 3, end: { type: 'end', status: 'parked' } });
  expect((await parked.event('question')).text).toContain('"Pay now"');
  expect(site.posts).toEqual([]);

  const resumed = await belay.run(['resume', parked.end.run, '--approve', '--json']);
  expect(resumed).toMatchObject({ status: 0, end: { run: parked.end.run, status: 'done', answer: 'Paid.' } });
  expect(model.requests.at(-1).model).toBe('mine');
  expect((await belay.run(['resume', parked.end.run, '--approve'])).status).toBe(2);
  expect(site.posts).toHaveLength(1);
});
