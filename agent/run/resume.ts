import type { Message } from '../contract/messages.ts';
import { resumedText } from '../tools/human.ts';
import type { ToolResult } from '../tools/tool.ts';
import { deniedAdvice } from './approvals.ts';
import { awaitHelp, quiet, takeReply } from './handoff.ts';
import { act } from './path.ts';
import { remake, reopen } from './reopen.ts';
import type { Run } from './run.ts';
import type { StoredApproval, Waiting } from './state.ts';

/** The person's answer to what a run was parked on. With none, the question is simply asked again. */
export type LateAnswer = 'approve' | 'deny' | Message;

const lostText =
  'The page, sign-ins and question of this run are no longer stored (they are kept for 7 days), so it goes on without them.';

/** Brings a parked, failed or interrupted run back to where it was, and settles what it was waiting for. */
export async function pickUp(run: Run, answer: LateAnswer | undefined): Promise<void> {
  const { bookmark, conversation } = run;
  const { history, secrets } = conversation;
  const { waiting } = bookmark;
  run.call = waiting?.call;
  warnOfLostOutcome(run);
  if (bookmark.lost) announce(run, lostText);
  bookmark.lost = undefined;
  // A run that was parked on its very first load has no page yet, and its question leads there again.
  const reopened = await reopen(run);
  run.check();
  // The stored answer is spent before anything is pressed: whatever happens next, it cannot apply twice.
  run.answered();

  const result = waiting && (await settle(run, waiting, answer, reopened));
  await run.trail.mark();
  if (result && !history.answer(waiting.call, result) && !run.ending)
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
  run.emit({ type: 'notice', text });
  run.conversation.history.say(`From Belay: ${text}`);
}

async function settle(
  run: Run,
  waiting: Waiting,
  answer: LateAnswer | undefined,
  reopened: boolean,
): Promise<ToolResult> {
  if (waiting.kind === 'approval') return settleApproval(run, waiting, answer);
  if (waiting.kind === 'handoff') {
    if (answer === 'deny') return { ok: false, text: `denied: The person will not clear this. ${deniedAdvice}` };
    // In the window, the person has had no chance to use a page that has only just opened. With none, this is Resume.
    if (!answer && reopened && run.state.engine === 'electron')
      await awaitHelp(run, run.conversation.currentTab(), waiting.reason);
    return withSnapshot(run, { ok: true, text: resumedText });
  }
  if (answer === undefined) return act(run, { name: 'ask', input: waiting.input });
  const reply = typeof answer === 'object' ? answer : { text: answer === 'approve' ? 'Yes' : 'No' };
  return { ok: true, text: `The person answered: ${takeReply(run, waiting.id, waiting.input, reply)}` };
}

async function settleApproval(run: Run, question: StoredApproval, answer: LateAnswer | undefined): Promise<ToolResult> {
  if (answer === 'deny') {
    run.emit({ type: 'answer', question: question.id, answer: 'deny' });
    run.state.denied.push(question.key);
    return { ok: false, text: `denied: The person said no. ${deniedAdvice}` };
  }
  const choice = answer === 'approve' ? 'once' : undefined;
  if (choice) run.emit({ type: 'answer', question: question.id, answer: choice });
  // A yes to opening a site rests on no facts, and the way there may hold other questions.
  if (choice && question.opens && !question.claim) run.approvals.grant(choice, question);

  run.approvals.expect(question, choice);
  let result: ToolResult | undefined;
  for (const move of run.conversation.browser.current?.dialog ? question.moves.slice(-1) : question.moves) {
    result = await remake(run, move);
    if (!result?.ok) break;
  }
  // A write that follows its click by a moment is still the same question.
  if (result?.ok && question.needs.some(({ kind }) => kind === 'write')) await quiet(run);
  run.approvals.expect(undefined);
  if (result) return result;
  run.emit({
    type: 'notice',
    text: 'What you were asked about is no longer on the page, or is there twice, so nothing was pressed.',
  });
  return withSnapshot(run, {
    ok: false,
    text: 'stale_ref: The control is gone or has a twin, so nothing was pressed.',
  });
}

async function withSnapshot(run: Run, result: ToolResult): Promise<ToolResult> {
  const snapshot = await act(run, { name: 'snapshot', input: {} });
  return { ...result, text: `${result.text}\n${snapshot.text}` };
}
