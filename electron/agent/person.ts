import { quote } from '../../agent/base/text.ts';
import type { RunSummary } from '../../agent/contract/events.ts';
import type { UserMessage } from '../../agent/contract/messages.ts';
import type { Person } from '../../agent/contract/person.ts';
import type { Approval, ApprovalAnswer, Handoff, ModelQuestion, PartialYes } from '../../agent/contract/questions.ts';
import type { RunHost } from '../../agent/host/host.ts';
import { untilAborted } from '../base/async.ts';
import type { Tabs } from '../tabs/tabs.ts';
import { askApproval } from '../window/dialogs.ts';
import type { Ipc } from '../window/ipc.ts';
import { askAboutList } from '../window/list-dialog.ts';
import type { Attention } from './attention.ts';
import { HandoffKeyboard } from './handoff-keyboard.ts';

/** Things that runs wait for the person to do, at most one for each run. */
class PendingAnswers<Value> {
  readonly #waiting = new Map<string, (value: Value) => void>();

  /** Resolves to nothing if the signal aborts first. */
  wait(run: string, signal: AbortSignal): Promise<Value | undefined> {
    const { promise, resolve } = Promise.withResolvers<Value>();
    this.#waiting.set(run, resolve);
    return untilAborted(promise, signal).finally(() => {
      if (this.#waiting.get(run) === resolve) this.#waiting.delete(run);
    });
  }

  /** Returns whether the run was waiting. */
  give(run: string, value: Value): boolean {
    this.#waiting.get(run)?.(value);
    return this.#waiting.delete(run);
  }
}

/** The person at the window. The panel can open a question's dialog, but only the dialog can answer it. */
export class WindowPerson implements Person {
  readonly reviews = new PendingAnswers<true>();
  readonly replies = new PendingAnswers<UserMessage>();
  readonly resumes = new PendingAnswers<true>();
  readonly #host: RunHost;
  readonly #tabs: Tabs;
  readonly #attention: Attention;
  readonly #ipc: Ipc;
  /** The runs whose dialog the person has closed to look at the page, and not looked away from since. */
  readonly #viewing = new Set<string>();
  readonly #handoffs = new Map<string, HandoffKeyboard>();

  constructor(host: RunHost, tabs: Tabs, attention: Attention, ipc: Ipc) {
    this.#host = host;
    this.#tabs = tabs;
    this.#attention = attention;
    this.#ipc = ipc;
  }

  /** Does what has been waiting for the right moment: shows a tab, opens a dialog, hands over the keyboard. */
  update(): void {
    const attention = this.#attention;
    for (const run of this.#host.liveRuns) {
      attention.follow(run);
      this.#handoffs.get(run.id)?.update();
      if (!attention.isLookingAt(run)) this.#viewing.delete(run.id);
      else if (!attention.isTyping && !this.#viewing.has(run.id)) this.reviews.give(run.id, true);
    }
  }

  /** The person has turned to the run: its tab comes forward, and at a handoff gets the keyboard. */
  turnTo(run: string): void {
    this.#attention.engage();
    const conversation = this.#host.live(run)?.conversation;
    const port = conversation?.browser.current?.port;
    port?.show();
    const strip = this.#tabs.strips.find(({ active }) => port && active?.id === port.id);
    if (conversation && strip && strip !== this.#tabs.current) {
      this.#tabs.raise(strip);
      this.#ipc.push({ type: 'show', conversation: conversation.id });
    }
    this.#handoffs.get(run)?.giveAgain();
    this.#handoffs.get(run)?.update();
  }

  async approve(approval: Approval, summary: RunSummary, signal: AbortSignal): Promise<ApprovalAnswer | PartialYes> {
    const { run, conversation, task } = summary;
    this.#viewing.delete(run);
    // The ticks outlast a look at the page.
    const unticked = new Set<number>();
    for (;;) {
      const reviewed = this.reviews.wait(run, signal);
      this.update();
      if (!(await reviewed)) return 'unanswered';
      const othersAreLive = this.#host.liveRuns.some(({ id }) => id !== run);
      const lines = [...approval.lines, ...(othersAreLive ? [{ label: 'For the task', value: quote(task) }] : [])];
      const shown = { ...approval, lines };
      const pressed = await (shown.items ? askAboutList(shown, unticked, signal) : askApproval(shown, signal));
      // It was the dialog that took the window's focus.
      this.#attention.noteReturn();
      if (pressed === 'stop_task') this.#host.stop(run);
      if (pressed === 'once' && unticked.size > 0) return { unticked: [...unticked] };
      if (pressed !== 'view_page') return pressed === 'stop_task' ? 'unanswered' : pressed;
      this.#viewing.add(run);
      this.turnTo(run);
      // A key in the page would take it over.
      this.#tabs.views.focusUi();
      this.#ipc.push({ type: 'viewing-page', conversation });
    }
  }

  reply(_prompt: ModelQuestion, { run }: RunSummary, signal: AbortSignal): Promise<UserMessage | undefined> {
    return this.replies.wait(run, signal);
  }

  async clear({ cause }: Handoff, { run, conversation }: RunSummary, signal: AbortSignal): Promise<boolean> {
    const live = this.#host.live(run);
    const resumed = this.resumes.wait(run, signal);
    // After a takeover the keyboard is already where the person put it.
    if (!live || cause === 'takeover') return (await resumed) ?? false;
    const given = (): void => this.#ipc.push({ type: 'page-has-keyboard' });
    const keyboard = new HandoffKeyboard(live, this.#tabs, this.#attention, given);
    this.#handoffs.set(run, keyboard);
    if (this.#attention.isWatching(conversation)) this.#attention.followAgain();
    this.update();
    const isResumed = (await resumed) ?? false;
    this.#handoffs.delete(run);
    keyboard.end(isResumed);
    return isResumed;
  }
}
