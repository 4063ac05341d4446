import fs from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import { readConfig } from '../../agent/config/environment.ts';
import { nobody } from '../../agent/contract/person.ts';
import { modelAt } from '../../agent/model/choose.ts';
import { keepRoutine } from '../../agent/routines/library.ts';
import { readAbout, writeAbout } from '../../agent/store/about.ts';
import { allows } from '../support/belay.ts';
import { openBilling } from '../support/offices.ts';
import { call, click, fill, onRef, read, say, script, snapshot } from '../support/script.ts';
import { test } from './fixtures.ts';

const download = [read(), click('Download', { row: 'INV-103' }), say('Got it.')];
const newest = { rows: { 2: 'newest' }, allowed: ['downloads'] };
const saved = (home) =>
  fs
    .readdirSync(path.join(home, 'downloads'), { recursive: true })
    .flatMap((file) => /INV-\d+/.exec(file) ?? [])
    .sort();

test('the newest invoice is downloaded with no model, also if the first run parked on it', async ({
  belay,
  routines,
  archive,
  model,
}) => {
  const parked = await belay.run({ url: archive.url, steps: download });
  expect(() => routines.save(parked)).toThrow('is parked');
  await belay.resume(parked.id, 'approve');
  expect(routines.save(parked, newest)).toEqual([
    expect.stringMatching(/^Open billing/),
    'Click "Download" in the newest row',
  ]);
  await belay.host.delete(parked.conversation);
  expect(belay.host.store.routines.stepsOf(parked.id)).toEqual([]);

  archive.invoices.splice(2, 0, ['INV-104', '1 June 2026']);
  const asked = model.requests.length;
  const run = await routines.run({ steps: [] });
  expect(run).toMatchObject({
    status: 'done',
    questions: [],
    answer: expect.stringMatching(/newest row that has.*1 June 2026.*Downloaded .*INV-104\.csv/s),
  });
  expect(run.events[0]).toMatchObject({ type: 'start', routine: 'it' });
  expect(saved(belay.home)).toEqual(['INV-103', 'INV-104']);
  expect(model.requests).toHaveLength(asked);

  archive.invoices.push(['INV-105', 'pending']);
  expect(await routines.run()).toMatchObject({
    status: 'stopped',
    answer: expect.stringContaining('not every row has a date'),
  });
  const blocked = await routines.run({ env: { BELAY_BLOCKED_ORIGINS: 'http://billing.localhost:*' }, steps: [] });
  expect(blocked).toMatchObject({ status: 'stopped', answer: expect.stringContaining('block list') });
  archive.invoices.pop();
  const off = await routines.run({ env: { BELAY_CAPABILITIES: 'read,navigation' }, steps: [] });
  expect(off).toMatchObject({ status: 'stopped', answer: expect.stringContaining('action capability') });
  expect(model.requests).toHaveLength(asked);

  // The allowance is the routine's alone.
  expect(await belay.run({ url: archive.url, steps: download })).toMatchObject({ status: 'parked' });
  expect(saved(belay.home)).toHaveLength(2);
});

test('a row is found by its text wherever it stands, and twins stop the run', async ({ belay, routines, archive }) => {
  const first = await belay.run({ url: archive.url, steps: download, person: allows });
  routines.save(first, {
    allowed: ['downloads'],
    parameters: [{ name: 'invoice', text: 'INV-103', value: 'INV-103' }],
  });
  archive.invoices.unshift(['INV-1010', '9 May 2026']);
  await routines.run({ values: { invoice: 'INV-101' } });
  expect(archive.fetched()).toEqual(['INV-103', 'INV-101']);
  archive.invoices.push(['INV-103', '2 May 2026']);
  expect(await routines.run()).toMatchObject({ status: 'stopped', answer: expect.stringContaining('does not guess') });
  expect(archive.fetched()).toHaveLength(2);
});

