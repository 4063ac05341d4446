// A replacement for one step, which the model made in a run. It waits beside the routine until the person decides.
import { quote } from '../base/text.ts';
import { UsageError } from '../base/usage-error.ts';
import type { ProposalView } from '../contract/routines.ts';
import { digest } from '../gate/claim.ts';
import { hostOf } from '../gate/sites.ts';
import type { Run } from '../run/run.ts';
import type { PlannedStep, Routine, RoutinePlan, RoutineStep, StepProposal } from '../store/routine-state.ts';
import { wordStep } from './describe-step.ts';
import { secretsUsedIn, unique } from './draft.ts';
import { withSteps } from './edit.ts';
import { filled, planOf } from './parameters.ts';

/** Whether the routine still has the steps that a run's plan was made from, at each index that `counts`. */
export function sameSteps(routine: Routine, plan: RoutinePlan, counts = (_index: number) => true): boolean {
  const compared = (steps: PlannedStep[]): string => digest(steps.filter((_, index) => counts(index)));
  try {
    return compared(planOf(routine, plan.parameters)) === compared(plan.steps);
  } catch (error) {
    // The run's values do not fit an address that has been edited since.
    if (error instanceof UsageError) return false;
    throw error;
  }
}

/** The saved step on the control that the model used. What it types stays, and so does what varies from run to run. */
function replacementOf(saved: RoutineStep, planned: PlannedStep, made: RoutineStep, plan: RoutinePlan): RoutineStep {
  if (!made.control || !saved.control) return saved;
  const { row, toldBy } = planned.rowHolds || planned.pick ? saved.control : made.control;
  const undone = plan.parameters
    .filter(({ value }) => value.trim() && planned.rowHolds?.includes(value))
    .map(({ name, text, value }) => ({ name, text: value, value: text }));
  const control = { ...made.control, label: filled(made.control.label, undone), row, toldBy };
  return { ...saved, control, onto: made.onto, urls: made.urls };
}

/** Keeps the proposal, in place of an earlier one for that step. Nothing, if the step has since been edited. */
export function propose({ conversation }: Run, id: string, plan: RoutinePlan, index: number, made: RoutineStep) {
  const { store, secrets, marks } = conversation;
  return store.database.transaction(() => {
    const { routine, dueAt } = store.routines.load(id) ?? {};
    const [saved, planned] = [routine?.steps[index], plan.steps[index]];
    if (!routine || !saved || !planned || !sameSteps(routine, plan, (other) => other === index)) return undefined;
    const step = replacementOf(saved, planned, made, plan);
    const proposal: StepProposal = {
      id: Buffer.from(digest([saved, step]), 'base64url').toString('hex', 0, 4),
      number: index + 1,
      step,
      marks: [...marks],
      secrets: secretsUsedIn(step, secrets.save()),
    };
    const others = routine.proposals?.filter(({ number }) => number !== proposal.number) ?? [];
    const proposed = { ...routine, proposals: [...others, proposal].sort((one, other) => one.number - other.number) };
    store.routines.save(proposed, dueAt);
    return { name: routine.name, ...viewOfProposal(proposed, proposal, (text) => secrets.mask(text)) };
  });
}

/** Code writes both sides, with all that the control is found by. */
export function viewOfProposal(routine: Routine, proposal: StepProposal, mask: (text: string) => string): ProposalView {
  const { id, number } = proposal;
  const placeholders = routine.parameters.map((parameter) => ({ ...parameter, value: `{${parameter.name}}` }));
  const word = (steps: RoutineStep[]): string => {
    const step = planOf({ ...routine, steps }, placeholders)[number - 1];
    if (!step?.control) return '';
    const { kind, host, inDialog } = step.control;
    const leadsTo = hostOf(step.urls[1] ?? '');
    const away = leadsTo && leadsTo !== host ? `, to ${leadsTo}` : '';
    return `${wordStep(step, mask)} (${kind}${inDialog ? ' in a dialog' : ''} on ${host}${away})`;
  };
  return { id, number, before: word(routine.steps), after: word(routine.steps.with(number - 1, proposal.step)) };
}

function findProposal({ name, proposals = [] }: Routine, id: string): StepProposal {
  const found = proposals.find((proposal) => proposal.id === id);
  if (found) return found;
  throw new UsageError(
    `${quote(name)} has no proposed step ${quote(id)}. Routines, or \`belay routine list\`, shows those that it has now.`,
  );
}

export function withoutProposal(routine: Routine, id: string): Routine {
  const found = findProposal(routine, id);
  return { ...routine, proposals: routine.proposals?.filter((proposal) => proposal !== found) };
}

/** Like any change of steps, this ends the routine's allowances. */
export function withProposal(routine: Routine, id: string): Routine {
  const { number, step, marks, secrets } = findProposal(routine, id);
  const added = secrets.filter(({ handle }) => !routine.secrets.some((known) => known.handle === handle));
  const known = {
    marks: routine.marks && unique([...routine.marks, ...marks]),
    secrets: [...routine.secrets, ...added],
  };
  const steps = routine.steps.with(number - 1, step);
  // The step that leaves a field goes with the one that filled it.
  const next = steps[number];
  if (next?.name === 'leave_field' && next.control?.label === routine.steps[number - 1]?.control?.label)
    steps[number] = { ...next, control: step.control, urls: step.urls };
  return withSteps({ ...withoutProposal(routine, id), ...known }, steps);
}
