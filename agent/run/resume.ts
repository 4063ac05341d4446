import { Refusal } from '../contract/failure.ts';
import type { Message } from '../contract/messages.ts';
import { sameProfile } from '../contract/profiles.ts';
import { resumedText } from '../tools/human.ts';
import type { ToolResult } from '../tools/tool.ts';
import { deniedAdvice } from './approvals.ts';
import { findByClaim } from './find.ts';
import { quiet } from './handoff.ts';
import { loadStep } from './opening.ts';
import { act } from './path.ts';
import type { Run } from './run.ts';
import type { Move, StoredApproval, Waiting } from './state.ts';

/** The person's answer to what a run was parked on. With none, the question is simply asked again. */
export type LateAnswer = 'approve' | 'deny' | Message;

/** Brings a parked, failed or interrupted run back to where it was, and settles what it was waiting for. */
export async function pickUp(run: Run, answer: LateAnswer | undefined): Promise<void> {
  const { bookmark, conversation } = run;
  const { history, secrets } = conversation;
  const { waiting } = bookmark;
  run.call = waiting?.call;
  warnOfLostOutcome(run);
  // A run that was parked on its very first load has no page yet, and its question leads there again.
  const reopened = await reopen(run);
  run.check();
  // The stored answer is spent before anything is pressed: whatever happens next, it cannot apply twice.
  run.answered();

  const result = waiting && (await settle(run, waiting, answer));
  await run.trail.mark();
  if (result && !history.answer(waiting.call, result) && !run.ending)
    history.say(
      secrets.mask(
        `From Belay: the person has come back to the question that was waiting. The outcome:\n${result.text}`,
      ),
    );
  if (reopened) history.say('From Belay: the page was opened anew, so refs from before the pause are stale.');
  if (!history.awaitsReply) history.say('From Belay: go on with the task.');
  if (result?.code === 'stopped') run.save();
  else run.recordOutcome();
}

function warnOfLostOutcome(run: Run): void {
  const { inFlight, unsure } = run.state;
  if (!inFlight) return;
  const text = `Belay was interrupted while acting on ${inFlight.what}: this may have gone through. Check on the site; this run will not repeat it.`;
  run.emit({ type: 'notice', text });
  run.conversation.history.say(`From Belay: ${text}`);
  unsure.push(...inFlight.identities);
  run.recordOutcome();
}

async function reopen(run: Run): Promise<boolean> {
  const { browser, places, engine, viewer } = run.conversation;
  const { page, cookies, edits = [] } = run.bookmark;
  const tab = browser.current;
  if (cookies?.length && !places.freshInUse()) await (await engine.profile(places.fresh)).addCookies(cookies);
  if (!page || (tab?.url() === page.url && sameProfile(tab.port.profile.ref, page.profile))) return false;

  viewer.forget();
  await places.open(page.url, loadStep(run), page.profile);
  await run.trail.mark();
  for (const edit of edits) if (!run.ending) await remake(run, edit);
  return true;
}

async function settle(run: Run, waiting: Waiting, answer: LateAnswer | undefined): Promise<ToolResult> {
  if (waiting.kind === 'approval') return settleApproval(run, waiting, answer);
  if (waiting.kind === 'handoff') {
    if (answer === 'deny') return { ok: false, text: `denied: The person will not clear this. ${deniedAdvice}` };
    return withSnapshot(run, { ok: true, text: resumedText });
  }
  if (answer === undefined) return act(run, { name: 'ask', input: waiting.input });
  const { text, marked }: Message = typeof answer === 'object' ? answer : { text: answer === 'approve' ? 'Yes' : 'No' };
  const said = run.conversation.secrets.conceal(text, marked);
  run.emit({ type: 'reply', question: waiting.id, text: said });
  return { ok: true, text: `The person answered: ${said}` };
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

/** Makes a move afresh, on the one path. Nothing, if its control cannot be told for sure. */
async function remake(run: Run, { name, input, claim }: Move): Promise<ToolResult | undefined> {
  if (!claim || input.ref === undefined) return act(run, { name, input });
  const ref = await findByClaim(run, claim).catch((error) => {
    if (!(error instanceof Refusal)) throw error;
  });
  return ref ? act(run, { name, input: { ...input, ref } }) : undefined;
}
