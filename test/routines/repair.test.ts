import { expect } from 'vitest';
import { withEdits } from '../../agent/routines/edit.ts';
import { withProposal } from '../../agent/routines/proposals.ts';
import { keepsToSteps } from '../../agent/routines/repair.ts';
import { allows } from '../support/belay.ts';
import { click, say } from '../support/script.ts';
import { env, patient, test } from './saved-desk.ts';

test('the model replaces one step, under the gate and across a restart; the rest is replayed, and nothing is saved', async ({
  desk,
  routines,
  site,
}) => {
  const before = desk.view();
  desk.buttons.draft = 'Store';
  const parked = await routines.run({ env, values: { month: 'June' }, steps: [click('Store', patient)] });
  expect(parked).toMatchObject({ status: 'parked', questions: [expect.stringContaining('Store')] });
  expect([desk.sent(), desk.view().proposals]).toEqual([[], []]);

  await routines.restart();
  const second = await routines.resume(parked.id, 'approve', { steps: [say('I pressed Store.')] });
  // The allowance does not come back for the steps that follow.
  expect(second).toMatchObject({ status: 'parked', questions: [expect.stringContaining('Pin')] });
  const { steps, allowed, proposals } = desk.view();
  expect({ steps, allowed }).toEqual({ steps: before.steps, allowed: ['writes'] });
  expect(proposals).toMatchObject([
    {
      number: 3,
      before: 'Click "Keep draft" (button on desk.localhost)',
      after: 'Click "Store" (button on desk.localhost)',
    },
  ]);
  expect(JSON.stringify(second.events)).toContain(`belay routine accept it ${proposals[0].id}`);

  // Accepting changes no step that the parked run has yet to make, and it needs no model for them.
  desk.change((routine) => withProposal(routine, proposals[0].id));
  expect(await routines.resume(parked.id, 'approve')).toMatchObject({
    status: 'done',
    answer: expect.stringContaining('agent’s help'),
  });
  expect(desk.sent()).toEqual(['draft June', 'pin June']);
  expect(desk.view()).toMatchObject({ allowed: [], proposals: [] });
  site.requests.length = 0;
  expect((await routines.run({ person: allows })).questions).toHaveLength(2);
  expect(desk.sent()).toEqual(['draft May', 'pin May']);
});

test('a parked run does not send text that has been edited since it was typed', async ({ desk, routines }) => {
  desk.change((routine) => ({ ...routine, allowed: [] }));
  const { id } = await routines.run();
  const edits = [{ from: 1 }, { from: 2, value: 'May, again' }, { from: 3 }, { from: 4 }];
  desk.change((routine) => ({ ...withEdits(routine, edits, {}), allowed: ['writes'] }));
  expect(await routines.resume(id, 'approve')).toMatchObject({ status: 'stopped' });
  expect(desk.sent()).toEqual([]);
});

const step = (label, { name = 'click', input = {}, row = undefined, ...more } = {}) => ({
  name,
  input,
  urls: [],
  control: { kind: 'button', label, host: 'a.example', inDialog: false, row },
  ...more,
});
const typing = (label, text) => step(label, { name: 'fill', input: { text } });

test.for([
  ['another label', [step('Save'), step('Pin')], [step('Store', { input: { count: 1, timeout_ms: 9 } })], true],
  ['the next step too', [step('Save'), step('Pin')], [step('Store'), step('Pin')], true],
  ['a later step in its place', [step('Save'), step('Tag'), step('Pin')], [step('Pin')], false],
  ['a second action of its own', [step('Save'), step('Pin')], [step('Menu'), step('Store')], false],
  ['more than the routine has', [step('Save')], [step('Store'), step('Store')], false],
  ['another gesture', [step('Save')], [step('Store', { input: { count: 2 } })], false],
  ['another profile', [step('Save')], [step('Store', { profile: 'work' })], false],
  ['other text', [typing('Note', 'May')], [typing('Memo', 'June')], false],
  ['a row without the parameter', [step('Get', { rowHolds: ['June'] })], [step('Fetch', { row: 'May' })], false],
  ['a row with it', [step('Get', { rowHolds: ['June'] })], [step('Fetch', { row: '1 June' })], true],
  ['an older row for the newest', [step('Get', { pick: 'newest' })], [step('Get', { row: 'May' })], false],
])('whether the replay goes on after %s', ([_, remaining, made, goesOn]) => {
  expect(keepsToSteps(remaining, made)).toBe(goesOn);
});
