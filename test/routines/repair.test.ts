import { expect } from 'vitest';
import { withEdits } from '../../agent/routines/edit.ts';
import { findRoutine, keepRoutine, viewOf } from '../../agent/routines/library.ts';
import { withProposal } from '../../agent/routines/proposals.ts';
import { allows, answers } from '../support/belay.ts';
import { click, fill, say } from '../support/script.ts';
import { openDesk } from './desk.ts';
import { test as base } from './fixtures.ts';

const env = { BELAY_ACTION_TIMEOUT_MS: '1500' };
const patient = { timeout_ms: 15_000 };

/** A routine that types, keeps a draft and pins it, and may do so without asking. */
const test = base.extend({
  async desk({ belay, routines, site }, use) {
    const desk = openDesk(site);
    const steps = [fill('Note', 'May'), click('Keep draft'), click('Pin')];
    routines.save(await belay.run({ url: desk.url, profile: 'Work', steps, person: allows }), {
      allowed: ['writes'],
      parameters: [{ name: 'month', text: 'May', value: 'May' }],
    });
    site.requests.length = 0;
    const saved = () => findRoutine(belay.host.store, 'it');
    await use(
      Object.assign(desk, {
        view: () => viewOf(belay.host.store, saved()),
        change: (make) => keepRoutine(belay.host.store, make(saved().routine)),
      }),
    );
  },
});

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

test('two steps are replaced in one run, and a parameter stays one', async ({ desk, routines }) => {
  Object.assign(desk, { field: 'Memo', buttons: { draft: 'Store', pin: 'Pin' } });
  expect(await routines.run({ env })).toMatchObject({
    status: 'stopped',
    answer: expect.stringMatching(/step 2 of 4.*no textbox "Note"/),
  });
  const steps = [
    fill('Memo', 'June', patient),
    say('Typed.'),
    click('Store', patient),
    click('Pin', patient),
    say('All.'),
  ];
  const run = await routines.run({ env, values: { month: 'June' }, steps, person: allows });
  expect([run.answer, desk.sent()]).toEqual(['All.', ['draft June', 'pin June']]);
  expect(desk.view().proposals.map(({ after }) => after)).toEqual([
    'Type "{month}" into "Memo" (textbox on desk.localhost)',
    'Click "Store" (button on desk.localhost)',
  ]);
});

test.for([
  ['skips ahead', ['Pin'], ['once'], ['pin May']],
  ['needs two actions', ['Tag', 'Store'], ['once'], ['tag May', 'draft May']],
  ['was told no', ['Store', 'Tag'], ['deny', 'once'], ['tag May']],
])(
  'after a model that %s, nothing is replayed or proposed',
  async ([_, labels, given, sent], { desk, routines, model }) => {
    desk.buttons.draft = 'Store';
    const steps = [...labels.map((label) => click(label, patient)), say('My answer.')];
    const run = await routines.run({ env, steps, person: answers(...given) });
    expect([run.answer, desk.sent(), desk.view().proposals]).toEqual(['My answer.', sent, []]);
    expect(JSON.stringify(model.requests.at(-1))).toContain('no more steps will be replayed');
  },
);

test('a parked run does not go on after an edit of the steps that remain, but does after a new name', async ({
  desk,
  routines,
}) => {
  desk.change((routine) => ({ ...routine, allowed: [] }));
  const { id } = await routines.run();
  desk.change((routine) => ({ ...routine, name: 'It' }));
  expect(await routines.resume(id, 'approve')).toMatchObject({ status: 'parked' });
  const edits = [{ from: 1 }, { from: 2 }, { from: 3 }];
  desk.change((routine) => ({ ...withEdits(routine, edits, {}), allowed: ['writes'] }));
  expect(await routines.resume(id, 'approve')).toMatchObject({
    status: 'stopped',
    answer: expect.stringContaining('have been edited'),
  });
  expect(desk.sent()).toEqual(['draft May']);
});

test('a parked run does not send text that has been edited since it was typed', async ({ desk, routines }) => {
  desk.change((routine) => ({ ...routine, allowed: [] }));
  const { id } = await routines.run();
  const edits = [{ from: 1 }, { from: 2, value: 'May, again' }, { from: 3 }, { from: 4 }];
  desk.change((routine) => ({ ...withEdits(routine, edits, {}), allowed: ['writes'] }));
  expect(await routines.resume(id, 'approve')).toMatchObject({ status: 'stopped' });
  expect(desk.sent()).toEqual([]);
});
