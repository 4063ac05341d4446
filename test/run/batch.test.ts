import { expect } from 'vitest';
import { allows, answers, denies, test } from '../support/belay.ts';
import { buttonSaying, clickEach, followedBy, formSaying, openList, refsIn, tickBox } from '../support/lists.ts';
import { sample } from '../support/sampling.ts';
import { call, check, click, fill, snapshot } from '../support/script.ts';

const unticks = (...unticked) => answers({ unticked });
const profile = 'Work';
const toolbar = '<div><button onclick="act(ticked())">Delete</button></div>';
const dialog = (text, yes = 'Yes, delete') =>
  `<dialog id=box><p id=words>${text}</p><button onclick="box.close()">Cancel</button><button onclick="box.close(); act(box.dataset.id)">${yes}</button></dialog>`;
const opensDialog = 'box.dataset.id = ID; box.showModal()';

const run = (belay, list, steps, options = {}) =>
  belay.run({ url: list.url, person: allows, ...options, steps: [snapshot(), ...steps] });
const receiptOf = ({ events }) => events.at(-1).receipt;

test('one question lists every item, and an unticked one is denied', async ({ belay, site, model }) => {
  const list = openList(site, { control: buttonSaying('Pay now') });
  const steps = [clickEach('Pay now'), snapshot(), click('Pay now')];
  const done = await run(belay, list, steps, { person: unticks(1) });
  expect(done.questions).toHaveLength(1);
  expect(done.questions[0]).toMatch(/^Press "Pay now" for 4 items on shop.localhost\?\nWhat: This pays/);
  expect(done.questions[0]).toMatch(/Item 2: "Birch ash.*\$20\.50".*Together: 4 items, \$102\.00 in all/s);
  expect(list.acted).toEqual([1, 3, 4]);
  expect(model.results[1].text).toMatch(/3 done, 1 unticked.*Unticked.*Birch/s);
  expect(model.results.at(-1).text).toMatch(/^denied: The person has already said no/);
  const { changes, refused } = receiptOf(done);
  expect(changes.map(({ what, status }) => [what.match(/Ash|Birch|Cedar|Dogwood/)[0], status])).toEqual([
    ['Ash', 200],
    ['Cedar', 200],
    ['Dogwood', 200],
  ]);
  expect(refused).toEqual([{ host: 'shop.localhost', what: expect.stringMatching(/Birch.*denied/) }]);
});

const card = ({ name, amount }, control) => `<div><h3>${name}</h3><div><span>${amount}</span> ${control}</div></div>`;

const pages = [
  ['cards, which mark no rows', { row: card, control: formSaying('Delete') }, 'Delete', {}],
  ['a reload after each', { control: formSaying('Delete') }, 'Delete', {}],
  ['confirm()', { control: buttonSaying('Delete', "confirm('Delete NAME?') && act(ID)") }, 'Delete', {}],
  ['a dialog', { control: buttonSaying('Delete', opensDialog), around: dialog('Are you sure?') }, 'Delete', {}],
  [
    'a named dialog',
    { control: buttonSaying('Delete', opensDialog), around: dialog('Move it to the Bin?', 'Delete') },
    'Delete',
    followedBy('Delete'),
  ],
  ['a toolbar', { control: tickBox, around: toolbar }, 'Select', followedBy('Delete')],
  ['a foreign label', { control: buttonSaying('Arkistoi') }, 'Arkistoi', {}],
  [
    'boxes that send',
    { control: ({ id }) => `<input type=checkbox aria-label=Seen onchange="act(${id})">` },
    'Seen',
    {},
  ],
];

test.for(sample(pages, 3))(
  'with %s, three items cost one question',
  async ([, page, label, more], { belay, site, model }) => {
    const list = openList(site, { count: 3, ...page });
    const { questions } = await run(belay, list, [clickEach(label, more)], { profile, person: unticks(0) });
    expect({ asked: questions.length, acted: list.acted }, model.results.at(-1).text).toEqual({
      asked: 1,
      acted: [2, 3],
    });
  },
);

test('a row that a toolbar leaves ticked is not acted on again', async ({ belay, site }) => {
  const marks = "fetch('/seen', { method: 'POST', body: ticked().join() })";
  const list = openList(site, {
    count: 2,
    control: tickBox,
    around: `<div><button onclick="${marks}">Mark</button></div>`,
  });
  const { questions } = await run(belay, list, [clickEach('Select', followedBy('Mark'))], { profile });
  expect({ asked: questions.length, sent: site.posts.map(({ body }) => body) }).toEqual({ asked: 1, sent: ['1', '2'] });
});

test.for(
  sample(
    [
      ['Delete', [1, 2], /2 done/],
      ['Pay now', [1], /1 not finished.*sent nothing/s],
    ],
    2,
  ),
)('a busy page ignores "%s" once', async ([label, acted, said], { belay, site, model }) => {
  const list = openList(site, {
    count: 2,
    control: buttonSaying(label, '(window.clicks = (window.clicks ?? 0) + 1) === 2 || act(ID)'),
  });
  await run(belay, list, [clickEach(label)]);
  expect(list.acted).toEqual(acted);
  expect(model.results.at(-1).text).toMatch(said);
});

