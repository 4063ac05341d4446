import { quote } from '../base/text.ts';
import { UsageError } from '../base/usage-error.ts';
import { commandOf, type ParameterValues, RoutineName, type StepEdit } from '../contract/routines.ts';
import { say } from '../programs/output.ts';
import { fieldOf, versionOf, withEdits } from '../routines/edit.ts';
import { findRoutine, keepRoutine, viewOf, withChoices } from '../routines/library.ts';
import { withoutProposal, withProposal } from '../routines/proposals.ts';
import type { Routine } from '../store/routine-state.ts';
import type { Store } from '../store/store.ts';
import { type AllowanceFlags, allowedBy, printRoutine } from './routine.ts';
import { withHomeStore } from './store.ts';

type Flags = AllowanceFlags & { json?: boolean };

interface EditOptions extends Flags {
  remove?: number[];
  move?: ParameterValues;
  text?: ParameterValues;
  address?: ParameterValues;
  removeParam?: string[];
}

/** In one transaction, so that no other edit or proposal is lost. */
const change = (store: Store, name: string, make: (routine: Routine) => Routine) =>
  store.database.transaction(() => {
    const before = findRoutine(store, name).routine;
    const after = make(before);
    keepRoutine(store, after);
    return { before, after };
  });

/** Gives what the flags allow, prints the routine, and names the allowances that the change has ended. */
function changeSteps(name: string, flags: Flags, make: (routine: Routine, store: Store) => Routine): void {
  withHomeStore((store) => {
    const { before, after } = change(store, name, (routine) => {
      const made = make(routine, store);
      return withChoices(made, { ...made, allowed: [...new Set([...made.allowed, ...allowedBy(flags)])] }, store.vault);
    });
    printRoutine(viewOf(store, findRoutine(store, name)), flags.json);
    const ended = before.allowed.filter((one) => !after.allowed.includes(one)).map((one) => `--allow-${one}`);
    if (versionOf(before) !== versionOf(after)) say('Saved.');
    if (ended.length > 0)
      say(
        `Its allowances were for the old steps, so it now asks. To give them again: belay routine edit ${commandOf(name)} ${ended.join(' ')}`,
      );
  });
}

function editsOf({ steps }: Routine, { remove = [], move = [], text = [], address = [] }: EditOptions): StepEdit[] {
  const edits = steps.map((_, index): StepEdit => ({ from: index + 1 }));
  const editOf = (number: number | string): StepEdit => {
    const edit = edits[Number(number) - 1];
    if (!edit) throw new UsageError(`There is no step ${number}: the routine has ${steps.length}.`);
    return edit;
  };
  const removed = new Set(remove.map(editOf));
  const remaining = edits.filter((edit) => !removed.has(edit));
  const stillThere = (number: string): StepEdit => {
    if (removed.has(editOf(number))) throw new UsageError(`Step ${number} cannot be both removed and changed.`);
    return editOf(number);
  };
  for (const [kind, values] of Object.entries({ text, address }))
    for (const { name: number, value } of values) {
      const edit = stillThere(number);
      const step = steps[edit.from - 1];
      if (!step || fieldOf(step)?.kind !== kind) throw new UsageError(`Step ${number} has no ${kind} to change.`);
      edit.value = value;
    }
  for (const { name: number, value: place } of move) {
    const edit = stillThere(number);
    if (!/^[1-9]\d*$/.test(place) || Number(place) > remaining.length)
      throw new UsageError(
        `Step ${number} cannot move to ${quote(place)}. Give a place from 1 to ${remaining.length}.`,
      );
    remaining.splice(remaining.indexOf(edit), 1);
    remaining.splice(Number(place) - 1, 0, edit);
  }
  return remaining;
}

export function edit(name: string, options: EditOptions): void {
  if (Object.keys(options).every((option) => option === 'json'))
    throw new UsageError('Say what to change: --remove, --move, --text or --address. `--help` explains them.');
  const { removeParam = [] } = options;
  changeSteps(name, options, (routine, store) => {
    const unknown = removeParam.find((given) => !routine.parameters.some(({ name }) => name === given));
    if (unknown !== undefined) throw new UsageError(`${quote(routine.name)} has no parameter ${quote(unknown)}.`);
    const parameters = routine.parameters.filter(({ name }) => !removeParam.includes(name));
    const base = removeParam.length > 0 ? { ...routine, parameters, allowed: [] } : routine;
    return withEdits(base, editsOf(routine, options), routine.rows, store.vault);
  });
}

export function accept(name: string, id: string, flags: Flags): void {
  changeSteps(name, flags, (routine) => withProposal(routine, id));
}

export function dismiss(name: string, id: string): void {
  withHomeStore((store) => change(store, name, (routine) => withoutProposal(routine, id)));
  say('Discarded. The routine is as it was.');
}

export function rename(name: string, newName: string): void {
  const { data, error } = RoutineName.safeParse(newName);
  if (data === undefined) throw new UsageError(`Belay cannot use that name. ${error?.issues[0]?.message}.`);
  withHomeStore((store) => change(store, name, (routine) => ({ ...routine, name: data })));
  say(`Renamed. To replay it: belay routine run ${commandOf(data)}`);
}
