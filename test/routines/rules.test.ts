import fs from 'node:fs';
import * as fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { parseSlash } from '../../agent/contract/slash.ts';
import { widens } from '../../agent/routines/allowances.ts';
import { newestOf } from '../../agent/routines/dates.ts';
import { keepRoutine, withChoices } from '../../agent/routines/library.ts';
import { closest, strategiesThatIdentify } from '../../agent/routines/matching.ts';
import { planOf } from '../../agent/routines/parameters.ts';
import { prepareRun } from '../../agent/routines/preparation.ts';
import { dueRoutines, takeTurns } from '../../agent/routines/schedule.ts';
import { blankConversation } from '../../agent/run/conversation.ts';
import { readAbout, writeAbout } from '../../agent/store/about.ts';
import { Store } from '../../agent/store/store.ts';
import { temporaryFolder } from '../support/belay.ts';

const url = 'https://mugs.example/find/mugs?q=blue+mugs&page=1';
const routine = {
  id: 'one',
  name: 'Mugs',
  task: 'Find mugs',
  steps: [
    { name: 'navigate', input: { url }, urls: [url] },
    { name: 'search', input: { query: 'mugs' }, urls: [] },
  ],
  parameters: [{ name: 'what', text: 'mugs', value: 'mugs' }],
  rows: {},
  allowed: [],
  named: [],
  sites: ['mugs.example'],
  signedIn: [],
  secrets: [],
};

function openStore() {
  const home = temporaryFolder();
  const store = new Store(home);
  onTestFinished(() => {
    store.close();
    fs.rmSync(home, { recursive: true });
  });
  return store;
}

test.for([
  [['INV-2026-11 2026-03-04 $9.10', 'INV-2026-10 2026-11-02 $1.00'], 1],
  [['Dec 3, 2025', 'January 2nd, 2026', '5 Sept. 2025'], 1],
  [['01.02.2026', '02.01.2026'], 0],
  [['3. März 2026', '14 février 2026', '1 de abril de 2026'], 2],
  [['2026年3月4日', '2026年12月1日'], 1],
  [['Statement May 2026', 'Statement April 2026'], 0],
  [['01/02/2026', '02/01/2026', '25/12/2025'], 0],
  [['01/02/2026', '02/01/2026', '12/25/2025'], 1],
  [['2026-05-01 11:00 am', '2026-05-01 1:00 pm'], 1],
  [['1 May 2026 due 1 June 2026', '1 April 2026 due 1 May 2026'], 0],
  [['01/02/2026', '02/01/2026'], 'more than one way'],
  [['13/02/2026', '02/13/2026'], 'more than one way'],
  [['1 May 2026 due 2 May 2026', '1 April 2026 due 1 June 2026'], 'more than one way'],
  [['2026-05-01', '1 May 2026'], 'several rows'],
  [['2026-05-01', 'May 3'], 'not every row'],
  [['2026-05-01', '2026-02-30'], 'not every row'],
])('the newest of %j is %s', ([rows, expected]) => {
  expect(newestOf(rows)).toEqual(typeof expected === 'number' ? expected : expect.stringContaining(expected));
});

test('any value stays one piece of text, on the same site', async () => {
  const tricky = fc.constantFrom(
    '//other.example',
    '../x',
    '@other.example',
    '?a=b#c',
    '&page=2',
    '$&',
    '%2e%2e',
    '\\',
  );
  const value = fc.array(fc.oneof(tricky, fc.string({ unit: 'grapheme' }))).map((parts) => parts.join(''));
  await fc.assert(
    fc.property(value, (value) => {
      const plan = () => planOf(routine, [{ name: 'what', text: 'mugs', value }]);
      if (/^\.{0,2}$/.test(value)) return void expect(plan).toThrow('cannot be part of an address');
      const [open, search] = plan();
      const { origin, pathname, searchParams, hash } = new URL(open.input.url);
      expect([origin, hash]).toEqual(['https://mugs.example', '']);
      expect(pathname.split('/').map(decodeURIComponent)).toEqual(['', 'find', value]);
      expect(Object.fromEntries(searchParams)).toEqual({ q: `blue ${value}`, page: '1' });
      expect(search.input.query).toBe(value);
    }),
    { seed: 7 },
  );
});

test('a secret in a value becomes a handle, and a parameter that is unknown or idle is refused', () => {
  const store = openStore();
  keepRoutine(store, routine);
  const { task, plan, secrets } = prepareRun(store, 'mugs', [{ name: 'what', value: 'ann@mail.example' }]);
  expect(JSON.stringify([task, plan])).not.toContain('mail.example');
  expect(secrets).toMatchObject([{ handle: '{{email_1}}', value: 'ann@mail.example' }]);
  expect(() => prepareRun(store, 'mugs', [{ name: 'who', value: '' }])).toThrow('It has: what');
  const idle = { ...routine, parameters: [{ name: 'x', text: 'mug', value: 'mug' }] };
  expect(() => withChoices(routine, idle)).toThrow('would change nothing');
  expect(() => keepRoutine(store, { ...routine, id: 'two', name: 'MUGS' })).toThrow('already a routine');
});

