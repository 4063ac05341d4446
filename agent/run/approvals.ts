import { setImmediate } from 'node:timers/promises';
import { newId } from '../base/id.ts';
import { Denial, Refusal } from '../contract/failure.ts';
import {
  type Approval,
  type ApprovalAnswer,
  type ApprovalChoice,
  approvalDetail,
  isYes,
} from '../contract/questions.ts';
import type { Action, AskReason } from '../gate/action.ts';
import { actionKey, claimKey, claimOf, digest, sameIdentity } from '../gate/claim.ts';
import { permissionsFrom, toOpen } from '../gate/permissions.ts';
import { type QuestionFacts, restsOnFacts, wordQuestion } from '../gate/question.ts';
import { asksAtRequest } from '../gate/reach.ts';
import { inScope } from '../gate/rules.ts';
import { hostOf, scopeNameOf, withoutPort } from '../gate/sites.ts';
import { withoutClocks } from '../gate/text-facts.ts';
import type { ReplayableCall, StoredApproval } from '../store/run-state.ts';
import type { ActionScope } from './action-scope.ts';
import { filterQuestionFacts } from './filtering.ts';
import type { Run } from './run.ts';

export interface ApprovalRequest {
  /** The calls that would lead to this question again, should it go unanswered. */
  replay: ReplayableCall[];
  /** The action whose writes a yes also covers. */
  scope?: ActionScope;
  /** The action is the page's "are you sure?" for a yes that the person has just given. */
  confirmsYes?: boolean;
  /** Its write was held or denied for another action, so this one's yes does not cover it. */
  isRetry?: boolean;
}

interface GivenAnswer {
  answer: ApprovalAnswer;
  unticked?: number[];
}

/** Whether a reason is asked about only once its action sends something. */
export const canWait = (reason: AskReason): boolean => reason.kind === 'reach' && asksAtRequest(reason.reach);

export const deniedAdvice =
  'Do not try it again or look for a way round. Go on without it, or tell the person where things stand.';

/** Takes actions through the gate, and puts its questions to the person, one at a time. */
export class Approvals {
  readonly #run: Run;
  /** Set while a question is open or waits its turn. */
  #queue: Promise<unknown> | undefined;
  /** The question that a resumed run was parked on, and the person's answer if they have given one. */
  #stored: { question: StoredApproval; answer?: ApprovalChoice } | undefined;

  constructor(run: Run) {
    this.#run = run;
  }

  /** Resolves with what the person said yes to, which is nothing if the gate had no question. Throws on a no. */
  async clear(given: Action, request: ApprovalRequest): Promise<AskReason[]> {
    const { scope } = request;
    const action = scope?.batch ? await scope.batch.prepare(given, scope, this.#reasonsToAsk(given, request)) : given;
    const reasons = this.#reasonsToAsk(action, request);
    const defers = scope && !action.writes && reasons.length > 0 && reasons.every(canWait);
    if (defers) scope.deferred = { subject: action.subject, triggers: action.triggers };
    const approved = reasons.length === 0 || defers ? [] : await this.#inTurn(() => this.#ask(action, request));
    for (const hooks of this.#run.conversation.hooks) hooks.cleared?.(action);
    return approved;
  }

  /** What the gate would ask about, without asking. Throws if it refuses. */
  reasonsToAsk(action: Action): AskReason[] {
    return this.#reasonsToAsk(action, { replay: [] });
  }

  /** Puts a batch's question, and leaves it to the caller to act on the answer. */
  askAboutList(question: StoredApproval, shown: Approval, recorded: Approval): Promise<GivenAnswer> {
    return this.#inTurn(() => {
      this.#run.check();
      return this.#askPerson(question, shown, recorded);
    });
  }