test('a twin beyond the controls that can be listed stops the run', async ({ belay, routines, site }) => {
  let more = '';
  const row = `<li>INV-103 <a href="${site.page('Opened', { path: '/opened' })}?one">Open</a>`;
  const url = site.page(() => `<ul>${row}</ul>${more}`);
  routines.save(await belay.run({ url, steps: [click('Open'), say('Done.')] }));
  more = `${'<a href=/other>Open all</a> '.repeat(10_000)}<ul>${row.replace('?one', '?two')}</ul>`;
  expect(await routines.run()).toMatchObject({ status: 'stopped', answer: expect.stringContaining('too many') });
  expect(site.requests.filter(({ path }) => path === '/opened')).toHaveLength(1);
});

test.for([
  ['its own', '', ['?one', '?one']],
  ['in another row too', 'Corrects INV-103', ['?one']],
])(
  'among over 1,000 controls, a row may change if its identifier is %s',
  async ([, last, opened], { belay, routines, site }) => {
    let state = 'open';
    const row = (text, query) => `<li>${text} <a href="${site.page('Opened', { path: '/opened' })}?${query}">Open</a>`;
    const others = Array.from({ length: 1100 }, (_, index) => row(`INV-${2000 + index} open`, 'other')).join('');
    const url = site.page(() => `<ul>${row(`INV-103 ${state}`, 'one')}${others}<li>${last}</ul>`);
    routines.save(await belay.run({ url, steps: [snapshot(), click('Open', { row: 'INV-103' }), say('Done.')] }));
    state = 'paid';
    // A step waits this long for a row that it does not find.
    await routines.run({ env: { BELAY_ACTION_TIMEOUT_MS: opened.length === 1 ? '4000' : '15000' } });
    expect(site.requests.filter(({ path }) => path === '/opened').map(({ url }) => new URL(url).search)).toEqual(
      opened,
    );
  },
);

test('another site needs the allowance, and the first row is the first also in a long list', async ({
  belay,
  routines,
  site,
  archive,
}) => {
  const url = site.page(`<a href="${archive.url}" target=_blank>Invoices</a>`);
  const steps = [click('Invoices'), call('scroll', { direction: 'bottom' }), ...download];
  archive.invoices.push(...Array.from({ length: 60 }, (_, index) => [`INV-${200 + index}`, '']));
  const first = await belay.run({ url, steps, person: allows });
  routines.save(first, { rows: { 4: 'first' }, allowed: ['downloads'] });
  expect(await routines.run()).toMatchObject({ status: 'parked', questions: [expect.stringContaining('billing')] });
  const { store } = belay.host;
  keepRoutine(store, { ...store.routines.named('it').routine, allowed: ['sites', 'downloads'] });
  expect(await routines.run()).toMatchObject({ status: 'done', questions: [] });
  expect(archive.fetched()).toEqual(['INV-103', 'INV-101']);
});

test('a sign-in is a handoff; a changed step goes to the model, without the allowances', async ({
  belay,
  routines,
  archive,
  model,
}) => {
  routines.save(await belay.run({ task: 'Get my invoice', url: archive.url, steps: download, person: allows }), newest);
  archive.locked = true;
  const locked = await routines.run();
  expect(locked).toMatchObject({ status: 'parked', answer: expect.stringContaining('sign-in') });
  archive.locked = false;
  await routines.restart();
  expect(await routines.resume(locked.id)).toMatchObject({ status: 'done' });

  archive.label = 'Get the file';
  const env = { BELAY_ACTION_TIMEOUT_MS: '2500' };
  const run = await routines.run({ env, steps: [click('Get the file', { row: 'INV-101', timeout_ms: 15_000 })] });
  expect(run).toMatchObject({ status: 'parked', questions: [expect.stringContaining('INV-101.csv')] });
  expect(JSON.stringify(model.requests.at(-1))).toMatch(
    /Get my invoice.*has no link.*Already done.*Open billing.*Still to do.*newest row/,
  );
  expect(saved(belay.home)).toEqual(['INV-103', 'INV-103']);
});