test('only an edit that lets it do more unasked needs a yes', () => {
  const before = { ...routine, allowed: ['downloads', 'writes'] };
  const needsYes = (change) => widens(before, { ...before, ...change });
  const wider = [
    { allowed: ['sites'] },
    { rows: { 1: 'first' } },
    { parameters: [] },
    { schedule: { rhythm: 'hourly' } },
  ];
  expect(wider.map(needsYes)).toEqual([true, true, true, true]);
  expect([{ name: 'Cups' }, { allowed: ['writes'] }, { allowed: [], parameters: [] }].map(needsYes)).toEqual([
    false,
    false,
    false,
  ]);
});

test('a schedule starts at its time, and once for many that were missed', () => {
  const store = openStore();
  const at = (day, hour) => new Date(2026, 5, day, hour).getTime();
  keepRoutine(store, { ...routine, schedule: { rhythm: 'weekly', time: '09:00', weekday: 3, day: 1 } }, at(1, 12));
  const startsAt = (now) => {
    const started = [];
    takeTurns(store, dueRoutines(store, now, { start: (name) => started.push(name), tell() {} }), now, true);
    return started.length;
  };
  expect([at(3, 8), at(3, 9), at(3, 10), at(25, 0), at(25, 1)].map(startsAt)).toEqual([0, 1, 0, 1, 0]);
  expect(store.routines.named('mugs').dueAt).toBe(new Date(2026, 6, 1, 9).getTime());
});

test.for([
  ['/Mugs', { command: 'mugs', values: [] }],
  [
    '/mugs a=two words b="c=d" e=',
    {
      command: 'mugs',
      values: [
        { name: 'a', value: 'two words' },
        { name: 'b', value: 'c=d' },
        { name: 'e', value: '' },
      ],
    },
  ],
  ['/mugs please', { command: 'mugs', values: undefined }],
  ['/etc/hosts is what?', undefined],
])('the message %s', ([text, expected]) => {
  expect(parseSlash(text)).toEqual(expected);
});

test.for([
  ['Bob Q3 budget', [], 'Alice Q3 report', false],
  ['Standup 14:00', ['Standup 09:00'], 'Standup 09:00', false],
  ['Refund Alice $2,000', ['Refund Alice $20'], 'Refund Alice $20', false],
  ['Standup 14:00', ['Lunch 12:00'], 'Standup 14:30', true],
  ['Account 40012 newsletter', [], 'Account 40012 tax return', false],
  ['Account 40012 newsletter', ['Welcome'], 'Account 40012 tax return', false],
  ['INV-103 open', ['INV-104 open'], 'INV-103 overdue', true],
])('the row %s, recorded beside %j, is later %s: %s', ([row, beside, later, isSame]) => {
  const inRow = (row) => ({ label: 'Archive', row });
  const toldBy = strategiesThatIdentify(inRow(row), beside.map(inRow));
  expect(closest(inRow(row), toldBy, [inRow(later)])).toHaveLength(isSame ? 1 : 0);
});

test('a parameter takes the place of the row only when it has another value', () => {
  const steps = [{ name: 'click', input: {}, urls: [], control: { kind: 'link', label: 'Open', row: 'Ann, May' } }];
  const holds = (value, rows = {}) => planOf({ steps, rows }, [{ name: 'month', text: 'May', value }])[0].rowHolds;
  expect([holds('May'), holds('June'), holds('May', { 1: 'first' })]).toEqual([undefined, ['June'], ['May']]);
});

test('marked text and hidden details in a value become handles', () => {
  const store = openStore();
  keepRoutine(store, routine);
  writeAbout(store, { ...readAbout(store), street: '12 Larch Walk' });
  const taskOf = (value, marked?) => prepareRun(store, 'mugs', [{ name: 'what', value, marked }]).task;
  expect(taskOf('blue heron', ['heron'])).toContain('blue {{secret_1}}');
  expect(taskOf('heron', ['what=heron'])).toContain('{{secret_1}}');
  expect(taskOf('12 Larch Walk')).toContain('{{address_1}}');
});

test('a turn is kept while offline, and a skipped one is told, until the parked run is lost', () => {
  const store = openStore();
  const schedule = { rhythm: 'hourly', time: '09:00', weekday: 1, day: 1 };
  keepRoutine(store, { ...routine, schedule }, 0);
  keepRoutine(store, { ...routine, schedule, id: 'two', name: 'Local', sites: ['mugs.localhost'] }, 0);
  const turn = (day, online) => {
    const heard = [];
    const hear = (text) => heard.push(text);
    const now = day * 86_400_000;
    takeTurns(store, dueRoutines(store, now, { start: hear, tell: hear }), now, online);
    return heard;
  };
  expect([turn(1, false), turn(1, true)]).toEqual([['Local'], ['Mugs']]);

  const conversation = blankConversation();
  store.conversations.save(conversation);
  const parked = { run: 'r', conversation: conversation.id, task: '', status: 'parked', startedAt: 0, state: {} };
  store.runs.save({ ...parked, resumePoint: {} });
  store.routines.noteRun('one', 'r');
  expect(turn(2, true)).toEqual(['Local', expect.stringContaining('skipped a turn')]);
  expect(store.routines.load('one').problem).toMatchObject({ skipped: true });
  expect(turn(3, true)).toEqual(['Local']);
  store.database.run('UPDATE runs SET bookmark = NULL');
  expect(turn(4, true)).toEqual(['Local', 'Mugs']);
});
