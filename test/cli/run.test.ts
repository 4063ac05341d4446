import { expect } from 'vitest';
import { sendsOnClosing } from '../support/offices.ts';
import { call, calls, click, read, say, script, stop } from '../support/script.ts';
import { checkout, test } from './fixtures.ts';

test('the answer goes to standard output, and the story to standard error', async ({ site, model, belay }) => {
  model.play(script(read(), say('It costs $12.')));
  const run = await belay.run(['run', 'What does it cost?', '--url', site.page(checkout), '--headless']);
  expect(run, run.stderr).toMatchObject({ status: 0, stdout: 'It costs $12.\n' });
  expect(run.stderr).toMatch(
    /^Task: What does it cost\?\n.*\nRead .*\nDone\nReceipt: Nothing was changed\.\nTokens: .* out; about \$0\.\d+\n$/s,
  );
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
  expect(resumed.end.receipt).toEqual({
    changes: [{ host: 'shop.localhost', what: expect.stringContaining('"Pay now"'), status: 200 }],
    refused: [],
  });
  expect(model.requests.at(-1).model).toBe('mine');
  expect((await belay.run(['resume', parked.end.run, '--approve'])).status).toBe(2);
  expect(site.posts).toHaveLength(1);
});

test('a parked run names the command that goes on, and --deny sends nothing', async ({ site, model, belay }) => {
  model.play(script(click('Pay now'), call('ask', { question: 'What now?' }), stop('Sign in', true), say('Left it.')));
  const parked = await belay.run(['run', 'Pay', '--url', site.page(checkout), '--headless']);
  const [, id] = parked.stderr.match(/belay resume (\w+) --approve\n +belay resume \1 --deny\n$/);
  expect(parked).toMatchObject({ status: 3, stdout: '' });

  const asking = await belay.run(['resume', id, '--deny', '--headless']);
  expect(asking).toMatchObject({ status: 3, stderr: expect.stringContaining(`belay resume ${id} --answer`) });
  const handedOver = await belay.run(['resume', id, '--answer', 'Leave it']);
  expect(handedOver).toMatchObject({ status: 3, stderr: expect.stringMatching(`belay resume ${id}\n$`) });
  expect(await belay.run(['resume', id])).toMatchObject({ status: 0, stdout: 'Left it.\n' });
  expect(model.received).toContain('The person answered: Leave it');
  expect(site.posts).toEqual([]);
});

test('a named profile keeps its cookies, and a fresh one does not see them', async ({ site, belay }) => {
  const url = site.page((_, response) => {
    response.setHeader('set-cookie', 'session=1');
    return '<p>Welcome</p>';
  });
  for (const flags of [['--profile', 'Work'], ['--profile', 'Work'], []])
    await belay.run(['run', 'Look', '--url', url, '--headless', ...flags]);
  expect(site.requests.map(({ headers }) => headers.cookie)).toEqual([undefined, 'session=1', undefined]);
});

test('nothing that the model writes can command the terminal', async ({ model, belay }) => {
  const hostile = 'a\x1b]0;title\x07b\x9b2J\rc\u202ed';
  const commands = /(?!\n)[\p{Cc}\u202e]/u;
  model.play(script(calls(say(hostile), call(hostile)), say(hostile), say(hostile)));
  const plain = await belay.run(['run', hostile, '--headless']);
  const json = await belay.run(['run', 'Talk', '--headless', '--json']);
  const list = await belay.run(['runs']);
  expect([plain, json, list].map(({ stdout, stderr }) => stdout + stderr).join('')).not.toMatch(commands);
  expect([plain.stdout, json.end.answer]).toEqual(['a]0;titleb2Jcd\n', hostile]);
  expect(list.stdout).toMatch(/^\w+ {2}done .* Talk\n\w+ {2}done /);
});

test('a wrong key fails the run with a last line that says so', async ({ belay }) => {
  const run = await belay.run(['run', 'Talk', '--headless', '--json'], { env: { ANTHROPIC_API_KEY: 'wrong' } });
  expect(run).toMatchObject({ status: 1, end: { status: 'failed', answer: expect.stringContaining('key') } });
});

test('what is held, or sent as the page closes, does not leave when the command ends', async ({
  site,
  model,
  belay,
}) => {
  model.play(script(click('Tidy')));
  const run = await belay.run(['run', 'Tidy', '--url', site.page(sendsOnClosing), '--headless', '--profile', 'Work']);
  expect(run, run.stderr).toMatchObject({ status: 0, stderr: expect.stringContaining('Not sent') });
  expect(site.posts).toEqual([]);
});
