import { expect } from 'vitest';
import { answers, test } from '../support/belay.ts';
import { inDatabase } from '../support/indexed-db.ts';
import { openCatalogue, openDocument, openMail } from '../support/offices.ts';
import { call, click, fill, httpError, navigate, read, select, snapshot, stop } from '../support/script.ts';

const accept = call('dialog', { accept: true });
const bodies = (site, path) =>
  site.posts.filter((post) => post.path === path).map(({ body }) => decodeURIComponent(body));

/** Runs until it parks, restarts, and resumes with `answer`. */
async function parkAndResume(belay, task, answer, then?) {
  const parked = await belay.run(task);
  expect(parked.status).toBe('parked');
  await belay.restart();
  return belay.resume(parked.id, answer, then);
}

test.for([
  ['needed no yes', 'Tidy up', answers('unanswered')],
  ['had a yes of its own', 'Pay', answers('once', 'unanswered')],
])('a confirm box is opened again by a press that %s', async ([, label, person], { belay, site }) => {
  const url = site.page(
    `<p>Lantern Power $10.00 <button onclick="confirm('A fee of $4.00 applies') && fetch('/done', { method: 'POST' })">${label}</button>`,
  );
  const run = await parkAndResume(belay, { url, person, steps: [click(label), accept] }, 'approve');
  expect(run).toMatchObject({ status: 'done', questions: [] });
  expect(site.posts).toHaveLength(1);
});

test('a parked run keeps its IndexedDB, but for a database that cannot be copied whole', async ({
  belay,
  site,
  model,
}) => {
  const url =
    site.page(`<button onclick="keep()">Keep</button> <form><p>One mug <button type=button onclick="pay()">Pay now</button></form><script>${inDatabase}
    const thing = { user: 'ada', at: new Date(5), big: 7n, none: [undefined, null, NaN], bytes: new Uint16Array([1, 300]),
      tags: new Map([['a', new Set([true])]]), file: new File(['Hi'], 'note.txt') };
    async function keep() {
      for (const key of [1, 2, 3, [4, 'x']]) await inDatabase((store) => store.put(thing, key));
      await inDatabase((store) => store.put('x'.repeat(3_000_000), 1), 'drafts');
      await inDatabase((store) => store.put('x'.repeat(10_000_000), 1), 'cache');
      document.body.append('Kept');
    }
    async function pay() {
      const [{ at, big, none, bytes, tags, file }, ...rest] = await inDatabase((store) => store.index('user').getAll('ada'));
      const names = (await indexedDB.databases()).map(({ name }) => name);
      const body = [at.getTime(), big + 1n, none.map(String), bytes, tags.get('a').has(true), file.name, await file.text(), rest.length, names];
      document.body.append('Found ' + body.join(' '));
    }
    onunhandledrejection = ({ reason }) => document.body.append('Found ' + reason)</script>`);
  const steps = [click('Keep'), call('wait', { text: 'Kept' }), click('Pay now')];
  const run = await parkAndResume(belay, { url, steps }, 'approve', {
    steps: [call('wait', { text: 'Found' }), read()],
  });
  expect(model.results.at(-1).text).toContain('Found 5 8 undefined,null,NaN 1,300 true note.txt Hi 3 app,drafts\n');
  expect(JSON.stringify(run.events)).toContain('shop.localhost stores in the browser could not be carried over');
});

test('a held write is aborted, and its action is made afresh', async ({ belay, site }) => {
  const url = site.page(`<p>Weekly report <button onclick="fetch('/archive', { method: 'POST' })">Archive</button>`);
  const { id } = await belay.run({ url, profile: 'Work', steps: [click('Archive')] });
  await belay.restart();
  expect(site.posts).toEqual([]);
  expect(await belay.resume(id, 'approve')).toMatchObject({ status: 'done', questions: [] });
  expect(site.posts).toHaveLength(1);
});

test('a held autosave goes out once, after a late yes', async ({ belay, site }) => {
  const notes = openDocument(site);
  const run = await parkAndResume(
    belay,
    { url: notes.url, profile: 'Work', steps: [fill('Notes', 'Hello')] },
    'approve',
  );
  expect(run).toMatchObject({ status: 'done', questions: [] });
  expect(notes.saved().map(({ body }) => body)).toEqual(['Hello']);
});

