import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { widens } from '../../agent/routines/allowances.ts';
import { withEdits } from '../../agent/routines/edit.ts';

const open = (url) => ({ name: 'navigate', input: { url }, urls: [url] });
const on = (name, label, input = {}, row?) => ({
  name,
  input,
  urls: ['https://a.example/'],
  control: { kind: 'button', label, host: 'a.example', inDialog: false, row },
});
const routine = {
  name: 'it',
  task: 'Do it',
  steps: [
    open('https://a.example/'),
    on('fill', 'To', { text: '{{email_1}}' }),
    on('click', 'Open', {}, 'May 2026'),
    on('select', 'Size', { option: 'Large' }),
    open('https://b.example/'),
  ],
  parameters: [],
  rows: { 3: 'newest' },
  allowed: ['sites', 'writes'],
  named: ['a.example', 'b.example'],
  sites: ['a.example', 'b.example'],
  signedIn: ['a.example', 'b.example'],
  profile: 'work',
  secrets: [{ handle: '{{email_1}}', kind: 'email', value: 'ann@mail.example' }],
  proposals: [{ id: 'p', number: 4, step: on('select', 'Fit', { option: 'Large' }), marks: [], secrets: [] }],
};
const edit = (...edits) =>
  withEdits(
    routine,
    edits.map((one) => (typeof one === 'number' ? { from: one } : one)),
    routine.rows,
  );

test('whatever is removed or moved, rows and proposals follow their steps, and a change ends the allowances', async () => {
  const frozen = structuredClone(routine);
  await fc.assert(
    fc.property(fc.shuffledSubarray([2, 3, 4, 5]), (rest) => {
      const order = [1, ...rest];
      const edited = edit(...order);
      const isSame = order.join() === '1,2,3,4,5';
      expect(edited.steps).toEqual(order.map((from) => routine.steps[from - 1]));
      expect(edited.rows).toEqual(rest.includes(3) ? { [order.indexOf(3) + 1]: 'newest' } : {});
      expect(edited.proposals.map(({ number }) => order[number - 1])).toEqual(rest.includes(4) ? [4] : []);
      expect(edited.allowed).toEqual(isSame ? routine.allowed : []);
      expect(widens(routine, { ...edited, rows: routine.rows, allowed: routine.allowed })).toBe(!isSame);
      expect(edited.secrets).toHaveLength(rest.includes(2) ? 1 : 0);
      for (const sites of [edited.sites, edited.named, edited.signedIn])
        expect(sites.includes('b.example')).toBe(rest.includes(5));
    }),
    { seed: 19, examples: [[[2, 3, 4, 5]]] },
  );
  expect(routine).toEqual(frozen);
});

test('new text has its details hidden, and a new site is named but opens signed out', () => {
  const edited = edit(
    1,
    { from: 2, value: 'bob@mail.example' },
    { from: 4, value: 'Small' },
    { from: 5, value: 'c.example:8443/x' },
  );
  expect(edited).toMatchObject({
    steps: [{}, { input: { text: '{{email_2}}' } }, { input: { option: 'Small' } }, open('https://c.example:8443/x')],
    secrets: [{ value: 'bob@mail.example' }],
    named: ['a.example', 'c.example:8443'],
    signedIn: ['a.example'],
    proposals: [],
  });
  expect(edit(1, { from: 2, value: '{{email_1}}' }, 3, 4, 5).allowed).toEqual(routine.allowed);
});

test.for([
  [[], 'at least one step'],
  [[2, 1], 'must open a page'],
  [[1, 6], 'no step 6'],
  [[1, 2, 2], 'only once'],
  [[1, { from: 3, value: 'x' }], 'no text or address'],
  [[1, { from: 4, shownAs: 2, value: ' ' }], 'Step 2 needs some text'],
  [[1, { from: 4, value: 'x'.repeat(1001) }], 'up to 1000'],
  [[1, { from: 2, value: '4111 1111 1111 1111' }], 'holds a card'],
  [[1, { from: 2, value: '{{email_7}}' }], 'stands for nothing'],
  [[1, { from: 2, value: '[password withheld]' }], 'in full'],
  [[{ from: 1, value: 'javascript:alert(1)' }], 'not a web address'],
  [[{ from: 1, value: 'file:///notes.txt' }], 'not a web address'],
  [[{ from: 1, value: 'https://ann:pw@a.example/' }], 'user name or password'],
  [[{ from: 1, value: 'https://a.example/?to={{email_1}}' }], 'in full'],
])('bad edit %# is refused with its reason', ([edits, reason]) => {
  expect(() => edit(...edits)).toThrow(reason);
});