test('paying parks whatever is allowed, and after a restart each remaining step is made once', async ({
  belay,
  routines,
  site,
}) => {
  const billing = openBilling(site, { sure: 'box' });
  const pay = (row) => [click('Pay', { row }), call('dialog', { accept: true })];
  const first = await belay.run({ url: billing.url, steps: [...pay('INV-101'), ...pay('INV-102')], person: allows });
  routines.save(first, { allowed: ['sites', 'downloads', 'writes'] });
  site.requests.length = 0;
  billing.invoices.reverse();

  const { id, status } = await routines.run();
  expect({ status, paid: billing.paid() }).toEqual({ status: 'parked', paid: [] });
  await routines.restart();
  expect(await routines.resume(id, 'approve')).toMatchObject({ status: 'parked' });
  expect(billing.paid()).toEqual(['INV-101']);
  await routines.restart();
  expect(await routines.resume(id, 'approve')).toMatchObject({ status: 'done' });
  expect(billing.paid()).toEqual(['INV-101', 'INV-102']);
});

test('it keeps its profile and contacts, writes if allowed, and holds values as text', async ({
  belay,
  routines,
  site,
}) => {
  const url = site.page((_request, response) => {
    response.setHeader('set-cookie', 'session=mine; max-age=999');
    return `<form method=post action=/draft><label>Note <input name=note></label>
      <label>Contact <input type=email name=to></label><button>Keep draft</button></form>`;
  });
  const steps = [
    click('Keep draft', { ref: 'e999' }),
    fill('Note', 'May'),
    fill('Contact', '{{email_1}}'),
    click('Keep draft'),
  ];
  const first = await belay.run({ task: 'Draft for ann@mail.example', url, profile: 'Work', steps, person: allows });
  const words = routines.save(first, {
    allowed: ['writes'],
    parameters: [{ name: 'note', text: 'May', value: 'May' }],
  });
  expect(words.slice(1)).toEqual([
    'Type "{note}" into "Note"',
    'Type "{{email_1}}" into "Contact"',
    'Click "Keep draft"',
  ]);
  await belay.host.delete(first.conversation);

  const run = await routines.run({ values: { note: '$& May "x"' }, person: allows });
  expect(run).toMatchObject({ status: 'done', questions: [expect.stringContaining('{{email_1}}')] });
  const { body, headers } = site.posts[1];
  expect(Object.fromEntries(new URLSearchParams(body))).toEqual({ note: '$& May "x"', to: 'ann@mail.example' });
  expect(headers.cookie).toBe('session=mine');
  expect(run.events[0].profile).toMatchObject({ name: 'Work' });
  for (const file of fs.readdirSync(belay.home).filter((name) => name.startsWith('belay.db')))
    expect(fs.readFileSync(path.join(belay.home, file)).includes('ann@mail')).toBe(false);
});

test('a step that was under way when Belay closed is not made again, and two runs never overlap', async ({
  belay,
  routines,
  site,
}) => {
  // Belay is closed just as the second request arrives, before the page can answer.
  let closed: Promise<void> | undefined;
  site.page(
    () => {
      if (site.posts.length === 2) closed = belay.host.close();
      return '<p>Added';
    },
    { path: '/add' },
  );
  const url = site.page(`<button onclick="fetch('/add', { method: 'POST' })">Add to basket</button>`);
  const looked = await belay.run({ url, steps: [read()] });
  expect(() => routines.save(looked)).toThrow('only looked');
  routines.save(await belay.run({ url, steps: [click('Add to basket')] }));
  const running = routines.run();
  await expect(routines.run()).rejects.toThrow('already running');
  const { id } = await running;
  await closed;
  await routines.restart();
  expect(await routines.resume(id)).toMatchObject({
    status: 'stopped',
    answer: expect.stringContaining('may have gone through'),
  });
  expect(site.posts).toHaveLength(2);
});

const signedInPage = (site, html) =>
  site.page((_request, response) => {
    response.setHeader('set-cookie', 'session=mine; max-age=999');
    return html();
  });
