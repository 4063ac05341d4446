import { setTimeout as sleep } from 'node:timers/promises';
import type { Deadline } from '../browser/deadline.ts';
import type { ActionOptions } from '../browser/types.ts';
import { isOptIn } from '../config/capabilities.ts';
import type { RequestClues } from '../contract/controls.ts';
import { Refusal } from '../contract/failure.ts';
import { profileKey } from '../contract/profiles.ts';
import type { Action, AskReason } from '../gate/action.ts';
import { actionKey, claimOf, differsOnlyByHover, digest } from '../gate/claim.ts';
import { asksOfEffect } from '../gate/question.ts';
import { reachOfLabel } from '../gate/reach.ts';
import type { ReplayableCall } from '../store/run-state.ts';
import { quotedName } from '../tools/snapshot-text.ts';
import type { ToolContext, ToolOutput } from '../tools/tool.ts';
import { actionFor, type ParsedCall } from './action.ts';
import type { ActionScope } from './action-scope.ts';
import { canWait } from './approvals.ts';
import { mayAskAboutRequests } from './clues.ts';
import type { ConfirmStep } from './confirm-step.ts';
import { askPerson, giveUp, handOver } from './handoff.ts';
import { asPressOf, type MetLabel, withFactsOf } from './met-label.ts';
import { noteInput } from './resume-point.ts';
import type { Run } from './run.ts';
import { approveHeld, partlySent } from './wire/send-held.ts';

interface PreparedCall extends ParsedCall {
  action: Action;
  /** As they were when the control was found. */
  clues: RequestClues | undefined;
  /** What to record once the action has been made. */
  step: ReplayableCall['step'];
  deadline: Deadline;
  loadMs: number;
}

type NestedCalls = Pick<ToolContext, 'call' | 'runBatch'>;

/** The gate has already asked whether the site may have what a handle stands for. */
const isOnlyHandles = ({ text, handles }: NonNullable<Action['types']>): boolean =>
  handles.some(({ handle }) => handle === text.trim());

/** One parsed call on its way through the gate to the page. */
export class Attempt {
  /** The control's label, quoted. */
  readonly name: string;
  readonly #run: Run;
  readonly #scope: ActionScope;
  readonly #prepared: PreparedCall;
  readonly #options: ActionOptions;
  readonly #call: ReplayableCall;
  readonly #changesPage: boolean;
  #confirmsYes = false;
  /** What the person was shown, if they said yes to a label that the action met on its way. */
  #approvedLabel: { met: MetLabel; shown: Action } | undefined;
  readonly #opener: ReturnType<ConfirmStep['openerOf']>;

