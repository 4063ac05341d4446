import { quote } from '../base/text.ts';
import type { Deadline } from '../browser/deadline.ts';
import type { Tab } from '../browser/types.ts';
import type { RunEnding, RunEvent, RunEventBody, RunSummary } from '../contract/events.ts';
import { type Failure, type FailureCode, Refusal } from '../contract/failure.ts';
import type { Person } from '../contract/person.ts';
import type { AskReason, PageFacts } from '../gate/action.ts';
import { addressKey, type Claim, digest } from '../gate/claim.ts';
import { hostOf } from '../gate/sites.ts';
import { StoreError } from '../store/database.ts';
import type { PendingQuestion, ResumePoint, RunState } from '../store/run-state.ts';
import type { SavedRun } from '../store/runs.ts';
import type { RequestVeto, RunHandle, RunServices } from '../tools/plugin.ts';
import { ActionScope } from './action-scope.ts';
import { Approvals } from './approvals.ts';
import { ConfirmStep } from './confirm-step.ts';
import type { Conversation } from './conversation.ts';
import { filterEvent } from './filtering.ts';
import { ReceiptWriter } from './receipts.ts';

const mostBlockedNotes = 100;

/** One task, from the person's message to its end: its state, its events and its way of stopping. */
export class Run implements RunHandle {
  readonly id: string;
  readonly conversation: Conversation;
  person: Person;
  readonly state: RunState;
  readonly resumePoint: ResumePoint;
  readonly approvals = new Approvals(this);
  readonly receipt = new ReceiptWriter(this);
  readonly confirmStep = new ConfirmStep();
  /** The run has a message, which could begin a new conversation. */
  canStartOver = true;
  findRestoredTab: RunServices['findRestoredTab'];
  /** The id of the model's latest call. */
  callId: string | undefined;
  /** Set when the person takes the page, until the next call has waited for them to hand it back. */
  takeover: Promise<void> | undefined;
  /** The person has added a message that the model has yet to be sent. */
  steered = false;
  /** The person has pressed Resume, and no result has reached the MCP client since. */
  resumeUnreported = false;
  ending: RunEnding | undefined;
  /** That of the action under way, or else of the last one. */
  scope: ActionScope | undefined;
  /** What has happened outside any action, for the next result to tell. */
  readonly unreported = { refusals: [] as Failure[], notices: [] as string[] };
  /** The names of the allowed downloads that did not arrive. */
  readonly brokenDownloads: string[] = [];
  /** The origins whose storage the person knows to be incomplete. */
  readonly toldOfStorage = new Set<string>();
  readonly vetoes: RequestVeto[] = [];
  readonly #saved: SavedRun;
  readonly #publish: (event: RunEvent) => void;
  readonly #halted = new AbortController();
  readonly #hurried = new AbortController();
  #interrupted = new AbortController();
  readonly #blocked = new Set<string>();

  constructor(conversation: Conversation, saved: SavedRun, person: Person, publish: (event: RunEvent) => void) {
    this.id = saved.run;
    this.conversation = conversation;
    this.person = person;
    this.state = saved.state;
    this.resumePoint = saved.resumePoint;
    this.#saved = saved;
    this.#publish = publish;
  }

  get summary(): RunSummary {
    const { run, conversation, status, task, startedAt } = this.#saved;
    return { run, conversation, status, task, startedAt };
  }

  /** An MCP client has no history here to come back to, so its run never parks: it goes on after a refusal. */
  get isMcpRun(): boolean {
    return this.state.model === undefined;
  }

  get signal(): AbortSignal {
    return this.#halted.signal;
  }

  /** Also aborts if the latest call is cancelled, so that nothing which that call set off can put a question. */
  get callSignal(): AbortSignal {
    return this.scope ? AbortSignal.any([this.signal, this.scope.cancelled]) : this.signal;
  }