const quick = { BELAY_ACTION_TIMEOUT_MS: '2500' };

test('a row that is gone is not its neighbour, and the model that takes over has the marks and instructions', async ({
  belay,
  routines,
  site,
  model,
}) => {
  const rows = ['Standup 09:00', 'Standup 14:00'];
  const url = signedInPage(
    site,
    () => `<table>${rows.map((row) => `<tr><td>${row}<td><button>Star</button>`).join('')}</table>`,
  );
  const { store } = belay.host;
  writeAbout(store, { ...readAbout(store), instructions: 'Be brief.', street: '12 Larch Walk' });
  const steps = [click('Star', { row: '14:00' })];
  const first = await belay.run({ task: 'Star it for 12 Larch Walk', about: 'all', url, profile: 'Work', steps });
  expect(first.events[0].task).toBe('Star it for {{address_1}}');
  routines.save(first);
  const { routine } = store.routines.named('it');
  expect(routine.marks).toEqual([new URL(url).hostname]);
  keepRoutine(store, { ...routine, marks: ['mail.localhost'] });
  rows.pop();
  const run = await routines.run({ env: quick, steps: [say('It is gone.')] });
  expect(run.answer).toBe('It is gone.');
  expect(JSON.stringify(model.requests.at(-1))).toContain('Be brief.');
  expect(store.conversations.load(run.events[0].conversation).state.marks).toContain('mail.localhost');
});

test('a conversation that has read signed-in pages does not follow to another endpoint', async ({
  belay,
  site,
  engine,
  model,
}) => {
  const at = (endpoint) => Object.assign(modelAt({ key: model.key, endpoint: model.url, id: 'any' }), { endpoint });
  const services = { config: readConfig({ BELAY_HOME: belay.home }), engine, person: nobody };
  const { conversation } = await belay.run({
    url: signedInPage(site, () => '<p>Mail'),
    profile: 'Work',
    steps: [read()],
  });
  const followUp = (endpoint) =>
    belay.host.start({ conversation, message: { text: 'More' } }, at(endpoint), services).ended;
  model.play(script(say('Done.')));
  await followUp(model.url);
  expect(() => followUp('http://two.localhost')).toThrow('start a new conversation');
});

test('the writes allowance does not cover DELETE', async ({ belay, routines, site }) => {
  let method = 'POST';
  const url = signedInPage(site, () => `<button onclick="fetch('/item', { method: '${method}' })">Tidy</button>`);
  routines.save(await belay.run({ url, profile: 'Work', steps: [click('Tidy')], person: allows }), {
    allowed: ['writes'],
  });
  method = 'DELETE';
  expect(await routines.run()).toMatchObject({ status: 'parked' });
  expect(site.requests.filter(({ path }) => path === '/item')).toHaveLength(1);
});

test('a download that only a second write would bring back stops the run', async ({
  belay,
  routines,
  site,
  archive: _,
}) => {
  const url = site.page('<form method=post action="/file?id=INV-1"><button>Prepare</button></form>', {
    host: 'billing.localhost',
  });
  routines.save(await belay.run({ url, steps: [click('Prepare')], person: allows }));
  const { id } = await routines.run();
  expect(await routines.resume(id, 'approve')).toMatchObject({
    status: 'stopped',
    answer: expect.stringContaining('was not downloaded'),
  });
  expect(site.posts).toHaveLength(2);
});

test('a tab that is missing is opened, and a run in a form with a password is not saved', async ({
  belay,
  routines,
  site,
  archive,
}) => {
  const url = site.page('<form><label>Town <input></label><label>Password <input type=password></label></form>');
  const inForm = await belay.run({ url, steps: [fill('Town', 'Leeds')] });
  expect(() => routines.save(inForm)).toThrow('password field');

  routines.save(await belay.run({ url: archive.url, steps: download, person: allows }), newest);
  const { store } = belay.host;
  const { routine } = store.routines.named('it');
  keepRoutine(store, { ...routine, steps: [{ name: 'tabs', input: {}, urls: [archive.url] }, routine.steps[1]] });
  expect(await routines.run()).toMatchObject({ status: 'done' });
});

