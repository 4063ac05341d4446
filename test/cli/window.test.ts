import fs from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import { findAddress } from '../../agent/link/address.ts';
import { connect } from '../mcp/client.ts';
import { launchApp, personAt } from '../support/app.ts';
import { displayFixture } from '../support/display.ts';
import { call, click, hang, navigate, say, script } from '../support/script.ts';
import { test as base, checkout } from './fixtures.ts';

const dialog = 'Belay: approval needed';

const test = base.extend({
  display: [displayFixture, { scope: 'file' }],
  /** An app that was open before any command, with no key and a policy of its own. */
  app: [
    async ({ display }, use) => {
      const env = { BELAY_BLOCKED_ORIGINS: 'http://blocked.localhost:*', BELAY_CAPABILITIES: 'read,navigation,action' };
      const app = await launchApp(display, { env });
      await expect.poll(() => findAddress(app.home)).toBeTruthy();
      await use(app);
      await app.close();
    },
    { scope: 'file' },
  ],
});

const statusOf = async (belay, env) => (await belay.run(['runs', '--json'], { env })).events[0].status;

test('a run opens the app, which outlives it, and the native dialog answers', async ({
  display,
  site,
  model,
  belay,
}) => {
  // Too long for a socket's path.
  const home = path.join(belay.folder, 'long'.repeat(30));
  const env = { DISPLAY: display.env.DISPLAY, XDG_SESSION_TYPE: 'x11', BELAY_HOME: home };
  const killApp = () =>
    process.kill(Number(fs.readlinkSync(path.join(home, 'electron/SingletonLock')).split('-').at(-1)), 'SIGKILL');
  model.play(script(click('Pay now'), say('Paid.'), hang()));
  let second: unknown;
  try {
    const first = belay.start(['run', 'Pay', '--url', site.page(checkout), '--json'], { env });
    await first.event('question');
    await personAt(display).answer(dialog, 'alt+a');
    expect(await first.ended).toMatchObject({ status: 0, end: { answer: 'Paid.' } });
    expect(site.posts).toHaveLength(1);
    expect(fs.statSync(path.dirname(findAddress(home))).mode & 0o777).toBe(0o700);

    second = belay.start(['run', 'Wait', '--json'], { env: { BELAY_HOME: home } });
    await second.event('start');
  } finally {
    killApp();
    fs.rmSync(path.dirname(findAddress(home)), { recursive: true });
  }
  expect(await second.ended).toMatchObject({
    status: 1,
    end: { type: 'end', answer: expect.stringContaining('gone away') },
  });
  expect(await statusOf(belay, env)).toBe('interrupted');
});

test("an open app takes the command's key and timeouts, and both policies", async ({ app, site, model, belay }) => {
  const env = {
    BELAY_HOME: app.home,
    BELAY_BLOCKED_ORIGINS: 'http://mine.localhost:*',
    BELAY_APPROVAL_TIMEOUT_MS: '300',
  };
  const visits = ['blocked', 'mine'].map((name) => navigate(site.url('/', `${name}.localhost`)));
  model.play(
    script(...visits, call('ask', { question: 'May I?' }), click('Pay now'), navigate(site.url('/', 'late.localhost'))),
  );
  const parked = await belay.run(['run', 'Pay', '--url', site.page(checkout), '--json'], { env });
  const codes = (run) => run.events.flatMap(({ code }) => code ?? []);
  expect(codes(parked)).toEqual(['blocked_origin', 'blocked_origin', 'capability_off', 'denied']);
  expect({ status: parked.status, posts: site.posts }).toEqual({ status: 3, posts: [] });

  const stricter = { ...env, BELAY_BLOCKED_ORIGINS: 'http://late.localhost:*' };
  const resumed = await belay.run(['resume', parked.end.run, '--approve', '--json'], { env: stricter });
  expect({ status: resumed.status, codes: codes(resumed) }).toEqual({ status: 0, codes: ['blocked_origin'] });
  expect(site.posts).toHaveLength(1);
  expect(new Set(site.requests.map(({ host }) => host))).toEqual(new Set(['shop.localhost']));
});

test('a run stops when its command goes away', async ({ app, model, belay }) => {
  const env = { BELAY_HOME: app.home };
  model.play(script(hang()));
  const running = belay.start(['run', 'Wait', '--json'], { env });
  await running.event('start');
  running.child.kill('SIGKILL');
  await expect.poll(() => statusOf(belay, env)).toBe('stopped');
});

test("an MCP client's questions go to the dialog, and Stop ends its session", async ({ app, site, belay }) => {
  const person = () => ({ action: 'accept', content: { approve: true } });
  const mcp = await connect(belay, ['--allow', 'http://shop.localhost:*'], { env: { BELAY_HOME: app.home }, person });
  const ref = await mcp.find(site.page(checkout), 'Pay now');
  expect((await mcp.call('screenshot')).content[1]).toMatchObject({ type: 'image' });

  const cancel = new AbortController();
  const cancelled = mcp.call('click', { ref }, { signal: cancel.signal });
  await app.person.dialog(dialog);
  cancel.abort();
  await expect(cancelled).rejects.toThrow();
  await expect.poll(() => app.person.windows(dialog)).toEqual([]);

  const denied = mcp.call('click', { ref });
  await app.person.answer(dialog, 'Escape');
  expect((await denied).code).toBe('denied');
  expect({ asked: mcp.asked, posts: site.posts }).toEqual({ asked: [], posts: [] });

  const [{ run }] = await app.call('run.open');
  await app.call('run.stop', { run });
  expect(await mcp.call('snapshot')).toMatchObject({ isError: true, code: 'stopped' });
});

test('an address opens in the app, and the doctor asks the app about its keyring', async ({
  app,
  display,
  site,
  belay,
}) => {
  const env = { BELAY_HOME: app.home, DISPLAY: display.env.DISPLAY };
  const url = site.page('<title>Hello</title>');
  expect((await belay.run([url.replace('http://', '')], { env })).status).toBe(0);
  await expect.poll(app.activeTab).toMatchObject({ url, profile: { name: 'Personal' } });
  expect((await belay.run(['doctor'], { env })).stdout).toMatch(/^keyring +\w+ +The app /m);
});
