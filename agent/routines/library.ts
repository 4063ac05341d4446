// Saving, finding and showing routines, for the command line and the window alike.
import { isDeepStrictEqual } from 'node:util';
import { quote } from '../base/text.ts';
import { UsageError } from '../base/usage-error.ts';
import type { RoutineOptions, RoutineParameter, RoutineView } from '../contract/routines.ts';
import { Secrets } from '../secrets/secrets.ts';
import type { VaultSource } from '../secrets/vaulted.ts';
import type { PlannedStep, Routine } from '../store/routine-state.ts';
import type { SavedRoutine } from '../store/routines.ts';
import type { Store } from '../store/store.ts';
import { describeAllowances } from './allowances.ts';
import { datesIn } from './dates.ts';
import { wordStep } from './describe-step.ts';
import { fieldOf, versionOf } from './edit.ts';
import { concealed, planOf, typedIn } from './parameters.ts';
import { viewOfProposal } from './proposals.ts';
import { nextTime } from './schedule.ts';

export function findRoutine({ routines }: Store, name: string): SavedRoutine {
  const saved = routines.named(name);
  if (saved) return saved;
  throw new UsageError(
    `There is no routine ${quote(name)}. Routines, or \`belay routine list\`, shows those you have.`,
  );
}

const asPlaceholder = (parameter: RoutineParameter): RoutineParameter => ({
  ...parameter,
  value: `{${parameter.name}}`,
});

/** The routine as the person wants it. Throws, with the reason, for a choice that would do nothing. */
export function withChoices(base: Routine, choices: RoutineOptions, vault?: VaultSource): Routine {
  const secrets = new Secrets(base.secrets, vault);
  const parameters = choices.parameters.map(({ name, text, value }) => ({
    name,
    text: secrets.mask(text),
    value: value === text ? secrets.mask(text) : concealed(name, value, secrets),
  }));
  const placed = (some: RoutineParameter[]): string => JSON.stringify(planOf(base, some.map(asPlaceholder)));
  for (const parameter of parameters) {
    const others = parameters.filter((other) => other !== parameter);
    if (others.some(({ name, text }) => name === parameter.name || text === parameter.text))
      throw new UsageError(`Two parameters share the name or the text of ${quote(parameter.name)}. Remove one.`);
    if (placed(parameters) === placed(others))
      throw new UsageError(
        `No step types, chooses or looks for ${quote(parameter.text)}, so ${quote(parameter.name)} would change nothing. Give the text that a step holds, or remove the parameter.`,
      );
  }
  for (const number of Object.keys(choices.rows))
    if (!base.steps[Number(number) - 1]?.control?.row) throw new UsageError(`Step ${number} is not made in a row.`);
  const routine = { ...base, ...choices, schedule: choices.schedule, parameters, secrets: secrets.save() };
  // A default that no address can hold is refused now, and not when nobody is there.
  planOf(routine, parameters);
  return routine;
}

export function requireFreeName({ routines }: Store, { id, name }: Routine): void {
  const other = routines.named(name)?.routine;
  if (other && other.id !== id)
    throw new UsageError(`There is already a routine ${quote(other.name)}. Choose another name, or delete that one.`);
}

export function keepRoutine(store: Store, routine: Routine, now = Date.now()): void {
  store.database.transaction(() => {
    requireFreeName(store, routine);
    const before = store.routines.load(routine.id);
    const isSameSchedule = before && isDeepStrictEqual(before.routine.schedule, routine.schedule);
    store.routines.save(routine, isSameSchedule ? before.dueAt : nextTime(routine.schedule, now));
  });
}

export function lastOf(store: Store, { lastRun, problem }: Omit<SavedRoutine, 'routine'>): RoutineView['last'] {
  if (problem && !problem.skipped) return { at: problem.at, answer: problem.answer, status: 'failed' };
  const run = lastRun === undefined ? undefined : store.runs.load(lastRun);
  if (!run) return undefined;
  const { status, conversation, startedAt } = run;
  const end = store.routines.endOf(run.run);
  const said = [end?.status === status && end.answer, problem?.answer].filter(Boolean);
  return { at: startedAt, status, conversation, answer: said.join('\n\n') || undefined };
}

export function viewOf(store: Store, saved: SavedRoutine): RoutineView {
  const { routine, dueAt } = saved;
  const { name, parameters, rows, allowed, schedule, task } = routine;
  const profile = routine.profile && (store.profiles.withKey(routine.profile)?.name ?? 'a deleted profile');
  const secrets = new Secrets(routine.secrets, store.vault);
  const word = (step: PlannedStep): string => wordStep(step, (text) => secrets.mask(text));
  const steps = planOf(routine, parameters.map(asPlaceholder)).map((step, index) => {
    const { label, row } = step.control ?? {};
    const field = fieldOf(routine.steps[index] ?? step);
    const blank = field ? { ...step, input: { ...step.input, [field.key]: '…' } } : step;
    return {
      words: word(step),
      inRow: word({ ...blank, pick: undefined }),
      bare: word({ ...blank, pick: undefined, control: step.control && { ...step.control, row: undefined } }),
      row,
      dated: !!row && datesIn(`${label} | ${row}`).length > 0,
      field: field && { kind: field.kind, value: secrets.mask(field.value) },
    };
  });
  const texts = [...new Set(routine.steps.flatMap(typedIn))].filter((text) => text.trim());
  const [terms, last] = [describeAllowances(routine), lastOf(store, saved)];
  const proposals = (routine.proposals ?? []).map((one) => viewOfProposal(routine, one, (text) => secrets.mask(text)));
  const choices = { id: routine.id, name, parameters, rows, allowed, schedule };
  return { ...choices, task, profile, steps, version: versionOf(routine), proposals, texts, terms, dueAt, last };
}
