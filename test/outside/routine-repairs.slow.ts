import { expect } from 'vitest';
import { withEdits } from '../../agent/routines/edit.ts';
import { findRoutine, keepRoutine } from '../../agent/routines/library.ts';
import { withProposal } from '../../agent/routines/proposals.ts';
import { env, patient, test } from '../routines/saved-desk.ts';
import { allows, answers } from '../support/belay.ts';
import { click, fill, say } from '../support/script.ts';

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

test('a field is left, and so stored, after an edit or a replacement', async ({ belay, routines, site }) => {
  let label = 'Note';
  const url = site.page(() => `<label>${label} <input onblur="fetch('/stored?' + this.value)"></label>`);
  const stored = () => site.requests.flatMap(({ url }) => url.split('/stored?').slice(1));
  expect(routines.save(await belay.run({ url, steps: [fill('Note', 'May')] })).at(-1)).toBe('Leave "Note"');
  const { store } = belay.host;
  const saved = () => findRoutine(store, 'it').routine;

  label = 'Memo';
  const run = await routines.run({ env, steps: [fill('Memo', 'May', patient), say('Typed.')] });
  expect(run.answer).toBe('Typed.');
  keepRoutine(store, withProposal(saved(), saved().proposals[0].id));
  expect(saved().steps.map(({ control }) => control?.label)).toEqual([undefined, 'Memo', 'Memo']);

  keepRoutine(store, withEdits(saved(), [{ from: 1 }, { from: 2, value: 'June' }], {}));
  expect(await routines.run()).toMatchObject({ status: 'done' });
  await expect.poll(stored).toEqual(['May', 'May', 'June']);
});