  get stepSignal(): AbortSignal {
    return AbortSignal.any([this.callSignal, this.#interrupted.signal]);
  }

  interruptStep(): void {
    this.#interrupted.abort();
    this.#interrupted = new AbortController();
  }

  /** Aborts when the run is halted while it is already ending: it should then wait for nothing more. */
  get hurrySignal(): AbortSignal {
    return this.#hurried.signal;
  }

  /** The first ending stands. */
  halt(ending: RunEnding): void {
    if (this.ending) this.#hurried.abort();
    this.ending ??= ending;
    this.#halted.abort();
  }

  park(answer: string): void {
    if (this.isMcpRun) this.answered();
    else this.halt({ status: this.person.isAbsent ? 'stopped' : 'parked', answer });
  }

  /** Throws if the run has ended, or its call has been cancelled. */
  check(): void {
    if (this.ending) throw new Refusal('stopped', this.ending.answer);
    this.scope?.cancelled.throwIfAborted();
  }

  /** Does one action in a scope of its own. One that a tool makes for another shares its cancellation. */
  async inScope<T>(act: (scope: ActionScope) => Promise<T>, cancelled?: AbortSignal): Promise<T> {
    const outer = this.scope?.isOpen ? this.scope : undefined;
    const scope = new ActionScope(cancelled ?? outer?.cancelled);
    this.scope = scope;
    try {
      return await act(scope);
    } finally {
      scope.isOpen = false;
      this.scope = outer ?? scope;
      this.unreported.refusals.push(...scope.refusals.splice(0));
      if (scope.reroute) this.reroute(scope.reroute, scope);
    }
  }

  /** A load that belongs in the fresh profile is made there by the action that it came in, and by no later one. */
  reroute(url: string, scope: ActionScope | undefined): void {
    if (scope?.isOpen) scope.reroute = url;
    else
      this.unreported.notices.push(
        `The page tried to go to ${hostOf(url)}, which opens signed out. It stayed where it was.`,
      );
  }

  /** A refusal fails the call under way, unless it has nothing to do with that call. */
  report(error: unknown, isUnrelated = false): void {
    if (error instanceof Refusal)
      (this.scope?.isOpen && !isUnrelated ? this.scope : this.unreported).refusals.push(error);
    else this.halt({ status: 'failed', answer: describeError(error) });
  }

  /** The refused requests that no result has told of yet, oldest first. */
  takeRefusals(): Failure[] {
    return [...this.unreported.refusals.splice(0), ...(this.scope?.refusals.splice(0) ?? [])];
  }

  wasDenied(reason: AskReason): boolean {
    return this.state.denied.includes(digest(reason));
  }

  async clearPage(tab: Tab, deadline: Deadline): Promise<PageFacts> {
    const page = await this.conversation.profiles.pageOf(tab, deadline);
    await deadline.pausedFor(this.approvals.clear({ page }, { replay: [{ name: 'snapshot', input: {} }] }));
    this.conversation.noteRead(page);
    return page;
  }

  /** Stores what is being waited for first, so that the question outlives the process. */
  async waitFor<T>(waiting: PendingQuestion, ask: () => Promise<T>): Promise<T> {
    this.resumePoint.waiting = { ...waiting, call: this.callId };
    this.saveStatus();
    return ask();
  }

  answered(): void {
    this.resumePoint.waiting = undefined;
    this.saveStatus();
  }

  /** A question can be open while the person has the page, and either can end first. */
  saveStatus(): void {
    // A wait that outlasts the run must not bring it back to life.
    if (this.conversation.run !== this) return;
    const { waiting } = this.resumePoint;
    if (waiting && waiting.kind !== 'handoff') this.save('waiting');
    else this.save(this.conversation.guard.personInControl() ? 'paused' : 'working');
  }

  /** On disk before the action is made, so that a crash in the middle of it is known for what it is. */
  recordIntent(claims: [Claim, ...Claim[]]): void {
    const { secrets, store } = this.conversation;
    const [{ facts, identity }] = claims;
    const what = `${facts.label ? quote(secrets.mask(facts.label), 60) : 'The action'} on ${identity.host}`;
    const identities = [...(this.state.inFlight?.identities ?? []), ...claims.map((claim) => digest(claim.identity))];
    this.state.inFlight = { what, identities, address: addressKey(claims.at(-1)?.identity.action ?? '') };
    store.database.durably(() => this.save());
  }

  /** In one commit with the action's result. A step that was cut short has no outcome, so its intent stands. */
  recordOutcome(result?: { code?: FailureCode }): void {
    const { inFlight } = this.state;
    if (result?.code !== 'stopped') this.state.inFlight = undefined;
    try {
      this.save();
    } catch (error) {
      // Only the intent is on record, so the run must end with a warning that the action may have been made.
      this.state.inFlight = inFlight;
      throw error;
    }
  }

  notice(text: string): void {
    this.emit({ type: 'notice', text });
  }

  addVeto(veto: RequestVeto): void {
    this.vetoes.push(veto);
  }

  /** Each text is noted once, however often a page tries. */
  noteBlocked(text: string): void {
    if (this.#blocked.has(text) || this.#blocked.size >= mostBlockedNotes) return;
    this.#blocked.add(text);
    this.emit({ type: 'blocked', text });
  }

  /** A run that cannot be recorded does not go on. */
  emit(body: RunEventBody): void {
    const { id, secrets, store } = this.conversation;
    const event: RunEvent = {
      ...filterEvent(body, (text) => secrets.mask(text)),
      run: this.id,
      conversation: id,
      at: Date.now(),
    };
    if (this.person.isOperator && ['question', 'answer', 'reply'].includes(event.type)) event.operator = true;
    try {
      if (event.type !== 'text' && this.conversation.isRecorded) store.conversations.addEvent(event);
    } catch (error) {
      this.halt({ status: 'failed', answer: describeError(error) });
    }
    for (const hooks of this.conversation.hooks) hooks.event?.(event);
    this.#publish(event);
  }

  save(status = this.#saved.status): void {
    const { store } = this.conversation;
    this.#saved.status = status;
    if (!this.conversation.isRecorded) return;
    store.database.transaction(() => {
      this.conversation.save();
      store.runs.save(this.#saved);
    });
  }
}

export function describeError(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return error instanceof StoreError || error instanceof Refusal ? message : `Something went wrong: ${message}`;
}

/** Adds a warning if an allowed action was under way when the run ended. */
export const withDoubt = (answer: string, { inFlight }: RunState): string =>
  inFlight ? `${answer} ${inFlight.what} was under way: this may have gone through.` : answer;
