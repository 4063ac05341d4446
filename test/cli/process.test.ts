import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { expect } from 'vitest';
import { bin, node } from '../support/command.ts';
import { call, hang, read, say, script } from '../support/script.ts';
import { checkout, test } from './fixtures.ts';

/** Chromium's command lines name its folder, which lies in the test's own. */
const browsersOf = ({ folder }) =>
  execFileSync('ps', ['-Aww', '-o', 'pid,args'], { encoding: 'utf8' })
    .split('\n')
    .filter((line) => line.includes(folder));

async function startWaiting({ site, model, belay }) {
  model.play(script(hang()));
  const running = belay.start(['run', 'Wait', '--url', site.page(checkout), '--headless', '--json'], {
    program: [node, bin],
  });
  await expect.poll(() => model.requests).toHaveLength(1);
  expect(browsersOf(belay)).not.toEqual([]);
  return running;
}

test('Ctrl+C stops the run and closes the browser', async ({ site, model, belay }) => {
  const running = await startWaiting({ site, model, belay });
  running.child.kill('SIGINT');
  expect(await running.ended).toMatchObject({ status: 1, end: { type: 'end', status: 'stopped' } });
  await expect.poll(() => browsersOf(belay)).toEqual([]);
});

test('SIGKILL leaves an interrupted run and no browser', async ({ site, model, belay }) => {
  const running = await startWaiting({ site, model, belay });
  running.child.kill('SIGKILL');
  const { end } = await running.ended;
  expect(running.signal).toBe('SIGKILL');
  await expect.poll(belay.runs).toMatchObject([{ status: 'interrupted' }]);
  await expect.poll(() => browsersOf(belay)).toEqual([]);
  expect(await belay.run(['resume', end.run])).toMatchObject({ status: 0, stdout: 'Done.\n' });
});

test.for(['SIGTERM', 'SIGHUP'])(
  '%s parks the run, says so, and leaves no browser or temporary folder',
  async (signal, { site, model, belay }) => {
    const running = await startWaiting({ site, model, belay });
    running.child.kill(signal);
    expect(await running.ended).toMatchObject({ status: 3, end: { type: 'end', status: 'parked' } });
    await expect.poll(() => browsersOf(belay)).toEqual([]);
    expect(fs.readdirSync(belay.folder)).toEqual(['home']);
    expect(await belay.run(['resume', running.end.run])).toMatchObject({ status: 0, stdout: 'Done.\n' });
  },
);

test('a wait for text fails when the browser dies', async ({ site, model, belay }) => {
  model.play(script(call('wait', { text: 'Shipped', timeout_ms: 30_000 })));
  const running = belay.start(['run', 'Wait', '--url', site.page('<p>Packing'), '--headless', '--json']);
  await running.event('step');
  const withoutHelpers = browsersOf(belay).filter((line) => !line.includes('--type='));
  spawnSync('kill', ['-KILL', ...withoutHelpers.map((line) => String(Number.parseInt(line, 10)))]);
  expect(await running.event('result')).toMatchObject({ ok: false, code: expect.stringMatching(/no_page|crashed/) });
});

test('a reader that goes away does not end the run', async ({ model, belay }) => {
  model.play(script(read(), say('Nothing is open.')));
  const running = belay.start(['run', 'Look', '--headless', '--json']);
  running.child.stdout.destroy();
  expect(await running.ended).toMatchObject({ status: 0, stderr: '' });
  expect(await belay.runs()).toMatchObject([{ status: 'done' }]);
});
