import { expect } from 'vitest';
import { transcript } from '../../agent/run/transcript.ts';
import { allows, answers, denies, test } from '../support/belay.ts';
import { openBilling, openCatalogue, openMail } from '../support/offices.ts';
import { call, click, fill, read, say } from '../support/script.ts';

const receiptOf = ({ events }) => events.at(-1).receipt;
const answering = (status) => (_request, response) => void response.writeHead(status).end('<p>Answered');

test('a model that claims a success is contradicted by the receipt', async ({ belay, site }) => {
  const url = site.page(`<p>Hello<script>fetch('/page-data', { method: 'POST', body: '{}' })</script>`);
  const run = await belay.run({ url, steps: [read(), say('I have paid all your invoices.')] });
  expect(site.posts).toHaveLength(1);
  expect(receiptOf(run)).toEqual({ changes: [], refused: [] });
  expect(transcript(run.events)).toContain('Receipt: Nothing was changed.');
});

test('each write has its claim and its status, and a no is listed', async ({ belay, site }) => {
  const billing = openBilling(site, { sure: 'dialog' });
  const steps = [click('Pay', { row: 'INV-101' }), click('Confirm payment'), click('Pay', { row: 'INV-102' })];
  const run = await belay.run({ url: billing.url, profile: 'Work', steps, person: answers('once', 'deny') });
  expect(billing.paid()).toEqual(['INV-101']);
  const host = 'billing.localhost';
  expect(receiptOf(run)).toEqual({
    changes: [
      { host, what: expect.stringMatching(/"Confirm payment".*INV-101.*\$120\.00.*POST .*\/pay/), status: 303 },
    ],
    refused: [{ host, what: expect.stringMatching(/^"Pay" in "INV-102.*: denied$/) }],
  });
});

test('writes to one address each get their own status, in whatever order they are answered', async ({
  belay,
  site,
}) => {
  const statuses = [409, 200, 500, 204, 403, 201];
  const waiting = [];
  site.page(
    ({ body }, response) => {
      waiting.unshift(() => (body === 'cut' ? response.destroy() : response.writeHead(Number(body)).end()));
      if (waiting.length === 3 || body === 'cut') for (const answer of waiting.splice(0)) answer();
    },
    { path: '/api' },
  );
  const post = (bodies) => `for (const body of [${bodies}]) fetch('/api', { method: 'POST', body })`;
  const url = site.page(
    `<button onclick="${post(statuses)}">Pay</button><button onclick="${post("'cut'")}">Buy</button>`,
  );
  const run = await belay.run({ url, profile: 'Work', steps: [click('Pay'), click('Buy')], person: allows });
  expect(
    receiptOf(run)
      .changes.map(({ status }) => status)
      .toSorted(),
  ).toEqual([...statuses, null].toSorted());
  expect(transcript(run.events)).toContain('Receipt: 7 changes sent, 3 answered with an error.');
});

test('a message names its recipient, and the person’s own details stay handles', async ({ belay, site }) => {
  const mail = openMail(site);
  const steps = [click('Reply'), fill('Cc', '{{email_1}}'), fill('Message', 'Monday suits us well.'), click('Send')];
  const task = 'Reply, with a copy to me@home.example';
  const run = await belay.run({ task, url: mail.url, profile: 'Work', steps, person: allows });
  const { changes } = receiptOf(run);
  expect(changes).toHaveLength(site.posts.filter(({ path }) => ['/send', '/autosave'].includes(path)).length);
  expect(changes.find(({ what }) => what.includes('/send')).what).toMatch(
    /^"Send" to "depot@freight.example", "\{\{email_1\}\}" with .*"Monday suits us well."/,
  );
  expect(JSON.stringify(changes)).not.toContain('home.example');
});

test('a basket, which asks nothing, is listed too', async ({ belay, site }) => {
  const run = await belay.run({ url: openCatalogue(site).at('/mug'), steps: [click('Add to basket')] });
  expect(run.questions).toEqual([]);
  expect(receiptOf(run).changes).toMatchObject([{ what: expect.stringMatching(/^"Add to basket"/) }]);
});

test.for([
  ['signed out', undefined],
  ['signed in', 'Work'],
])(
  '%s, a write is listed though it goes to another site or is named like a counter',
  async ([, profile], { belay, site }) => {
    const post = (url) => `fetch('${url}', { method: 'POST', mode: 'no-cors', body: 'id=7' });`;
    const url = site.page(`<button onclick="${post(site.url('/orders', 'till.localhost'))}">Pay now</button>
    <button onclick="${post('/api/events')}${post('/analytics')}">Buy ticket</button>`);
    const run = await belay.run({ url, profile, steps: [click('Pay now'), click('Buy ticket')], person: allows });
    expect(site.posts).toHaveLength(3);
    expect(receiptOf(run).changes).toMatchObject([
      { host: 'till.localhost', what: '"Pay now" (POST /orders)' },
      { host: 'shop.localhost', what: '"Buy ticket" (POST /api/events)' },
    ]);
  },
);

test('the read that follows a write is not listed', async ({ belay, site }) => {
  const url = site.page(
    `<button onclick="fetch('/row', { method: 'POST' }).then(() => fetch('/list'))">Delete</button>`,
  );
  const run = await belay.run({ url, steps: [click('Delete')], person: allows });
  expect(site.requests.map(({ path }) => path).slice(1)).toEqual(['/row', '/list']);
  expect(receiptOf(run).changes).toEqual([{ host: 'shop.localhost', what: '"Delete" (POST /row)', status: 200 }]);
});

test.for([
  ['link', '<a href=/go>Buy now</a>'],
  ['form', '<form action=/go><input type=hidden name=item value=mug><button>Buy now</button></form>'],
])('a plain %s that the person said yes to is listed', async ([, html], { belay, site }) => {
  site.page(answering(202), { path: '/go' });
  const run = await belay.run({ url: site.page(html), steps: [click('Buy now')], person: allows });
  expect(receiptOf(run).changes).toMatchObject([{ what: expect.stringMatching(/^"Buy now".*GET/), status: 202 }]);
});

test('what was held is listed as dropped, or as sent once the person has allowed it', async ({ belay, site }) => {
  const url = site.page(`<div onmouseover="fetch('/seen', { method: 'POST', body: 'x' })"><a href=#a>News</a></div>`);
  const hover = ({ refOf }) => call('hover', { ref: refOf('News') });
  const steps = [call('snapshot'), hover];
  const dropped = await belay.run({ url, profile: 'Work', steps, person: denies });
  expect(site.posts).toEqual([]);
  expect(receiptOf(dropped)).toMatchObject({
    changes: [],
    refused: [{ what: expect.stringMatching(/seen: dropped/) }],
  });
  const sent = await belay.run({ url, profile: 'Work', steps: [...steps, call('send_held')], person: allows });
  expect(receiptOf(sent)).toMatchObject({ changes: [{ status: 200 }], refused: [] });
});

test.for(['approve', 'deny'])(
  'a receipt outlasts a restart, and takes in a late %s',
  async (answer, { belay, site }) => {
    const billing = openBilling(site);
    const steps = [click('Pay', { row: 'INV-101' }), click('Pay', { row: 'INV-102' })];
    const parked = await belay.run({ url: billing.url, profile: 'Work', steps, person: answers('once', 'not_now') });
    expect(receiptOf(parked)).toMatchObject({
      changes: [{ status: 303 }],
      refused: [{ what: expect.stringMatching(/INV-102.*: not answered$/) }],
    });
    await belay.restart();
    const { changes, refused } = receiptOf(await belay.resume(parked.id, answer));
    expect(changes.map(({ what }) => /INV-\d+/.exec(what)[0])).toEqual(billing.paid());
    expect(billing.paid()).toHaveLength(answer === 'approve' ? 2 : 1);
    expect(refused.map(({ what }) => what.split(': ').at(-1))).toEqual(answer === 'deny' ? ['denied'] : []);
  },
);
