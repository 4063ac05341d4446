import { Refusal } from '../contract/failure.ts';
import type { UserMessage } from '../contract/messages.ts';
import type { PendingQuestion, StoredApproval } from '../store/run-state.ts';
import { resumedText } from '../tools/human.ts';
import type { ToolResult } from '../tools/tool.ts';
import { canWait, deniedAdvice } from './approvals.ts';
import { resumeBatch, settleBatch } from './batch/resume.ts';
import { executeCall } from './execute-call.ts';
import { takeReply, waitForResume, waitForWrites } from './handoff.ts';
import { type ReplayOutcome, reopenPage, replayCall } from './reopen.ts';
import { updateResumePoint } from './resume-point.ts';
import type { Run } from './run.ts';

/** The person's answer to what a run was parked on. With none, the question is simply asked again. */
export type LateAnswer = 'approve' | 'deny' | UserMessage;

const lostText =
  'The page, sign-ins and question of this task are no longer stored (they are kept for 7 days), so it goes on without them.';

/** Brings a parked, failed or interrupted run back to where it was, and settles what it was waiting for. */
export async function resumeRun(run: Run, given: LateAnswer | undefined): Promise<ToolResult | undefined> {
  const answer = answerThatCounts(run, given);
  const { resumePoint, conversation } = run;
  const { history, secrets } = conversation;
  const { waiting, batch } = resumePoint;
  const call = (batch ?? waiting)?.call;
  run.callId = call;
  warnOfLostOutcome(run);
  if (resumePoint.lost) announce(run, lostText);
  resumePoint.lost = undefined;
  // First, since opening the page again may lead to the very load that was asked about.
  if (waiting?.kind === 'approval') recordAnswer(run, waiting, answer);
  if (batch) settleBatch(run, batch, waiting, answer);
  const reopened = await reopenPage(run).catch((error) => {
    // A no needs no page.
    if (answer !== 'deny' || !(error instanceof Refusal) || run.ending) throw error;
    announce(run, `The page could not be opened again. ${error.message}`);
    return false;
  });
  run.check();
  // The stored answer is spent before anything is pressed: whatever happens next, it cannot apply twice.
  run.answered();

  const result = batch
    ? await resumeBatch(run, batch, reopened)
    : waiting && (await settle(run, waiting, answer, reopened));
  await updateResumePoint(run);
  if (result && !history.answer(call, result) && !run.ending)
    history.say(
      secrets.mask(
        `From Belay: the person has come back to the question that was waiting. The outcome:\n${result.text}`,
      ),
    );
  if (result?.ok && history.toolOf(waiting?.call) === 'fill_form')
    history.say('From Belay: the form was filled only up to the field that was asked about. Fill in those after it.');
  if (reopened) history.say('From Belay: the page was opened anew, so refs from before the pause are stale.');
  if (!history.awaitsReply) history.say('From Belay: go on with the task.');
  run.recordOutcome(result);
  return result;
}

/** What is the operator's to answer stays so, whoever resumes the run and with whatever capabilities. */
export function answerThatCounts(run: Run, answer: LateAnswer | undefined): LateAnswer | undefined {
  const { resumePoint, conversation, person } = run;
  if (!resumePoint.waiting || resumePoint.waiting.kind === 'handoff') return answer;
  if (person.isOperator) {
    const text = 'Only the operator’s answer counts, so the operator is asked again.';
    if (answer) run.notice(text);
    return undefined;
  }
  if (conversation.store.conversations.events(conversation.id).findLast(({ type }) => type === 'question')?.operator) {
    run.park('Only the operator can answer this run’s question. Resume it with operator-channel on.');
    run.check();
  }
  return answer;
}

/** Says so if an allowed action was under way when the work broke off, and bars the run from making it again. */
export function warnOfLostOutcome(run: Run): void {
  const { inFlight, unsure } = run.state;
  if (!inFlight) return;
  const text = `Belay was interrupted while acting on ${inFlight.what}: this may have gone through. Check on the site; this run will not repeat it.`;
  announce(run, text);
  unsure.push(...inFlight.identities);
  run.recordOutcome();
}

function announce(run: Run, text: string): void {
  run.notice(text);
  run.conversation.history.say(`From Belay: ${text}`);
}

async function settle(
  run: Run,
  waiting: PendingQuestion,
  answer: LateAnswer | undefined,
  reopened: boolean,
): Promise<ToolResult> {
  if (waiting.kind === 'approval') return settleApproval(run, waiting, answer);
  if (waiting.kind === 'handoff') {
    if (answer === 'deny') return { ok: false, text: `denied: The person will not clear this. ${deniedAdvice}` };
    // In the window, the person has had no chance to use a page that has only just opened. With none, this is Resume.
    if (!answer && reopened && run.state.engine === 'electron')
      await waitForResume(run, run.conversation.currentTab(), waiting.reason);
    return withSnapshot(run, { ok: true, text: resumedText });
  }
  if (answer === undefined) return executeCall(run, { name: 'ask', input: waiting.input });
  const reply = typeof answer === 'object' ? answer : { text: answer === 'approve' ? 'Yes' : 'No' };
  return { ok: true, text: `The person answered: ${takeReply(run, waiting.id, waiting.input, reply)}` };
}

function recordAnswer(run: Run, question: StoredApproval, answer: LateAnswer | undefined): void {
  if (answer !== 'approve' && answer !== 'deny') return;
  run.emit({ type: 'answer', question: question.id, answer: answer === 'deny' ? 'deny' : 'once' });
  if (answer === 'deny') run.receipt.noteAnswer(question.key, false);
  if (answer === 'deny') run.state.denied.push(question.key);
  // A yes to opening a site rests on no facts, and the way there may hold other questions.
  else if (question.opens && !question.claim) run.approvals.grant('once', question);
}

async function settleApproval(run: Run, question: StoredApproval, answer: LateAnswer | undefined): Promise<ToolResult> {
  if (answer === 'deny') return { ok: false, text: `denied: The person said no. ${deniedAdvice}` };
  run.approvals.expect(question, answer === 'approve' ? 'once' : undefined);
  let outcome: ReplayOutcome = 'gone';
  for (const move of run.conversation.browser.current?.dialog ? question.moves.slice(-1) : question.moves) {
    outcome = await replayCall(run, move);
    if (typeof outcome === 'string' || !outcome.ok) break;
  }
  const wasMade = typeof outcome === 'object' && outcome.ok;
  // A write that follows its click by a moment is still the same question.
  if (wasMade && question.needs.some((need) => need.kind === 'write' || canWait(need))) await waitForWrites(run);
  // Otherwise the answer waits: the agent may find its way back to the same claim, as through a form's earlier steps.
  if (wasMade || outcome === 'twin') run.approvals.expect(undefined);
  if (typeof outcome === 'object') return outcome;

  const text = `What was asked about is ${outcome === 'twin' ? 'on the page twice' : 'no longer on the page'}, so nothing was pressed.`;
  run.notice(text);
  return withSnapshot(run, { ok: false, text: `stale_ref: ${text}` });
}

async function withSnapshot(run: Run, result: ToolResult): Promise<ToolResult> {
  const snapshot = await executeCall(run, { name: 'snapshot', input: {} });
  return { ...result, text: `${result.text}\n${snapshot.text}` };
}
