// Batches on the further kinds of list that apps have, judged by what the server received.
import { expect } from 'vitest';
import { answers, test } from '../support/belay.ts';
import { buttonSaying, clickEach, followedBy, openList, tickBox } from '../support/lists.ts';
import { call, click, snapshot } from '../support/script.ts';

const confirming = (label, text) => buttonSaying(label, `confirm('${text}') && act(ID)`);
const menu =
  '<ul id=menu role=menu hidden><li role=menuitem>Rename<li role=menuitem onclick="menu.hidden = true; act(menu.dataset.id)">Delete</ul>';
const drawsDialog = `<script>function sure(id, text) {
  const box = Object.assign(document.createElement('div'), { role: 'alertdialog', style: 'position: fixed; top: 0; background: white' });
  box.innerHTML = '<p>' + text + '</p><button>Go back</button> <button>Confirm</button>';
  box.lastChild.onclick = () => { box.remove(); act(id); };
  document.body.append(box);
}</script>`;
const inOneForm = `<form id=all method=post action=/act onsubmit="ids.value = ticked()"><input type=hidden name=ids id=ids><button>Delete selected</button></form>`;
const divRow = ({ name, amount }, control) =>
  `<div class=row><span>${name}</span> <span>${amount}</span> ${control}</div>`;

const pages = [
  ['a harmless label with confirm()', { control: confirming('Archive', 'Move NAME to the Archive?') }, 'Archive'],
  ['a foreign confirm()', { control: confirming('Löschen', 'Wirklich löschen?') }, 'Löschen'],
  ['an alert afterwards', { control: buttonSaying('Delete', "act(ID).then(() => alert('Deleted.'))") }, 'Delete'],
  [
    'a write that waits for Undo',
    {
      control: buttonSaying(
        'Delete',
        "this.closest('tr').remove(); setTimeout(() => fetch('/act', { method: 'POST', body: 'ids=ID' }), 2500)",
      ),
    },
    'Delete',
  ],
  [
    'a menu for each row',
    { control: buttonSaying('More', 'menu.dataset.id = ID; menu.hidden = false'), around: menu },
    'More',
    ['Delete'],
  ],
  [
    'a dialog with the amount',
    {
      control: (bill) => buttonSaying('Pay now', `sure(ID, 'Pay ${bill.amount} to NAME?')`)(bill),
      around: drawsDialog,
    },
    'Pay now',
  ],
  [
    'a named dialog with the amount',
    {
      control: (bill) => buttonSaying('Pay now', `sure(ID, 'Pay ${bill.amount} to NAME?')`)(bill),
      around: drawsDialog,
    },
    'Pay now',
    ['Confirm'],
  ],
  [
    'a button in each row to follow',
    { control: (bill) => tickBox(bill) + buttonSaying('Delete')(bill) },
    'Select',
    ['Delete'],
  ],
  [
    'the same without marked rows',
    { row: divRow, control: (bill) => `<a href=#>Open ${bill.id}</a> ${buttonSaying('Delete')(bill)}` },
    /^Open/,
    ['Delete'],
  ],
  ['a form for the toolbar', { control: tickBox, around: inOneForm }, 'Select', ['Delete selected']],
  ['a page that asks', { control: ({ id }) => `<a href="/delete?id=${id}">Delete</a>` }, 'Delete', ['Yes, delete']],
  ['a page for each item', { control: ({ id }) => `<a href="/bill?id=${id}">Open</a>` }, 'Open', ['Delete']],
];

function open(site, page) {
  const list = openList(site, { count: 3, ...page });
  const form =
    (text, label) =>
    ({ url }) =>
      `<form method=post action=/act><p>${text}</p><input type=hidden name=ids value=${new URL(url).searchParams.get('id')}><button>${label}</button></form>`;
  site.page(form('Are you sure?', 'Yes, delete'), { path: '/delete' });
  site.page(form('A bill for the garden', 'Delete'), { path: '/bill' });
  return list;
}

for (const profile of [undefined, 'Work'])
  test.for(pages)(
    `signed ${profile ? 'in' : 'out'}, with %s`,
    async ([, page, label, labels = []], { belay, site, model }) => {
      const list = open(site, page);
      const steps = [snapshot(), clickEach(label, followedBy(...labels))];
      const { questions } = await belay.run({
        url: list.url,
        profile,
        person: answers({ unticked: [1] }, 'deny'),
        steps,
      });
      const story = [...questions, model.results.at(-1).text].join('\n\n');
      expect({ asked: questions.length, acted: list.acted }, story).toEqual({ asked: 1, acted: [1, 3] });
    },
  );

test.for([
  ['a box', confirming('Archive', 'Sure?'), 'Archive', undefined],
  ['a request', ({ id }) => `<input type=checkbox aria-label=Seen onchange="act(${id})">`, 'Seen', 'Work'],
])('a question that only %s brought up can be answered later', async ([, control, label, profile], { belay, site }) => {
  for (const restarts of [false, true]) {
    const list = openList(site, { count: 3, control });
    const parked = await belay.run({ url: list.url, profile, steps: [snapshot(), clickEach(label)] });
    expect({ status: parked.status, acted: list.acted }).toEqual({ status: 'parked', acted: [] });
    if (restarts) await belay.restart();
    expect(await belay.resume(parked.id, 'approve')).toMatchObject({ status: 'done', questions: [] });
    expect(list.acted).toEqual([1, 2, 3]);
  }
});

test.for([
  ['approve', [1, 2, 3]],
  ['deny', [1, 3]],
])('parked on one item’s own question, it takes "%s" and goes on', async ([answer, acted], { belay, site }) => {
  const list = openList(site, {
    count: 3,
    control: buttonSaying('Pay now', "confirm(ID === 2 ? 'Pay $900.00?' : 'Sure?') && act(ID)"),
  });
  const parked = await belay.run({
    url: list.url,
    person: answers('once', 'not_now'),
    steps: [snapshot(), clickEach('Pay now')],
  });
  await belay.restart();
  expect(await belay.resume(parked.id, answer)).toMatchObject({ status: 'done', questions: [] });
  expect(list.acted).toEqual(acted);
});

test('carrying private data is asked about in the same question', async ({ belay, site }) => {
  const mail = site.page('<p>Private</p>', { host: 'mail.localhost' });
  const list = openList(site, { count: 2, around: `<a target=_blank href="${mail}">Mail</a>` });
  const steps = [
    click('Mail'),
    snapshot(),
    call('tabs', { action: 'switch', tab: 't1' }),
    snapshot(),
    clickEach('Delete'),
  ];
  const { questions } = await belay.run({
    task: `Read ${mail}`,
    url: list.url,
    profile: 'Work',
    person: answers('once'),
    steps,
  });
  expect(questions.at(-1)).toMatch(/for 2 items.*signed in to mail.localhost could reach shop.localhost/s);
  expect(list.acted).toEqual([1, 2]);
});