test('ticking boxes signed out asks nothing', async ({ belay, site, model }) => {
  const list = openList(site, { control: tickBox, around: '<button onclick="act(ticked())">Compare</button>' });
  const { questions } = await run(belay, list, [clickEach('Select'), click('Compare')], { person: denies });
  expect({ questions, acted: list.acted }, model.results[1].text).toEqual({ questions: [], acted: [1, 2, 3, 4] });
});

test('an item that has changed by its turn is skipped and named', async ({ belay, site, model }) => {
  const list = openList(site, { count: 3, control: formSaying('Pay now') });
  list.onAct = ([id]) => id === 1 && Object.assign(list.bills[0], { amount: '$920.50' });
  await run(belay, list, [clickEach('Pay now')]);
  expect(list.acted).toEqual([1, 3]);
  expect(model.results.at(-1).text).toMatch(/Skipped:\n- "Pay now" in "Birch ash.*has changed/);
});

test('a box that says more than the list did gets a question of its own', async ({ belay, site }) => {
  const onClick = "confirm(ID === 2 ? 'Pay $900.00?' : 'Are you sure?') && act(ID)";
  const list = openList(site, { count: 3, control: buttonSaying('Pay now', onClick) });
  const { questions } = await run(belay, list, [clickEach('Pay now')], { person: answers('once', 'deny') });
  expect(questions).toEqual([expect.stringContaining('3 items'), expect.stringMatching(/Birch.*\$900\.00/s)]);
  expect(list.acted).toEqual([1, 3]);
});

test('then cannot act on other rows, a draft or a payment that the list did not show', async ({
  belay,
  site,
  model,
}) => {
  const picked = openList(site, { control: tickBox, around: toolbar });
  const first = clickEach('Select', followedBy('Delete'), (refs) => refs.slice(0, 1));
  await run(belay, picked, [check('Select', true, { row: 'Cedar' }), snapshot(), first]);
  expect(model.results.at(-1).text).toMatch(/Other rows of the list are selected/);

  const form = (inside) => `<form method=post action=/other>${inside}</form>`;
  const around =
    form('<p>Total $900.00</p><button>Pay now</button>') +
    form('<p>Your account</p><button>Delete</button>') +
    form('<textarea name=t aria-label=Letter></textarea><button>Send</button>');
  const list = openList(site, { count: 1, control: buttonSaying('Details', ''), around });
  for (const [label, shown] of [
    ['Pay now', '$900.00'],
    ['Delete', 'Your account'],
    ['Send', 'The code is in the drawer'],
  ]) {
    const steps = [fill('Letter', 'The code is in the drawer'), snapshot(), clickEach('Details', followedBy(label))];
    const { questions } = await run(belay, list, steps, { person: answers('once', 'deny') });
    expect(questions).toEqual([expect.stringContaining(`followed by "${label}"`), expect.stringContaining(shown)]);
  }
  expect(site.posts).toEqual([]);
});

test('an item’s yes is used once, and carries nothing that was typed elsewhere', async ({ belay, site }) => {
  const around = '<div><button onclick="act(4)">Delete all</button></div>';
  const list = openList(site, { around });
  const first = clickEach('Delete', followedBy('Delete all'), (refs) => refs.slice(0, 1));
  await run(belay, list, [first], { profile, person: answers('once', 'deny') });
  expect(list.acted).toEqual([1]);

  const leaks = "fetch('/note', { method: 'POST', body: new URLSearchParams({ text: note.value }) })";
  const other = openList(site, {
    count: 1,
    control: buttonSaying('Star', leaks),
    around: '<textarea id=note aria-label=Note></textarea>',
  });
  const steps = [fill('Note', 'The code is in the drawer'), snapshot(), clickEach('Star')];
  const { questions } = await run(belay, other, steps, { profile, person: answers('once', 'deny') });
  expect(questions[1]).toContain('The code is in the drawer');
  expect(site.posts.map(({ path }) => path)).toEqual(['/act']);
});

test('a yes does not reach rows that the list did not show', async ({ belay, site, model }) => {
  const person = () => answers('once', 'deny');
  const all = `<label><input type=checkbox onchange="for (const box of rows.querySelectorAll('input')) box.checked = true">All</label>`;
  const picked = openList(site, { control: tickBox, around: `<p>${all}</p>${toolbar}` });
  const steps = [check('Select', true, { row: 'Cedar' }), snapshot(), clickEach('Delete')];
  expect((await run(belay, picked, steps, { person: person() })).questions[1]).toContain('Cedar');
  await run(belay, picked, [clickEach('All', followedBy('Delete'))]);
  expect(model.results.at(-1).text).toMatch(/Other rows of the list are selected/);

  const list = openList(site, { count: 1, around: '<p><button>Refresh</button></p>' });
  const { questions } = await run(belay, list, [clickEach('Refresh', followedBy('Delete'))], { person: person() });
  expect(questions[1]).toContain('Ash');
  expect(site.posts).toEqual([]);
});

test('then does not take one of a few plain cards for a toolbar', async ({ belay, site, model }) => {
  const card = (name) =>
    `<div><b>${name}</b> <button onclick="fetch('/${name}', { method: 'POST' })">Delete</button></div>`;
  const url = site.page(`<header><button>Refresh</button></header><main>${card('Ash')}${card('Birch')}</main>`);
  await belay.run({
    url,
    profile,
    steps: [snapshot(), clickEach('Refresh', followedBy('Delete'))],
    person: answers('once', 'deny'),
  });
  expect(site.posts).toEqual([]);
  expect(model.results.at(-1).text).toContain('No single control labelled "Delete"');
});

test('then does not press the item a second time', async ({ belay, site }) => {
  const list = openList(site, { count: 1, control: formSaying('Maksa') });
  const [bill] = list.bills;
  list.onAct = () => list.bills.push(bill);
  await run(belay, list, [clickEach('Maksa', followedBy('Maksa'))], { profile, person: answers('once', 'deny') });
  expect(list.acted).toEqual([1]);
});

test('a request that comes after the last turn is not asked about as an empty list', async ({ belay, site }) => {
  const control = () => `<input type=checkbox aria-label=Seen onchange="setTimeout(() => act(1), 1200)">`;
  const list = openList(site, { count: 1, control });
  const { questions } = await run(belay, list, [clickEach('Seen')], { profile });
  expect(questions).toEqual([expect.not.stringContaining('0 items')]);
  expect(list.acted).toEqual([1]);
});

test('bad batches, and any in a look-only run, are refused before a question', async ({ belay, site, model }) => {
  const list = openList(site, { control: (bill) => buttonSaying(bill.id === 3 ? 'Pay now' : 'Delete')(bill) });
  const refs = () => refsIn(model.results[0].text, /Delete|Pay/);
  const batchOf = (pick) => () => call('click_each', { refs: pick(refs()) });
  const { questions } = await run(belay, list, [
    batchOf((all) => all),
    batchOf(([one]) => [one, one]),
    batchOf(([one]) => [one, 'e999']),
    batchOf(() => Array.from({ length: 101 }, (_, at) => `e${at + 1}`)),
  ]);
  const looking = await run(belay, list, [clickEach('Delete')], { lookOnly: true });
  expect(model.results.filter(({ isError }) => isError).map(({ text }) => text)).toEqual([
    expect.stringMatching(/^bad_input: A batch does one kind of thing/),
    expect.stringMatching(/^bad_input: .*twice/),
    expect.stringMatching(/^stale_ref: .*e999/),
    expect.stringMatching(/^bad_input: .*at most 100/),
    expect.stringMatching(/^look_only/),
  ]);
  expect([...questions, ...looking.questions, ...site.posts]).toEqual([]);
});

test.for([
  ['approve', [1, 3]],
  ['deny', []],
])('parked, it takes "%s" after a restart', async ([answer, acted], { belay, site, model }) => {
  const list = openList(site, { count: 3 });
  const parked = await run(belay, list, [clickEach('Delete')], { person: undefined });
  expect(parked).toMatchObject({ status: 'parked', questions: [expect.stringMatching(/Ash.*Birch.*Cedar/s)] });
  await belay.restart();
  list.bills[1].amount = '$7.00';
  const resumed = await belay.resume(parked.id, answer);
  expect(resumed).toMatchObject({ status: 'done', questions: [] });
  expect(list.acted).toEqual(acted);
  expect(model.results.at(-1).text).toMatch(answer === 'deny' ? /^denied/ : /2 done, 1 skipped/);
  expect(receiptOf(resumed).refused).toHaveLength(answer === 'deny' ? 3 : 0);
});

test('an item is on record as sent while the page that its write leads to is asked about', async ({ belay, site }) => {
  const receipt = site.page('<p>Paid</p>', { host: 'bank.localhost' });
  const list = openList(site, {
    count: 1,
    control: buttonSaying('Pay now', `act(ID).then(() => { location = '${receipt}' })`),
  });
  const stored = [];
  let id = '';
  const looks = () => stored.push(belay.host.live(id).resumePoint.batch.items[0].status) && 'deny';
  await run(belay, list, [clickEach('Pay now')], { person: answers('once', looks), onStart: (one) => ({ id } = one) });
  expect(stored).toEqual(['sent']);
});

test('Stop ends it where it is', async ({ belay, site }) => {
  const list = openList(site);
  const onStart = ({ id }) => (list.onAct = ([at]) => at === 2 && belay.host.stop(id));
  const stopped = await run(belay, list, [clickEach('Delete')], { onStart });
  expect({ status: stopped.status, acted: list.acted }).toEqual({ status: 'stopped', acted: [1, 2] });
  expect(stopped.events.findLast(({ type }) => type === 'result').detail).toMatch(/1 done, 1 in doubt, 2 not begun/);
});
