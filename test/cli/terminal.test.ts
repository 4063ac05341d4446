import { expect } from 'vitest';
import { bin, node } from '../support/command.ts';
import { call, click, navigate, say, script } from '../support/script.ts';
import { test as anywhere, checkout } from './fixtures.ts';

// These are the flags of util-linux's `script`.
const test = anywhere.skipIf(process.platform !== 'linux');

/** Runs a task on a real terminal, whose whole screen is `stdout`. */
function inTerminal(belay, url, more = {}) {
  const line = 'exec "$NODE" "$BIN" run Shop --headless --url "$URL"';
  const env = { SHELL: '/bin/sh', NODE: node, BIN: bin, URL: url, ...more };
  const running = belay.start(['-qec', line, '/dev/null'], { program: ['script'], env });
  let seen = 0;
  const type = (keys) => running.child.stdin.write(keys);
  return Object.assign(running, {
    type,
    async answer(prompt, keys) {
      await expect.poll(() => running.stdout.slice(seen)).toContain(prompt);
      seen = running.stdout.length;
      type(keys);
    },
  });
}

test('what was typed before a question does not answer it, and Enter denies', async ({ site, model, belay }) => {
  model.play(script(click('Pay now'), say('Left it.')));
  const terminal = inTerminal(belay, site.page(checkout));
  terminal.type('y\ny');
  await terminal.answer('Your choice', '\r');
  expect((await terminal.ended).status, terminal.stdout).toBe(0);
  expect(terminal.stdout).toMatch(/Approval needed: Press "Pay now".*\$12\.00.*Denied/s);
  expect(site.posts).toEqual([]);
});

test('the terminal offers every choice, and takes answers in words', async ({ site, model, belay }) => {
  const elsewhere = site.page(checkout, { host: 'other.localhost' });
  const size = call('ask', { question: 'Which size?', options: ['Small', 'Large'] });
  model.play(script(navigate(elsewhere), size, click('Pay now'), say('Paid.')));
  const terminal = inTerminal(belay, site.page('<p>Start</p>'));
  await terminal.answer('Your choice', 'maybe\r');
  await terminal.answer('Your choice', 'l\r');
  await terminal.answer('Your answer', '2\r');
  await terminal.answer('Your choice', 'Yes\r');
  expect((await terminal.ended).status, terminal.stdout).toBe(0);
  expect(terminal.stdout).toMatch(/\[l\] Always this site.*Always allowed.*You answered: Large.*Allowed once/s);
  expect(site.posts).toHaveLength(1);
});

test('an unanswered question parks the run, and Ctrl+C at one stops it', async ({ site, model, belay }) => {
  model.play(script(click('Pay now'), click('Pay now')));
  const url = site.page(checkout);
  const waiting = inTerminal(belay, url, { BELAY_APPROVAL_TIMEOUT_MS: '500' });
  expect((await waiting.ended).status).toBe(3);
  const terminal = inTerminal(belay, url);
  await terminal.answer('Your choice', '\x03');
  expect((await terminal.ended).status).toBe(1);
  expect((await belay.runs()).map(({ status }) => status)).toEqual(['stopped', 'parked']);
  expect(site.posts).toEqual([]);
});