test('closing parks a run whose page never answers again', async ({ belay, site }) => {
  let closed: Promise<void> | undefined;
  const close = () => {
    belay.host.liveRuns[0].conversation.currentTab().memory = () => new Promise(() => {});
    closed = belay.host.close();
  };
  site.page(close, { path: '/slow' });
  const url = site.page('<form method=post action=/slow><button>Next</button></form>');
  const { id } = await belay.run({ url, steps: [click('Next')] });
  await closed;
  expect(belay.host.store.runs.load(id).status).toBe('parked');
});

test.for([
  ['newest', 'table', '<tr><td>$1<td>$2</tr>'],
  ['newest', 'div', '<div><span>$1</span> <span>$2</span></div>'],
  ['first', 'ul', '<li>$1 $2</li>'],
])('the %s row of a %s is not passed over for having no link', async ([pick, list, row], { belay, routines, site }) => {
  const ready = (month) => [`${month} 2026`, `<a href="/statement?${month}">View</a>`];
  const rows = [ready('May'), ready('April')];
  const html = () => [['Month', 'File'], ...rows].map((cells) => row.replace(/\$(\d)/g, (_, at) => cells[at - 1]));
  const url = site.page(() => `<${list}>${html().join('')}</${list}>`);
  site.page('Statement', { path: '/statement' });
  const opened = () => site.requests.filter(({ path }) => path === '/statement').map(({ url }) => url.split('?')[1]);
  routines.save(await belay.run({ url, steps: [read(), click('View', { row: 'May' }), say('Done.')] }), {
    rows: { 2: pick },
  });

  rows.unshift(['June 2026', 'Being prepared']);
  expect(await routines.run({ env: { BELAY_ACTION_TIMEOUT_MS: '1500' } })).toMatchObject({
    status: 'stopped',
    answer: expect.stringMatching(/June 2026.*has no link "View"/),
  });
  rows[0] = ready('June');
  expect([(await routines.run()).status, opened()]).toEqual(['done', ['May', 'June']]);
});

test('gestures and edits are replayed, also on plain text', async ({ belay, routines, site }) => {
  const url = site.page(`<p>Notes.txt</p><textarea aria-label=Page>Sow in March</textarea>
    <script>
      const seen = (what) => fetch('/seen?' + encodeURIComponent(what));
      for (const type of ['dblclick', 'contextmenu']) addEventListener(type, ({ target }) => seen(type + target.localName));
      addEventListener('keydown', ({ key, target }) => key === 'F2' && seen(target.value));
    </script>`);
  const seen = () => site.requests.splice(0).flatMap(({ url }) => decodeURIComponent(url).split('/seen?').slice(1));
  const steps = [
    call('snapshot', { query: 'Notes.txt' }),
    onRef('click', 'Notes.txt', { count: 2 }),
    call('snapshot', { query: 'Notes.txt' }),
    onRef('click', 'Notes.txt', { button: 'right' }),
    fill('Page', 'May', { replace: 'March' }),
    call('type', { text: '!' }),
    call('press', { key: 'F2' }),
  ];
  const recorded = await belay.run({ url, steps, person: allows });
  const expected = ['dblclickp', 'contextmenup', 'Sow in May!'];
  await expect.poll(() => site.requests.at(-1).url).toContain('May');
  expect(seen()).toEqual(expected);
  expect(routines.save(recorded).slice(1)).toEqual([
    'Double-click "Notes.txt"',
    'Right-click "Notes.txt"',
    'Change "March" to "May" in "Page"',
    'Type "!" in "Page", key by key',
    'Press F2 in "Page"',
    'Leave "Page"',
  ]);
  expect(await routines.run({ person: allows })).toMatchObject({ status: 'done' });
  await expect.poll(() => site.requests.at(-1).url).toContain('May');
  expect(seen()).toEqual(expected);
});