test.for([
  ['approve', 1],
  ['deny', 0],
])('a question of scope takes a late %s', async ([answer, loads], { belay, site }) => {
  const url = site.page(`<a href="${site.page('<p>Elsewhere', { host: 'other.localhost' })}">More</a>`);
  const run = await parkAndResume(belay, { url, steps: [click('More')] }, answer);
  expect(run).toMatchObject({ status: 'done', questions: [] });
  expect(site.requestsTo('other.localhost')).toHaveLength(loads);
});

test('an e-mail handle keeps its value, and filled fields come back each time', async ({ belay, site, model }) => {
  const steps = [
    fill('Name', 'A Customer'),
    select('Country', 'France'),
    fill('E-mail', '{{email_1}}'),
    click('Place order'),
  ];
  const task = { task: 'Order as someone@mail.example', url: openCatalogue(site).at('/checkout'), steps };
  const second = await parkAndResume(belay, task, 'approve');
  expect(second.questions).toEqual([expect.stringContaining('Place order')]);
  await belay.restart();
  expect(await belay.resume(second.id, 'approve')).toMatchObject({ status: 'done', questions: [] });
  expect(bodies(site, '/order')).toEqual(['name=A+Customer&email=someone@mail.example&country=France']);
  expect(model.received).not.toContain('someone@');
});

test('parked inside fill_form, the model is told that the later fields are still to do', async ({
  belay,
  site,
  model,
}) => {
  const form = ({ refOf }) =>
    call('fill_form', {
      fields: [
        { ref: refOf('Name'), text: 'A Customer' },
        { ref: refOf('E-mail'), text: '{{email_1}}' },
        { ref: refOf('Country'), option: 'France' },
      ],
    });
  const url = openCatalogue(site).at('/checkout');
  await parkAndResume(
    belay,
    { task: 'Use someone@mail.example', url, steps: [snapshot(), form, snapshot()] },
    'approve',
  );
  expect(model.received).toContain('filled only up to the field that was asked about');
  expect(model.results.at(-1).text).toMatch(/"A Customer".*"\{\{email_1\}\}".*"Spain"/s);
});

test("the model's question is asked again, or takes a late answer", async ({ belay, shop, model }) => {
  const again = await parkAndResume(
    belay,
    { url: shop.home, steps: [call('ask', { question: 'Which colour?' })] },
    undefined,
  );
  expect(again).toMatchObject({ status: 'parked', questions: ['The model asks: Which colour?'] });
  expect(await belay.resume(again.id, { text: 'Green' })).toMatchObject({ status: 'done' });
  expect(model.results).toEqual([{ tool: 'ask', isError: false, text: 'The person answered: Green' }]);
});

test('with no window a handoff parks, resuming is Resume, and the count of two survives restarts', async ({
  belay,
  shop,
  model,
}) => {
  const steps = [stop('One', true), stop('Two', true), stop('Three', true)];
  const second = await parkAndResume(belay, { url: shop.account, steps }, undefined);
  expect(model.results).toMatchObject([{ isError: false, text: expect.stringContaining('pressed Resume') }]);
  expect(second.events.filter(({ type }) => type === 'handoff')).toMatchObject([
    { handoff: { reason: 'Two', left: 0 } },
  ]);
  await belay.restart();
  expect(await belay.resume(second.id)).toMatchObject({
    status: 'stopped',
    answer: expect.stringContaining('help on the page a third time'),
  });
});

test('what was read while signed in still marks the conversation after a restart', async ({ belay, site, shop }) => {
  const steps = [read(), httpError(400), navigate(shop.home)];
  const { id } = await belay.run({
    task: 'Compare with shop.localhost',
    url: openMail(site).url,
    profile: 'Work',
    steps,
  });
  await belay.restart();
  const run = await belay.resume(id);
  expect(run.questions).toEqual([expect.stringContaining('signed in to mail.localhost could reach shop.localhost')]);
  expect(site.requestsTo('shop.localhost')).toEqual([]);
});

test('a page that cannot be loaded again without loss is used as it stands', async ({ belay, site }) => {
  const mail = openMail(site);
  const { id } = await belay.run({ url: mail.url, steps: [click('Reply'), fill('Message', 'Monday'), click('Send')] });
  expect(await belay.resume(id, 'approve')).toMatchObject({ status: 'done', questions: [] });
  expect(mail.sent().map(({ body }) => body)).toEqual([expect.stringContaining('text=Monday')]);
});

