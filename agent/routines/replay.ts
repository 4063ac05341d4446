import type { RunEnding } from '../contract/events.ts';
import { type FailureCode, Refusal } from '../contract/failure.ts';
import type { Model } from '../model/model.ts';
import { brokeOff, finishDownloads } from '../run/download-outcomes.ts';
import { takeNotices } from '../run/effects.ts';
import { waitForWrites } from '../run/handoff.ts';
import { runAgentLoop } from '../run/loop.ts';
import { answerThatCounts, type LateAnswer, resumeRun } from '../run/resume.ts';
import type { Run } from '../run/run.ts';
import type { PlannedStep, RoutinePlan, RoutineProgress } from '../store/routine-state.ts';
import { applyAllowances } from './allowances.ts';
import { wordStep } from './describe-step.ts';
import { reportDone } from './endings.ts';
import { sameSteps } from './proposals.ts';
import { handToModel, letModelWork } from './repair.ts';
import { leaveLastField, makeStep, refusalOf } from './step.ts';
import { ControlNotFound } from './wait-for-control.ts';

/** To make one of these twice is to make it once. */
const repeatable = ['navigate', 'search', 'fill', 'select', 'check', 'scroll', 'hover', 'tabs'];
/** No model may look for a way round these. */
const final: FailureCode[] = ['denied', 'blocked_origin', 'capability_off', 'credential_field', 'stopped'];

const isInDoubt = ({ begun }: RoutineProgress, step: PlannedStep | undefined): boolean =>
  !!begun && (!repeatable.includes(step?.name ?? '') || step?.input.replace !== undefined);

const edited: RunEnding = {
  status: 'stopped',
  answer:
    'The steps of this routine have been edited since this run began, so it does not go on. Run the routine again.',
};

/**
 * A run has its own copy of the steps. It must not make one that the person has since removed or changed, nor send
 * what such a step has typed. Only the steps that the model has replaced in it may differ.
 */
function isOutdated({ conversation }: Run, { id, replaced }: RoutineProgress, plan: RoutinePlan): boolean {
  const routine = conversation.store.routines.load(id)?.routine;
  return !!routine && !sameSteps(routine, plan, (index) => !replaced?.includes(index));
}

/** Makes a routine's remaining steps, with the model's help where one fails. `resumed` is for a run that is picked up. */
export async function replay(
  run: Run,
  model: Model | undefined,
  resumed?: { answer?: LateAnswer },
): Promise<RunEnding> {
  const [progress, { plan }] = [run.state.routine, run.resumePoint];
  if (progress && plan && isOutdated(run, progress, plan)) return edited;
  applyAllowances(run);
  if (progress?.handedOver && model) {
    await resumeRun(run, resumed?.answer);
    if (!plan) return runAgentLoop(run, model);
  }
  if (!progress || !plan)
    return { status: 'stopped', answer: 'Belay no longer knows how far this routine had got. Run the routine again.' };
  for (let pickedUp = resumed; ; pickedUp = undefined) {
    const ending =
      progress.handedOver && model
        ? await letModelWork(run, progress, plan, model)
        : await makeSteps(run, progress, plan, model, pickedUp);
    if (ending) return ending;
  }
}

/** Gives the run's ending, or nothing if the model has been handed a step. */
async function makeSteps(
  run: Run,
  progress: RoutineProgress,
  plan: RoutinePlan,
  model: Model | undefined,
  resumed?: { answer?: LateAnswer },
): Promise<RunEnding | undefined> {
  const { steps } = plan;
  try {
    if (resumed) await resumeReplay(run, progress, steps[progress.next], answerThatCounts(run, resumed.answer));
    for (let step = steps[progress.next]; step; step = steps[progress.next]) {
      if (isOutdated(run, progress, plan)) return edited;
      await makeStep(run, progress, step, steps[progress.next + 1]);
    }
    await leaveLastField(run);
    await waitForWrites(run);
    await finishDownloads(run, run.signal);
    run.check();
    if (run.brokenDownloads.length > 0)
      return { status: 'stopped', answer: run.brokenDownloads.map(brokeOff).join(' ') };
    const [late] = run.takeRefusals();
    if (late) throw refusalOf({ ok: false, code: late.code, text: late.message });
    takeNotices(run);
    return reportDone(run, progress);
  } catch (error) {
    if (run.ending) return run.ending;
    if (!(error instanceof Refusal)) throw error;
    const step = steps[progress.next];
    const words = step && wordStep(step, (text) => run.conversation.secrets.mask(text));
    const where = words ? `step ${progress.next + 1} of ${steps.length} (${words})` : 'its last step';
    const inDoubt = isInDoubt(progress, step) && !final.includes(error.code);
    const why = `The routine stopped at ${where}: ${error.message.replace(/\.$/, '')}.${inDoubt ? ' That step may have gone through: check on the site.' : ''}`;
    // The network may be back later, and the run can then go on from here.
    if (['load_failed', 'timeout'].includes(error.code) && !inDoubt) return { status: 'failed', answer: why };
    if (final.includes(error.code) || inDoubt) return { status: 'stopped', answer: why };
    if (!model)
      return { status: 'stopped', answer: `${why} With a model set up, the agent would take over from here.` };
    await handToModel(run, progress, plan, { why, isRepairable: error instanceof ControlNotFound }, model);
    return undefined;
  }
}

/** Settles what the run was parked on, which may be the very step that it had begun. */
async function resumeReplay(
  run: Run,
  progress: RoutineProgress,
  step: PlannedStep | undefined,
  answer?: LateAnswer,
): Promise<void> {
  const { waiting } = run.resumePoint;
  const { moves, needs = [] } = waiting?.kind === 'approval' ? waiting : {};
  // With no move to make afresh, the step has already written, and only what followed was held.
  const hasWritten = moves?.length === 0;
  const lostFile = hasWritten && needs.some((need) => need.kind === 'reach' && need.reach === 'download');
  const completes = progress.begun && (hasWritten || !!moves?.at(-1)?.step);
  if (!completes && isInDoubt(progress, step)) throw new Refusal('internal', 'Belay was interrupted');
  if (!completes || hasWritten) progress.begun = undefined;
  if (completes && hasWritten && !lostFile) progress.next++;

  const result = await resumeRun(run, answer);
  if (completes && !hasWritten && result?.ok) progress.next++;
  if (result?.ok || !result?.code) progress.begun = undefined;
  run.save();
  run.check();
  if (answer === 'deny' && waiting) throw new Refusal('denied', 'you said no');
  if (lostFile)
    throw new Refusal(
      'stopped',
      'its file was not downloaded, and the site had already acted, so Belay does not press again. Get the file from the site, or allow the routine its downloads and run it again',
    );
  if (result && !result.ok && !hasWritten) throw refusalOf({ ...result, code: result.code ?? 'stale_ref' });
}
