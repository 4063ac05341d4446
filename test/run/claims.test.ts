import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect } from 'vitest';
import { answers, test } from '../support/belay.ts';
import { openBilling } from '../support/offices.ts';
import { sample } from '../support/sampling.ts';
import { call, click, fill, select, snapshot } from '../support/script.ts';
import { openShop } from '../support/shop.ts';

async function parkOnInvoice(belay, site) {
  const billing = openBilling(site);
  const run = await belay.run({ url: billing.url, steps: [click('Pay', { row: 'INV-102' })] });
  expect({ status: run.status, paid: billing.paid() }).toEqual({ status: 'parked', paid: [] });
  return { billing, id: run.id };
}

/** A list whose rows a test can change. Each row's button posts the row's key. */
function openList(site, rows) {
  const row = ([key, text]) =>
    `<tr><td>${text}<td><button onclick="fetch('/pay', { method: 'POST', body: '${key}' })">Pay</button>`;
  const list = {
    rows,
    url: site.page(() => `<table>${Object.entries(list.rows).map(row).join('')}</table>`),
    paid: () => site.posts.map(({ body }) => body),
  };
  return list;
}

// With its tab still open, the run must not trust the page that has stood there all along.
describe.for(['after a restart', 'with its tab still open'])('%s', (when) => {
  const comeBack = (belay) => when === 'after a restart' && belay.restart();

  test('a yes finds its row after the rows have moved', async ({ belay, site }) => {
    const { billing, id } = await parkOnInvoice(belay, site);
    const [first, asked, last] = billing.invoices;
    billing.invoices = [last, { ...asked, id: 'INV-100' }, first, asked];
    await comeBack(belay);
    expect(await belay.resume(id, 'approve')).toMatchObject({ status: 'done', questions: [] });
    expect(billing.paid()).toEqual(['INV-102']);
  });

  test.for([
    ['amount', '$755.00', /Amount: .*\$755\.00.* \(was .*\$75\.50/],
    ['payee', 'Harbour Fright Co', /Harbour Fright Co.* \(was .*Harbour Freight Co/],
  ])('a changed %s is a new question with old and new', async ([fact, value, shown], { belay, site }) => {
    const { billing, id } = await parkOnInvoice(belay, site);
    billing.invoices[1][fact] = value;
    await comeBack(belay);
    expect(await belay.resume(id, 'approve')).toMatchObject({
      status: 'parked',
      questions: [expect.stringMatching(shown)],
    });
    expect(billing.paid()).toEqual([]);
    expect(await belay.resume(id, 'approve')).toMatchObject({ status: 'done', questions: [] });
    expect(billing.paid()).toEqual(['INV-102']);
  });

  test.for([
    ['has vanished', (invoices) => invoices.splice(1, 1)],
    ['has a twin', (invoices) => invoices.push(invoices[1])],
  ])(
    'nothing is pressed when the row %s, and the model gets a snapshot',
    async ([, change], { belay, site, model }) => {
      const { billing, id } = await parkOnInvoice(belay, site);
      change(billing.invoices);
      await comeBack(belay);
      expect(await belay.resume(id, 'approve')).toMatchObject({ status: 'done', questions: [] });
      expect(billing.paid()).toEqual([]);
      expect(model.results.at(-1).text).toMatch(/nothing was pressed.*INV-103/s);
    },
  );
});

test.for([
  ['field', '<label>Copies <input name=to value=VALUE></label>', '1', '10'],
  ['address', '<label>To <input name=to value=VALUE></label>', 'depot@freight.example', 'depot@fright.example'],
  ['hidden IBAN', '<input type=hidden name=to value=VALUE>', 'DE89370400440532013000', 'DE02120300000000202051'],
  ['hidden account', '<input type=hidden name=account value=VALUE>', '1234567890', '1987654321'],
])('a changed %s in a form is a new question with old and new', async ([, field, old, changed], { belay, site }) => {
  let value = old;
  const url = site.page(
    () => `<form method=post action=/send><p>Transfer</p>${field.replace('VALUE', value)}<button>Send</button></form>`,
  );
  const { id } = await belay.run({ url, steps: [click('Send')] });
  value = changed;
  const again = await belay.resume(id, 'approve');
  expect(again).toMatchObject({
    status: 'parked',
    questions: [expect.stringContaining(`"${changed}" (was "${old}")`)],
  });
  expect(site.posts).toEqual([]);
  await belay.resume(id, 'approve');
  expect(site.posts.map(({ body }) => decodeURIComponent(body).split('=')[1])).toEqual([changed]);
});

test('clocks, countdowns and tokens that differ on every load do not void a claim', async ({ belay, site }) => {
  let loads = 0;
  const url = site.page(
    () => `<form method=post action=/order><p>Total $12.00<p>It is 10:1${++loads}:07<p>Seats held for ${20 - loads} minutes
      <p>Prices checked ${loads} seconds ago<input type=hidden name=authenticity_token value=t${loads}>
      <input type=hidden name=state value=${crypto.randomUUID()}><label>City <input name=city></label>
      <button>Place order (<span id=left>0:5${loads}</span>)</button></form>
      <script>setInterval(() => { left.textContent = '0:' + (left.textContent.slice(2) - 1) }, 1000)</script>`,
  );
  const { id } = await belay.run({ url, steps: [fill('City', 'Lyon'), click(/Place order/)] });
  await belay.restart();
  expect(await belay.resume(id, 'approve')).toMatchObject({ status: 'done', questions: [] });
  expect(site.posts.map(({ body }) => body)).toEqual([expect.stringMatching(/token=t2&.*city=Lyon/)]);
});

const pay = `fetch('/order', { method: 'POST' })`;
test.for(
  sample(
    [
      ['an option', `<select aria-label=Step onchange="${pay}"><option>Wait<option>Pay now</select>`],
      [
        'an option that a script draws',
        `<div role=combobox id=step aria-label=Step tabindex=0 aria-controls=steps onclick="steps.hidden = false">Wait</div>
      <div role=listbox id=steps hidden><div role=option>Hold for $2.00</div>
      <div role=option onclick="step.textContent = textContent; steps.hidden = true; ${pay}">Pay now</div></div>`,
      ],
      ['a drop', `<p draggable=true>Voucher</p><button ondragover="return false" ondrop="${pay}">Pay now</button>`],
    ],
    3,
  ),
)('a yes to a payment by %s holds while a countdown runs', async ([way, html], { belay, site }) => {
  const url = site.page(`<section><p>Total $12.00<p>Held for <span id=left>9:59</span></p>${html}</section>
    <script>setInterval(() => { left.textContent = '9:' + (left.textContent.slice(2) - 1) }, 1000)</script>`);
  const drop = ({ refOf }) => call('drag', { ref: refOf('Voucher'), to: refOf('Pay now') });
  const steps = [snapshot(), way === 'a drop' ? drop : select('Step', 'Pay now')];
  const { questions } = await belay.run({ url, steps, person: answers(() => sleep(1100, 'once')) });
  expect([questions, site.posts.length]).toEqual([[expect.stringContaining('$12.00')], 1]);
});

describe('rows with no identifier', () => {
  const [rent, water, power] = ['Rent <td>$900.00', 'Water <td>$30.00', 'Power <td>$80.00'];
  test.for([
    ['are told apart by their facts', { power, rent, water }, 'done', ['water']],
    ['are left alone when none has the facts', { rent, power }, 'done', []],
    ['ask again when only another is left', { rent }, 'parked', []],
  ])('%s', async ([, rows, status, paid], { belay, site }) => {
    const list = openList(site, { rent, water, power });
    const { id } = await belay.run({ url: list.url, steps: [click('Pay', { row: 'Water' })] });
    list.rows = rows;
    expect({ status: (await belay.resume(id, 'approve')).status, paid: list.paid() }).toEqual({ status, paid });
  });
});

test('a yes for one time of day never goes to the row of another', async ({ belay, site }) => {
  const list = openList(site, { early: 'Ferry at 10:30 <td>$30.00', late: 'Ferry at 14:00 <td>$30.00' });
  const { id } = await belay.run({ url: list.url, steps: [click('Pay', { row: '10:30' })] });
  list.rows = { late: list.rows.late };
  expect(await belay.resume(id, 'approve')).toMatchObject({ status: 'parked' });
  expect(list.paid()).toEqual([]);
});

test('a site that is down on the way back costs neither the question nor the fields', async ({ belay, site, shop }) => {
  const { id } = await belay.run({ url: shop.checkout, steps: [fill('City', 'Lyon'), click('Place order')] });
  await belay.restart();
  site.page((_request, response) => void response.destroy(), { path: '/checkout' });
  expect(await belay.resume(id, 'approve')).toMatchObject({ status: 'failed' });
  openShop(site);
  expect(await belay.resume(id, 'approve')).toMatchObject({ status: 'done', questions: [] });
  expect(shop.orders.map(({ body }) => body)).toEqual(['city=Lyon']);
});

test('a yes that was given once cannot be given again', async ({ belay, site }) => {
  const { billing, id } = await parkOnInvoice(belay, site);
  const first = belay.resume(id, 'approve');
  await expect(belay.resume(id, 'approve')).rejects.toThrow(/is working, so there is nothing to resume/);
  await first;
  await expect(belay.resume(id, 'approve')).rejects.toThrow(/is done, so there is nothing to resume/);
  expect(billing.paid()).toEqual(['INV-102']);
});

test('a late no reaches the model, and the claim is not asked again', async ({ belay, site, model }) => {
  const { billing, id } = await parkOnInvoice(belay, site);
  await belay.restart();
  const run = await belay.resume(id, 'deny', { steps: [click('Pay', { row: 'INV-102' })] });
  expect({ status: run.status, asked: run.questions, paid: billing.paid() }).toEqual({
    status: 'done',
    asked: [],
    paid: [],
  });
  expect(model.results.at(-3).text).toMatch(/^denied: The person said no/);
  expect(model.results.at(-1).text).toMatch(/^denied: The person has already said no/);
});

test.for([
  ['a countdown goes on', 'Seats held for', '', 1],
  ['the train turns into another', 'Train', "time.textContent = '05:10'", 0],
])('a yes holds or not when %s', async ([, words, change, orders], { belay, site }) => {
  // Half a day from now, so that it is never the present time.
  const hours = (new Date().getHours() + 12) % 24;
  const ticks = `let left = 40; setInterval(() => { time.textContent = '${hours}:' + --left }, 1000)`;
  const url =
    site.page(`<form method=post action=/book><p>${words} <span id=time>${hours}:40</span></p><button>Book now</button></form>
    <script>${change ? `new EventSource('/cue').onmessage = () => { ${change}; fetch('/changed') }` : ticks}</script>`);
  const cue = Promise.withResolvers();
  site.page(
    (_request, response) =>
      cue.promise.then(
        () => void response.writeHead(200, { 'content-type': 'text/event-stream' }).end('data: now\n\n'),
      ),
    { path: '/cue' },
  );
  const thinkItOver = async () => {
    cue.resolve();
    await (change ? expect.poll(() => site.requests.map(({ path }) => path)).toContain('/changed') : sleep(1200));
    return 'once';
  };
  const run = await belay.run({ url, steps: [click('Book now')], person: answers(thinkItOver) });
  expect(run.questions).toEqual([expect.stringContaining(change ? `"Train ${hours}:40"` : '"Seats held for"')]);
  expect(site.posts).toHaveLength(orders);
});

test('a yes outlasts the text that its row shows under the pointer', async ({ belay, site }) => {
  const url = site.page(`<style>tr .size, tr:hover .date { display: none } tr:hover .size { display: inline }</style>
    <table style="margin-top: 99px"><tr><td>Invoice from Ann <span class=date>Monday</span><span class=size>Large</span>
    <td><button onclick="fetch('/pay', { method: 'POST' })">Pay now</button></table>`);
  const run = await belay.run({ url, steps: [click('Pay now')], person: answers('once') });
  expect([run.questions.length, site.posts.length]).toEqual([1, 1]);
});

test.for([
  ['in a dialog', 'sure.showModal()', click('Yes')],
  ['in a box', "confirm('Sure?') && remove7()", call('dialog', { accept: true })],
])(
  'a deletion with an "are you sure?" %s asks once, at that step, and names its row',
  async ([, open, answer], { belay, site, model }) => {
    const url = site.page(`<script>const remove7 = () => fetch('/rows/7', { method: 'DELETE' })</script>
    <table><tr><td>Water bill<td><button onclick="${open}">Delete</button></table>
    <dialog id=sure><p>Sure?</p><button onclick="remove7()">Yes</button></dialog>`);
    const resultsWhenAsked = [];
    const person = answers(() => resultsWhenAsked.push(model.results.at(-1).text) && 'once');
    const run = await belay.run({ url, profile: 'Work', steps: [click('Delete'), answer], person });
    expect(run.questions).toEqual([expect.stringContaining('In the row: "Water bill"')]);
    expect([resultsWhenAsked, site.posts.length]).toEqual([[expect.stringMatching(/^Clicked "Delete"/)], 1]);
  },
);

test('a "Submit" that sends nothing and a "Reply" that opens an editor ask nothing', async ({ belay, site, model }) => {
  const editor = site.page('<textarea aria-label=Text></textarea>');
  const url = site.page(`<input aria-label=Sum value=4><button onclick="this.textContent = 'Right'">Submit</button>
    <button onclick="location = '${editor}'">Reply</button>`);
  const run = await belay.run({ url, profile: 'Work', steps: [click('Submit'), click('Reply')] });
  expect([run.questions, model.results.at(-1).text]).toEqual([[], expect.stringContaining('textbox "Text"')]);
});