  constructor(run: Run, scope: ActionScope, prepared: PreparedCall) {
    const { tool, input, action, step, deadline, loadMs } = prepared;
    this.#run = run;
    this.#scope = scope;
    this.#prepared = prepared;
    this.#options = { deadline, loadMs, recheck: () => this.#recheck(true), cause: scope };
    this.#changesPage = action.inputTo !== undefined || action.opens !== undefined;
    this.#call = { name: tool.name, input, step, claim: claimOf({ ...action, subject: undefined }) };
    this.name = quotedName(action.control ?? {}, (text) => run.conversation.secrets.mask(text), 60);
    // A page's box is gone after a restart, so answering it again takes the call that opened it.
    this.#opener = run.confirmStep.openerOf(action, input.ref);
    scope.action = { ...action, openedBy: this.#opener?.scope.action.control };
    scope.intent = prepared.intent.kind;
    scope.runsScript = scope.intent === 'move' && tool.effect === 'changes_page' && isOptIn(tool.capability);
    scope.replay = this.#opener ? [this.#opener.call, this.#call] : [this.#call];
  }

  async make(nested: NestedCalls): Promise<ToolOutput> {
    const { tool, input, action, deadline } = this.#prepared;
    const { conversation } = this.#run;
    await deadline.pausedFor(this.#passGate());
    if (action.page) conversation.noteRead(action.page);
    if (this.#scope.approved.length > 0) await this.#recheck(false);
    await this.#gatherClues();
    deadline.check();
    const runTool = (): Promise<ToolOutput> => tool.run(input, this.#context(nested));
    if (this.#changesPage) return this.#act(runTool);

    const tab = conversation.browser.current;
    const output = await runTool();
    // A page that arrived during the reading has not passed the gate.
    if (tab && action.page && tab.url() !== action.page.url) await this.#run.clearPage(tab, deadline);
    return output;
  }

  async #passGate(): Promise<void> {
    const [run, scope] = [this.#run, this.#scope];
    const { input, intent, action } = this.#prepared;
    const reason = typeof input.needs_approval === 'string' ? input.needs_approval.trim() : '';
    const raised = (intent.kind !== 'delegate' && reason) || undefined;
    const yes = this.#changesPage ? run.confirmStep.takeYes(action, input.ref) : undefined;

    await run.approvals.clear({ ...scope.action, raised }, { replay: scope.replay, scope, confirmsYes: !!yes });
    scope.mayDownload = scope.approved.some((reason) => reason.kind === 'reach' && reason.reach === 'download');
    const claim = claimOf(action);
    if (yes && claim) {
      this.#confirmsYes = true;
      scope.coversWrites = true;
      scope.approved.push({ kind: 'confirm' }, ...(yes.reach ? [{ kind: 'reach' as const, reach: yes.reach }] : []));
      run.recordIntent([yes.claim, claim]);
    }
  }

  async #gatherClues(): Promise<void> {
    const { input, action, deadline } = this.#prepared;
    const { conversation } = this.#run;
    const { wire } = conversation;
    const scope = this.#scope;
    const opener = this.#opener?.scope;
    scope.clues = opener?.clues;
    if (!action.control || !action.page || typeof input.ref !== 'string') return;
    if (!scope.deferred && !mayAskAboutRequests(conversation, action.page.profile)) return;
    // The page may have changed while the person was asked.
    const early = scope.approved.length === 0 ? this.#prepared.clues : undefined;
    const clues = early ?? (await conversation.currentTab().requestClues(input.ref, deadline));
    scope.clues = { ...clues, rows: [...clues.rows, ...(opener?.clues?.rows ?? [])] };
    const earlier = conversation.currentTab().isBeforeInput ? [] : wire.pressed.slice(-20);
    wire.pressed = clues.own ? [...earlier, clues.own] : earlier;
  }

  /** Runs a tool that changes the page. The requests that follow count as its doing, and a refused one fails it. */
  async #act(runTool: () => Promise<ToolOutput>): Promise<ToolOutput> {
    const [run, scope] = [this.#run, this.#scope];
    const { intent, action, deadline, step } = this.#prepared;
    const { profiles, wire, secrets, browser } = run.conversation;
    // The person may have chosen their own sign-ins for the address just now.
    const opensIn =
      action.opens && (intent.kind === 'back' ? action.opens.profile : profiles.profileFor(action.opens.url));
    const profile = action.page?.profile ?? opensIn ?? profiles.fresh;
    scope.target = { profile, isPersonal: profiles.isPersonal(profile) };
    const { lastRef } = run.conversation.state;
    const settled = wire.attribution.begin(scope, profile);
    wire.actedIn.add(profileKey(profile));
    if (action.types && action.control?.kind !== 'select')
      wire.typed.add(secrets.expand(action.types.text), action.control, isOnlyHandles(action.types));
    if ((intent.kind === 'edit' || action.types) && browser.current)
      wire.edited.set(browser.current, browser.current.url());
    try {
      const output = await runTool();
      await deadline.pausedFor(run.approvals.settled());
      await profiles.followReroute(scope, this.#options);
      const [refusal] = scope.refusals.splice(0);
      if (refusal && !scope.hasWritten) throw new Refusal(refusal.code, refusal.message);
      if (step) run.conversation.recorder?.record(step);
      this.#call.step = undefined;
      if (!this.#confirmsYes && scope.approved.some(asksOfEffect)) run.confirmStep.keepYes(scope, lastRef);
      run.confirmStep.noteMade(this.#call, scope, lastRef);
      noteInput(run, this.#call, intent, action);
      return refusal ? { ...output, text: `${output.text ?? output.done}. ${partlySent(scope, refusal)}` } : output;
    } catch (error) {
      this.#recordIfParked();
      throw error;
    } finally {
      settled();
    }
  }

  /**
   * If the run has parked on the action's load or download, resuming asks for that address, which then counts as this
   * step: the address itself may be another one next time.
   */
  #recordIfParked(): void {
    const { resumePoint, conversation } = this.#run;
    const { step } = this.#call;
    if (!step || resumePoint.waiting?.kind !== 'approval') return;
    const last = resumePoint.waiting.moves.at(-1);
    if (!last) conversation.recorder?.record(step);
    else if (last.name === 'navigate') last.step ??= step;
  }

  /** Closes the gap in which a control keeps its label and changes its meaning. `hasMoved`: the pointer is on it by now. */
  async #recheck(hasMoved: boolean): Promise<void> {
    const [run, scope] = [this.#run, this.#scope];
    const { action, deadline } = this.#prepared;
    if (!action.control && action.accepts === undefined && !action.consents) return;
    const now = await actionFor(this.#prepared, run.conversation, deadline);
    scope.batch?.recheck(now);
    const verdict = run.conversation.judge(now);
    if (verdict.kind === 'refuse') throw new Refusal(verdict.failure.code, verdict.failure.message);
    const approved = scope.approved.map(digest);
    const isNew = (reason: AskReason): boolean =>
      !approved.includes(digest(reason)) && !(scope.deferred && canWait(reason));
    const hasNewReason = verdict.kind === 'ask' && verdict.needs.some(isNew);
    const { met, shown = action } = this.#approvedLabel ?? {};
    const live = met ? await withFactsOf(now, met, run.conversation.currentTab(), deadline) : now;
    const factsChanged =
      approved.length > 0 && actionKey(live) !== actionKey(shown) && !(hasMoved && differsOnlyByHover(shown, live));
    if (!hasNewReason && !factsChanged) return;

    const text = `${this.name} or the facts around it changed at the last moment, so nothing was pressed.`;
    run.confirmStep.forgetYes();
    scope.coversWrites = false;
    run.noteBlocked(text);
    throw new Refusal('stale_ref', `${text} Take a snapshot.`);
  }

  /** Tells whether the person was asked. */
  async #approveLabel(met: MetLabel): Promise<boolean> {
    if (!reachOfLabel(met.label)) return false;
    const { action, deadline } = this.#prepared;
    const [{ approvals }, scope] = [this.#run, this.#scope];
    const press = asPressOf(action, met);
    const shown = approvals.reasonsToAsk(press).every(canWait) ? press : await this.#steadyFactsOf(met);
    const approved = await deadline.pausedFor(approvals.clear(shown, { replay: scope.replay, scope }));
    if (approved.length === 0) return false;
    this.#approvedLabel = { met, shown };
    await this.#recheck(false);
    return true;
  }

  /** From the page as it is now, with an option's list open. Its times are watched first, to tell a countdown from a fact. */
  async #steadyFactsOf(met: MetLabel): Promise<Action> {
    const { conversation } = this.#run;
    const { deadline } = this.#prepared;
    const look = async (): Promise<Action> =>
      withFactsOf(await actionFor(this.#prepared, conversation, deadline), met, conversation.currentTab(), deadline);
    const first = await look();
    const watchMs = first.control?.surroundings.watchMs;
    return watchMs ? deadline.pausedFor(sleep(watchMs)).then(look) : first;
  }

  async #changeTabs(change: () => Promise<void>): Promise<void> {
    const { browser, recorder } = this.#run.conversation;
    const before = browser.current;
    await change();
    if (browser.current !== before) recorder?.recordPage('tabs');
  }

  #context(nested: NestedCalls): ToolContext {
    const run = this.#run;
    const { conversation } = run;
    const { browser, snapshots, secrets, profiles } = conversation;
    const { action, deadline } = this.#prepared;
    return {
      get tab() {
        return conversation.currentTab();
      },
      run,
      action,
      browser,
      snapshots,
      secrets,
      step: this.#options,
      name: this.name,
      open: async () => action.opens && profiles.open(action.opens.url, this.#scope, this.#options),
      describeTab: (tab) => profiles.describe(tab, deadline),
      switchTab: (tab) => this.#changeTabs(async () => browser.switchTo(tab)),
      closeTab: (tab) => this.#changeTabs(() => profiles.close(tab)),
      sendHeld: async () => {
        const tab = conversation.currentTab();
        const sent = await deadline.pausedFor(approveHeld(run, this.#scope, tab));
        await tab.act(this.#options, (operation) => {
          sent.release();
          return operation.settle();
        });
        return sent.names;
      },
      approveLabel: (label, ref) => this.#approveLabel({ label, ref }),
      call: (name, input) => deadline.pausedFor(nested.call(name, input)),
      runBatch: (request) => deadline.pausedFor(nested.runBatch(request)),
      ask: (text, options) => deadline.pausedFor(askPerson(run, text, options)),
      handOver: (reason) => deadline.pausedFor(handOver(run, conversation.currentTab(), reason)),
      giveUp: (reason) => giveUp(run, reason),
    };
  }
}