test('the address that an allowed action loaded is not loaded again', async ({ belay, site }) => {
  const url = site.page(
    '<form action=/buy><input type=hidden name=item value=7><p>Mug $12.00</p><button>Buy now</button></form>',
  );
  const steps = [click('Buy now'), snapshot(), call('ask', { question: 'Anything else?' })];
  await parkAndResume(belay, { url, person: answers('once'), steps }, { text: 'No' });
  expect(site.requests.filter(({ path }) => path === '/buy')).toHaveLength(1);
});

test.for([
  ['approve', 1],
  ['deny', 0],
])('a first page that redirects out of scope is settled by %s', async ([answer, loads], { belay, site }) => {
  const location = site.url('/', 'other.localhost');
  const url = site.page((_request, response) => void response.writeHead(302, { location }).end());
  expect(await parkAndResume(belay, { url, steps: [] }, answer)).toMatchObject({ status: 'done', questions: [] });
  expect(site.requestsTo('other.localhost')).toHaveLength(loads);
});

test.for([
  ['the same facts', 'Monday', 'done', 1],
  ['other facts', 'Friday', 'parked', 0],
])(
  'a yes waits for a form that the agent must open again, here with %s',
  async ([, day, status, sent], { belay, site }) => {
    const mail = openMail(site);
    const reply = (text) => [click('Reply'), fill('Message', text), click('Send')];
    const run = await parkAndResume(belay, { url: mail.url, steps: [...reply('Monday'), ...reply(day)] }, 'approve');
    expect({ status: run.status, sent: mail.sent().length }).toEqual({ status, sent });
  },
);

test('a press whose order has left is not made again to reach the box that followed it', async ({ belay, site }) => {
  const url = site.page(
    `<button onclick="fetch('/order', { method: 'POST' }).then(() => confirm('Add a receipt for $2?'))">Next</button>`,
  );
  await parkAndResume(belay, { url, steps: [click('Next'), accept] }, 'approve');
  expect(site.posts).toHaveLength(1);
});

test('boxes that were clicked come back, and keys that change on each load void nothing', async ({ belay, site }) => {
  const url = site.page(
    () => `<form method=post action="/order?nonce=${Math.random()}"><input type=hidden name=form_key value=${Math.random().toString(36).slice(2)}>
      <label><input type=radio name=by value=post checked> Post</label><label><input type=radio name=by value=express> Express</label>
      <label><input type=checkbox name=wrap> Gift wrap</label><button>Place order</button></form>`,
  );
  const run = await parkAndResume(
    belay,
    { url, steps: [click('Express'), click('Gift wrap'), click('Place order')] },
    'approve',
  );
  expect(run.questions).toEqual([]);
  expect(bodies(site, '/order')).toEqual([expect.stringMatching(/by=express&wrap=on$/)]);
});

test('a file that the page makes is saved after a late yes', async ({ belay, site }) => {
  const url = site.page(`<button onclick="Object.assign(document.createElement('a'),
    { href: window.URL.createObjectURL(new Blob(['a'])), download: 'list.csv' }).click()">Make a list</button>`);
  const run = await parkAndResume(belay, { url, steps: [click('Make a list')] }, 'approve');
  expect(run.events).toContainEqual(expect.objectContaining({ text: expect.stringMatching(/^Saved .*list\.csv$/) }));
});

test('a no is taken even when the page no longer loads', async ({ belay, site, model }) => {
  let isUp = true;
  const url = site.page((_request, response) => (isUp ? '<button>Pay now</button>' : void response.destroy()));
  const { id } = await belay.run({ url, steps: [click('Pay now')] });
  await belay.restart();
  isUp = false;
  expect(await belay.resume(id, 'deny')).toMatchObject({ status: 'done' });
  expect(model.results.at(-1).text).toMatch(/^denied: The person said no/);
});

test('the record of a question holds no part of a secret that its text was cut in', async ({ belay, site }) => {
  const url = site.page(`<form method=post><p>${'x'.repeat(88)} Zq7-walrus-92k</p><button>Pay now</button></form>`);
  const run = await belay.run({ task: 'Pay. My password is Zq7-walrus-92k', url, steps: [click('Pay now')] });
  expect(run.questions[0]).toContain('xxxx');
  expect(JSON.stringify(run.events)).not.toContain('Zq7-wal');
});
