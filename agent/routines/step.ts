import { quote } from '../base/text.ts';
import { type FailureCode, Refusal } from '../contract/failure.ts';
import { addressKey } from '../gate/claim.ts';
import { hostOf } from '../gate/sites.ts';
import { executeCall } from '../run/execute-call.ts';
import { updateResumePoint } from '../run/resume-point.ts';
import type { Run } from '../run/run.ts';
import { leavesPage, leaveUnfinishedField } from '../run/unfinished-field.ts';
import type { PlannedStep, RoutineProgress } from '../store/routine-state.ts';
import type { ToolResult } from '../tools/tool.ts';
import { handOverIfBlocked, waitForControl } from './wait-for-control.ts';

/** Results go on to tell a model what to do next, which is nothing to the person. */
export function refusalOf({ code = 'internal', text }: ToolResult): Refusal {
  const [said = ''] = text.replace(/^\w+: /, '').split(/(?<=[.?])\s+(?=[A-Z])|\n/);
  return new Refusal(code, said.replace(/[.?]$/, ''));
}

async function call(run: Run, name: string, input: Record<string, unknown>): Promise<void> {
  const result = await executeCall(run, { name, input }, { records: 'nothing' });
  if (!result.ok) throw refusalOf(result);
}

async function refsOf(run: Run, { name, control, onto, pick, rowHolds, urls }: PlannedStep) {
  if (name === 'tabs') {
    const tabs = run.conversation.browser.tabs.filter((tab) => hostOf(tab.url()) === hostOf(urls[0] ?? ''));
    const [tab, twin] =
      tabs.length > 1 ? tabs.filter((tab) => addressKey(tab.url()) === addressKey(urls[0] ?? '')) : tabs;
    if (!tab || twin) throw new Refusal('stale_ref', 'Belay cannot tell which tab is meant');
    return { action: 'switch', tab: tab.id };
  }
  if (!control) return {};
  const wanted = { ...control, pick, rowHolds };
  if (pick === 'first') {
    // Controls are listed from the first one in view.
    const anyRow = await waitForControl(run, { ...wanted, isProvisional: true });
    await call(run, 'scroll', { direction: 'top', ref: anyRow.ref });
    await call(run, 'scroll', { direction: 'top' });
  }
  const { ref, row = '' } = await waitForControl(run, wanted);
  if (pick) run.notice(`Used the ${pick} row that has ${quote(control.label, 60)}: ${quote(row, 120)}`);
  return { ref, to: onto && (await waitForControl(run, onto)).ref };
}

/** A tab that the person had given to the task is not there in a replay, so its address is opened. */
function withoutLostTab({ conversation }: Run, step: PlannedStep): PlannedStep {
  const [url = ''] = step.urls;
  const isLost = step.name === 'tabs' && !conversation.browser.tabs.some((tab) => hostOf(tab.url()) === hostOf(url));
  return isLost ? { ...step, name: 'navigate', input: { url } } : step;
}

/** An edit may have taken away the step that left a filled field, and the page would then never store it. */
export async function leaveLastField(run: Run): Promise<void> {
  const failure = await leaveUnfinishedField(run, { records: 'nothing' });
  if (failure) throw refusalOf(failure);
}

/** Failures that come before any input reaches the page. */
const beforeInput: FailureCode[] = ['capability_off', 'covered', 'disabled', 'no_option', 'wrong_kind', 'dialog_open'];

/** Makes one step on the one path, and counts it in the commit that holds its outcome. Throws if it was not made. */
export async function makeStep(
  run: Run,
  progress: RoutineProgress,
  planned: PlannedStep,
  following?: PlannedStep,
): Promise<void> {
  const { browser, store } = run.conversation;
  const step = withoutLostTab(run, planned);
  if (step.name === 'stop') {
    await handOverIfBlocked(run);
    progress.next++;
    return run.save();
  }
  if (leavesPage.includes(step.name)) await leaveLastField(run);
  const input: Record<string, unknown> = { ...step.input, ...(await refsOf(run, step)) };
  await run.approvals.settled();
  run.check();
  progress.begun = true;
  store.database.durably(() => run.save());

  const result = await executeCall(run, { name: step.name, input });
  if (result.ok) progress.next++;
  if (!result.code || beforeInput.includes(result.code)) progress.begun = undefined;
  await updateResumePoint(run);
  run.recordOutcome(result);
  if (!result.ok) throw refusalOf(result);

  // No later step would notice that the address led to a sign-in instead.
  const isDiverted =
    step.name === 'navigate' && hostOf(browser.current?.url() ?? '') && browser.current?.url() !== input.url;
  if (isDiverted && !following?.control && following?.name !== 'stop') await handOverIfBlocked(run);
}