  /** Resolves when no question is open, and whoever asked has acted on the answer. */
  async settled(): Promise<void> {
    while (this.#queue) await this.#queue.then(() => setImmediate());
  }

  /** Lets `answer` stand for the next question, if that turns out to be the stored one with the same facts. */
  expect(question: StoredApproval | undefined, answer?: ApprovalChoice): void {
    this.#stored = question && { question, answer };
  }

  /** Keeps the permissions that a yes leaves behind. */
  grant(choice: ApprovalChoice, { needs, opens }: StoredApproval): void {
    const { conversation, state } = this.#run;
    const granted = permissionsFrom(choice, needs, opens, conversation.profiles.given);
    conversation.grant(...granted.conversation);
    state.grants.push(...granted.task);
    for (const permission of granted.always) conversation.store.preferences.permit(permission);
  }

  #inTurn<T>(ask: () => Promise<T>): Promise<T> {
    const turn = Promise.resolve(this.#queue).then(ask);
    const queue = Promise.allSettled([turn]).then(() => {
      if (this.#queue === queue) this.#queue = undefined;
    });
    this.#queue = queue;
    return turn;
  }

  /** Throws if the gate refuses the action outright. */
  #reasonsToAsk(action: Action, { scope, confirmsYes, isRetry }: ApprovalRequest): AskReason[] {
    const run = this.#run;
    const context = run.conversation.gateContext(action);
    const verdict = run.conversation.judge(action, context);
    if (verdict.kind === 'refuse') {
      const isLookOnly = verdict.failure.code === 'look_only';
      if (!isLookOnly) run.noteBlocked(verdict.failure.message);
      if (isLookOnly || action.writes) run.receipt.noteRefused(action, isLookOnly ? 'look_only' : 'blocked');
      throw new Refusal(verdict.failure.code, verdict.failure.message);
    }
    // Two writes of one action may wait together, and the yes to the first then covers the second.
    const exceedsItem = action.writes?.some((write) => scope?.batch?.exceeds(write, true));
    const answered = [
      ...(confirmsYes ? ['reach', 'confirm'] : []),
      ...(action.writes && scope?.coversWrites && !isRetry && !exceedsItem ? ['write', 'reach'] : []),
    ];
    const listed = scope?.batch?.isCovered && !action.writes ? scope.approved.map(digest) : [];
    const isOpen = (need: AskReason): boolean => !answered.includes(need.kind) && !listed.includes(digest(need));
    const reasons = verdict.kind === 'ask' ? verdict.needs.filter(isOpen) : [];
    this.#refuseRepeat(action, reasons, scope);
    if (reasons.length === 0 && action.opens && !inScope(action.opens.url, context)) {
      run.notice(`Warning: opening ${hostOf(action.opens.url)}, which is outside this task's scope, without asking.`);
      run.state.grants.push(toOpen(scopeNameOf(action.opens.url)));
    }
    return reasons;
  }

  // Checked even when nothing asks: leaving out `needs_approval` must not undo a no.
  #refuseRepeat(action: Action, reasons: AskReason[], scope?: ActionScope): void {
    const { denied, unsure } = this.#run.state;
    if (
      denied.length > 0 &&
      (denied.includes(actionKey(action)) || reasons.some((reason) => this.#run.wasDenied(reason)))
    )
      throw new Denial('earlier-no', `The person has already said no to this. ${deniedAdvice}`);
    // A batch knows which of its items is in doubt, while all of them may share one button.
    if (!scope?.batch && unsure.length > 0 && unsure.includes(digest(claimOf(action)?.identity ?? '')))
      throw new Refusal(
        'denied',
        'This may have gone through already, so this run will not repeat it. Ask the person to check.',
      );
  }

  async #ask(action: Action, request: ApprovalRequest): Promise<AskReason[]> {
    const run = this.#run;
    run.check();
    // An earlier answer may have settled it in the meantime.
    const needs = this.#reasonsToAsk(action, request);
    if (needs.length === 0) return [];
    if (run.person.isAbsent)
      throw new Refusal('denied', `That needs the person's yes, and nobody is there to ask. ${deniedAdvice}`);
    const onFacts = needs.some(restsOnFacts);
    const claim = claimOf(action);
    const key = onFacts ? actionKey(action) : digest(needs[0]);
    const { opens } = action;
    const question: StoredApproval = {
      kind: 'approval',
      id: newId(),
      needs,
      key,
      claim,
      opens,
      sends: sendsOf(action),
      moves: request.replay,
    };
    const { title, answer } = await this.#answerTo(question, action);
    if (isYes(answer)) run.receipt.noteAnswer(key, true);
    else if (onFacts) run.receipt.noteRefused(action, answer === 'deny' ? 'denied' : 'unanswered');

    if (answer === 'deny') {
      run.state.denied.push(key);
      throw new Denial('no', `The person said no to: ${title} ${deniedAdvice}`);
    }
    if (!isYes(answer)) {
      run.park(`Waiting for your answer: ${title}`);
      throw new Denial('unanswered', `Nobody answered: ${title} It was not done.`);
    }
    if (answer === 'new_conversation') {
      run.halt({
        status: 'stopped',
        answer: 'Going on in a new conversation.',
        restartOn: opens?.url ?? action.inputTo,
      });
      run.check();
    }
    this.grant(answer, question);
    if (onFacts) run.state.allowed.push(key);
    request.scope?.noteYes(action, needs);
    if (onFacts && claim) run.recordIntent([claim]);
    else run.save();
    return needs;
  }

  /** The answer that was given to the parked run, if it still applies, or else the person's. */
  async #answerTo(question: StoredApproval, action: Action): Promise<{ title: string; answer: ApprovalAnswer }> {
    const { conversation, state, canStartOver } = this.#run;
    const { id, needs, claim, key } = question;
    const stored = this.#stored;
    // The way back to a page's box leads through the press that opened it, which had a yes of its own.
    const opensItsBox = stored?.question.moves.some(({ unspentYes }) => unspentYes === key);
    if (!opensItsBox) this.#stored = undefined;
    const earlier = stored?.question.claim;
    const before = claim && earlier && sameIdentity(claim, earlier) ? earlier : undefined;
    const facts: QuestionFacts = {
      action,
      needs,
      claim,
      before,
      repeats: state.allowed.includes(key),
      givenProfile: conversation.profiles.given,
    };

    // The person is shown their own details. The record, like the model, gets handles.
    const shown = wordQuestion(filterQuestionFacts(facts, (text) => conversation.secrets.maskVault(text)));
    const recorded = wordQuestion(filterQuestionFacts(facts, (text) => conversation.secrets.mask(text)));
    const choices = shown.choices.filter(({ choice }) => canStartOver || choice !== 'new_conversation');
    const given = stored && (opensItsBox || isSameQuestion(stored.question, question)) ? stored.answer : undefined;
    const answer =
      given ?? (await this.#askPerson(question, { id, ...shown, choices }, { id, ...recorded, choices })).answer;
    return { title: recorded.title, answer };
  }

  /** A yes that was not on offer, or comes too late, is no answer. */
  async #askPerson(question: StoredApproval, shown: Approval, recorded: Approval): Promise<GivenAnswer> {
    const run = this.#run;
    const signal = AbortSignal.any([run.callSignal, AbortSignal.timeout(run.conversation.config.approvalMs)]);
    const reply = await run.waitFor(question, () => {
      run.emit({ type: 'question', text: `${recorded.title}\n${approvalDetail(recorded)}`, question: recorded });
      return run.person.approve(shown, run.summary, signal);
    });
    const unticked = typeof reply === 'object' && reply.unticked.length > 0 ? reply.unticked : undefined;
    const ticksNone = shown.items?.every((_, index) => unticked?.includes(index));
    const given = typeof reply !== 'object' ? reply : ticksNone ? 'deny' : 'once';
    const offered = !isYes(given) || shown.choices.some(({ choice }) => choice === given);
    const answer = offered && !signal.aborted ? given : 'unanswered';
    if (answer === 'deny' || isYes(answer)) run.answered();
    run.emit({ type: 'answer', question: question.id, answer, ...(isYes(answer) && unticked && { unticked }) });
    return { answer, unticked: isYes(answer) ? unticked : undefined };
  }
}

function isSameQuestion(stored: StoredApproval, now: StoredApproval): boolean {
  // A reason that was stored without a port or a shape stands for any.
  const wasAsked = (reason: AskReason): boolean =>
    stored.needs.some((asked) => digest(asked) === digest(reason) || digest(asked) === digest(asStored(reason)));
  return (
    (stored.claim && claimKey(stored.claim)) === (now.claim && claimKey(now.claim)) &&
    now.needs.every(wasAsked) &&
    (stored.sends ?? now.sends) === now.sends &&
    (stored.key === now.key || !now.needs.some(restsOnFacts))
  );
}

/** A reason as formats 1 and 2 kept it. */
function asStored(reason: AskReason): AskReason {
  if (reason.kind === 'scope') return { ...reason, site: withoutPort(reason.site) };
  return reason.kind === 'write' ? { kind: 'write', host: reason.host } : reason;
}

/** A yes that comes after a restart holds only for the same recipients and items. */
function sendsOf({ writes }: Action): string | undefined {
  return writes && digest(writes.map(({ summary }) => [summary?.recipients, summary?.items.map(withoutClocks)]));
}
