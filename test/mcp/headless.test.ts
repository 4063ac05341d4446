import { expect } from 'vitest';
import { checkout, test } from '../cli/fixtures.ts';
import { connect } from './client.ts';

const local = ['--headless', '--allow', 'http://shop.localhost:*'];
const never = () => new Promise(() => {});

test('a client browses in one run, which is done when it leaves', async ({ site, belay }) => {
  const env = { BELAY_ALLOWED_ORIGINS: 'http://other.localhost:*' };
  const mcp = await connect(belay, local, { env });
  expect(await belay.runs()).toEqual([]);

  const pages = [site.page('<h1>First</h1>', { host: 'other.localhost' }), site.page('<h1>Second</h1>')];
  const together = await Promise.all(pages.flatMap((url) => [mcp.call('navigate', { url }), mcp.call('read')]));
  expect([together[1].text, together[3].text]).toEqual([
    expect.stringContaining('# First'),
    expect.stringContaining('# Second'),
  ]);
  const { content, structuredContent } = await mcp.call('screenshot');
  const [, image] = content;
  expect(structuredContent).toBeUndefined();
  expect(Buffer.from(image.data, 'base64').subarray(1, 4).toString()).toBe('PNG');

  // Nobody can clear a handoff here, and the profile stays signed out: the next host opens unasked.
  expect((await mcp.call('stop', { reason: 'Sign in', person_can_clear: true })).code).toBe('denied');
  await mcp.call('read');
  expect((await mcp.call('navigate', { url: pages[0] })).ok).toBe(true);

  const ref = await mcp.find(site.page(checkout), 'Pay now');
  expect(await mcp.call('click', { ref })).toMatchObject({ isError: true, ok: false, code: 'denied' });
  expect((await mcp.call('navigate', { url: site.url('/', 'third.localhost') })).code).toBe('denied');
  expect({ posts: site.posts, third: site.requestsTo('third.localhost') }).toEqual({ posts: [], third: [] });

  await mcp.client.close();
  expect(await belay.runs()).toMatchObject([{ status: 'done', task: expect.stringContaining('Test client') }]);
});

test.for([
  [[], ['2'], 'done'],
  [['--profile', 'Work'], [], 'stopped'],
])('the field filled last is left when a client goes, given %j', async ([flags, saved, status], { site, belay }) => {
  const mcp = await connect(belay, [...local, ...flags]);
  const url = site.page(`<input aria-label=Seats onblur="fetch('/save', { method: 'POST', body: value })">`);
  expect((await mcp.call('fill', { ref: await mcp.find(url, 'Seats'), text: '2' })).ok).toBe(true);
  await mcp.client.close();
  expect(site.posts.map(({ body }) => body)).toEqual(saved);
  expect(await belay.runs()).toMatchObject([{ status }]);
});

test('a tool that is off, unknown or misused gives a result that starts with its code', async ({ belay }) => {
  const mcp = await connect(belay, local, { env: { BELAY_CAPABILITIES: 'read' } });
  const names = (await mcp.client.listTools()).tools.map(({ name }) => name);
  expect(names).toContain('snapshot');
  expect(names).not.toContain('click');
  for (const [code, name, input] of [
    ['capability_off', 'click', { ref: 'e1' }],
    ['unknown_tool', 'teleport', {}],
    ['bad_input', 'read', { page: 'last' }],
    ['bad_input', 'read', { selector: 'h1' }],
  ]) {
    const text = expect.stringMatching(`^${code}: `);
    expect(await mcp.call(name, input)).toMatchObject({ isError: true, _meta: { ok: false, code }, text });
  }
});

test("only the person's yes, through elicitation, lets a purchase through", async ({ site, belay }) => {
  let answer: unknown;
  const mcp = await connect(belay, local, { person: () => answer });
  const pay = async (total, options?) =>
    mcp.call('click', { ref: await mcp.find(site.page(checkout.replace('12', total)), 'Pay now') }, options);

  const refusals = [{ action: 'cancel' }, { action: 'decline' }, { action: 'accept', content: { approve: false } }];
  for (const [index, refusal] of refusals.entries()) {
    answer = refusal;
    expect((await pay(index + 1)).code).toBe('denied');
  }
  answer = never();
  const cancel = new AbortController();
  const cancelled = pay(4, { signal: cancel.signal });
  await expect.poll(() => mcp.asked).toHaveLength(4);
  cancel.abort();
  await expect(cancelled).rejects.toThrow();
  await expect.poll(() => mcp.asked[3].signal.aborted).toBe(true);
  expect(site.posts).toEqual([]);

  answer = { action: 'accept', content: { approve: true } };
  expect((await pay(5)).ok).toBe(true);
  expect(site.posts).toHaveLength(1);
  expect(mcp.asked[4].message).toMatch(/"Pay now" on shop\.localhost.*\$5\.00/s);
  expect(mcp.asked[4].requestedSchema.properties).toEqual({ approve: expect.objectContaining({ type: 'boolean' }) });
});

test('with --look-only, a change is refused and the person is not asked', async ({ site, belay }) => {
  const person = () => ({ action: 'accept', content: { approve: true } });
  const mcp = await connect(belay, [...local, '--look-only'], { person });
  const url = site.page(`${checkout}<form method=post action=/basket><button>Add to basket</button></form>`);
  for (const label of ['Pay now', 'Add to basket'])
    expect(await mcp.call('click', { ref: await mcp.find(url, label) })).toMatchObject({
      isError: true,
      code: 'look_only',
    });
  expect({ asked: mcp.asked, posts: site.posts }).toEqual({ asked: [], posts: [] });
});

test("the person's secrets stay out of results and later questions", async ({ site, belay }) => {
  const email = 'buyer@mail.example';
  const person = ({ requestedSchema }) =>
    requestedSchema.properties.answer ? { action: 'accept', content: { answer: email } } : { action: 'decline' };
  const mcp = await connect(belay, local, { person });
  expect((await mcp.call('ask', { question: 'Which address?' })).text).toBe('The person answered: {{email_1}}');
  const ref = await mcp.find(site.page('<label>Contact <input></label>'), 'Contact');
  expect((await mcp.call('fill', { ref, text: '{{email_1}}' })).code).toBe('denied');
  expect(mcp.asked[1].message).toContain('{{email_1}}');
  expect(mcp.asked[1].message).not.toContain(email);
});

test('a question that nobody answers in time is a denial', async ({ site, belay }) => {
  const mcp = await connect(belay, ['--headless'], { person: never, env: { BELAY_APPROVAL_TIMEOUT_MS: '200' } });
  expect((await mcp.call('navigate', { url: site.page(checkout) })).code).toBe('denied');
  expect((await mcp.call('ask', { question: 'Still there?' })).code).toBe('denied');
  expect({ asked: mcp.asked.length, requests: site.requests }).toEqual({ asked: 2, requests: [] });
});

test('--profile warns when it would apply nowhere', async ({ belay }) => {
  const run = await belay.run(['mcp', '--headless', '--profile', 'Work']);
  expect(run).toMatchObject({ status: 0, stdout: '', stderr: expect.stringContaining('only to allowed origins') });
});

test('with no display, a call says what to do', async ({ belay }) => {
  const mcp = await connect(belay, []);
  expect(await mcp.call('snapshot')).toMatchObject({ isError: true, text: expect.stringContaining('--headless') });
});
