// One item's turn: its click, the labels that follow it, and the page's own "are you sure?".
import { lettersOf, quote } from '../../base/text.ts';
import type { ListedControl } from '../../browser/types.ts';
import type { ControlDetails } from '../../contract/controls.ts';
import { type FailureCode, Refusal } from '../../contract/failure.ts';
import { confirmingButton, saysNo } from '../../gate/batch/dialog-buttons.ts';
import { confirmsItem, coversNamedStep } from '../../gate/batch/follow-up.ts';
import type { BatchItem, StoredBatch } from '../../store/batch-state.ts';
import type { ToolCall, ToolResult } from '../../tools/tool.ts';
import type { Run } from '../run.ts';
import { type BatchPage, showsItem } from './page.ts';
import { ItemRow, likeliestOf } from './row.ts';
import { BatchStep, type StepRule } from './step.ts';

/** Makes a call on the one path, within the batch's own. */
export type MakeCall = (call: ToolCall, step?: BatchStep) => Promise<ToolResult>;

/** Nothing was pressed, and the page may only have been drawing itself. */
const worthRetrying: FailureCode[] = ['stale_ref', 'covered'];
const tries = 3;
/** A page may chain its boxes, but not for ever. */
const mostBoxes = 4;
const closingMs = 500;
const sendingMs = 2000;

/** The batch cannot go on, since the next item would fare no better or the page is not as the question had it. */
export class BatchHalt extends Refusal {}

/** The page sent something for earlier items, and nothing for this one, which is still there. */
export class Ignored extends Refusal {}

export class Turn {
  readonly #run: Run;
  readonly #batch: StoredBatch;
  readonly #item: BatchItem;
  readonly #page: BatchPage;
  readonly #call: MakeCall;
  readonly #steps: BatchStep[] = [];
  readonly #row: ItemRow;
  #opener: ControlDetails | undefined;
  /** The dialogs' controls before the turn. */
  #inDialogs: ListedControl[] = [];
  /** The write that the item's yes was for has left, or the yes does not reach this far. */
  #isSpent = false;
  #usedToolbar = false;
  hasClicked = false;

  constructor(run: Run, batch: StoredBatch, item: BatchItem, page: BatchPage, call: MakeCall) {
    this.#run = run;
    this.#batch = batch;
    this.#item = item;
    this.#page = page;
    this.#call = call;
    this.#row = new ItemRow(
      page,
      batch.items.flatMap((other) => (other === item ? [] : other.facts)),
    );
  }

  /** Whether to begin the turn again would repeat a change. Opening a link once more would not. */
  get hasWritten(): boolean {
    const { kind, reach } = this.#item.facts;
    const onlyOpens = kind === 'link' && !reach && this.#batch.labels.length > 0;
    return this.#steps.slice(onlyOpens ? 1 : 0).some(({ scope }) => scope?.hasWritten);
  }

  get #pressed(): string[] {
    return this.#steps.flatMap(({ scope }) => (scope?.action.control ? String(scope.replay.at(-1)?.input.ref) : []));
  }

  get #lastHasWritten(): boolean {
    return !!this.#steps.at(-1)?.scope?.hasWritten;
  }

  /** Throws unless every step was made. */
  async take(ref: string): Promise<void> {
    const [page, item] = [this.#page, this.#item];
    const { labels } = this.#batch;
    const listUrl = page.tab.url();
    await this.#row.read(ref);
    // The list did not show the selected rows, and the question of a single click does.
    this.#isSpent = await this.#row.actsOnSelection(ref, item.facts);
    this.#inDialogs = await page.dialogControls();
    await this.#click(ref, () => page.find(item), { role: 'item', fits: (action) => showsItem(item, action) });
    this.hasClicked = true;
    this.#opener = this.#steps.at(-1)?.scope?.action.control;
    await this.#answerBoxes();
    // Opening a mail marks it as read, and a link may only lead to a page that asks. Any other write was the item's own.
    if (this.#lastHasWritten && labels.length > 0) {
      const { kind, reach } = item.facts;
      this.#isSpent ||= page.tab.url() !== listUrl ? kind !== 'link' : !!reach || !(await page.find(item));
    }
    for (const [index, label] of labels.entries()) await this.#clickNamed(label, index === labels.length - 1);
    await this.#confirmDialog();
    await this.#clearTick();
    await this.#confirmEffect();
  }

  async #confirmEffect(): Promise<void> {
    const [batch, item, page] = [this.#batch, this.#item, this.#page];
    const tookEffect = async () => this.hasWritten || !(await page.find(item)) || undefined;
    if (this.hasWritten) batch.sendsAtOnce = true;
    if (!batch.isAllowed || (await page.waitFor(tookEffect, batch.sendsAtOnce ? sendingMs : 0))) return;
    if (batch.sendsAtOnce) throw new Ignored('no_effect', 'The page sent nothing for it, and still lists it.');
    item.note = 'it was clicked, but nothing had been sent for it by the end of its turn';
  }

  /** Closes what the turn has left open, so that the next item's steps cannot answer it. Tells whether that worked. */
  async tidyUp(): Promise<boolean> {
    if (this.#page.tab.dialog) await this.#call({ name: 'dialog', input: { accept: false } });
    const opened = await this.#newInDialogs();
    const [no, any] = [opened.find(saysNo), opened[0]];
    if (!any) return true;
    await this.#call(
      no ? { name: 'click', input: { ref: no.ref } } : { name: 'press', input: { ref: any.ref, key: 'Escape' } },
    );
    return !!(await this.#page.waitFor(async () => (await this.#newInDialogs()).length === 0 || undefined, closingMs));
  }

  async #clickNamed(label: string, isLast: boolean): Promise<void> {
    const [page, row] = [this.#page, this.#row];
    const { facts } = this.#item;
    // The label may be that of a box which has been answered already.
    const wasAnswered = isLast && this.#steps.at(-1)?.scope?.intent === 'answer';
    if (wasAnswered && this.#lastHasWritten) return;
    await page.waitFor(async () => row.read((await page.find(this.#item)) ?? this.#pressed[0] ?? ''), 0);
    const find = () => page.waitFor(() => this.#findNamed(label), wasAnswered ? 0 : undefined);
    const ref = await find();
    if (!ref && wasAnswered) return;
    if (!ref) throw new Refusal('stale_ref', `No single control labelled ${quote(label)} came up for it.`);
    const { isToolbar, inOtherRow } = await row.placeOf(ref);
    this.#usedToolbar ||= isToolbar;
    if ((isToolbar || facts.isTicked !== undefined) && (await row.othersAreSelected(ref)))
      throw new BatchHalt(
        'bad_input',
        'Other rows of the list are selected, and the next click could act on them too. Clear the selection first.',
      );
    // A "Delete" link's own request may have done it all, so only a page that asks for it is covered.
    // So it is with the item's own label, which may be the same control drawn anew.
    const mustConfirm = (!!facts.reach || lettersOf(label) === lettersOf(facts.label)) && this.hasWritten;
    const from = this.#steps.length;
    await this.#click(ref, find, {
      role: 'named',
      fits: (action, shown) =>
        mustConfirm ? confirmsItem(shown, action) : coversNamedStep(shown, action, row.neighbours, inOtherRow),
    });
    await this.#answerBoxes();
    this.#isSpent ||= this.#steps.slice(from).some(({ scope }) => scope?.hasWritten);
  }

  async #click(
    first: string,
    findAgain: () => Promise<string | undefined>,
    rule: Pick<StepRule, 'role' | 'fits'>,
  ): Promise<void> {
    for (let [ref, attempt] = [first, 1]; ; attempt++) {
      const failure = await this.#make({ name: 'click', input: { ref } }, rule);
      if (!failure) return;
      const mayRetry = attempt < tries && worthRetrying.includes(failure.code) && !this.#run.takeover;
      const again = mayRetry && !this.#lastHasWritten && (await findAgain());
      if (!again) throw failure;
      this.#steps.pop();
      ref = again;
    }
  }

  async #make(
    { name, input }: { name: string; input: object },
    rule: Pick<StepRule, 'role' | 'fits'>,
  ): Promise<Refusal | undefined> {
    const around = { isSpent: this.#isSpent, opener: this.#opener, otherRows: this.#row.neighbours.rows };
    const step = new BatchStep(this.#run, this.#batch, this.#item, { ...rule, ...around });
    this.#steps.push(step);
    const { code, text } = await this.#call({ name, input: { ...input, timeout_ms: this.#batch.timeoutMs } }, step);
    step.learn();
    return code && new Refusal(code, text.slice(`${code}: `.length));
  }

  /** A box that comes after the step's write asks about something else, and is dismissed. */
  async #answerBoxes(): Promise<void> {
    for (let count = 0; this.#page.tab.dialog; count++) {
      const { kind } = this.#page.tab.dialog;
      if (count === mostBoxes || (kind !== 'alert' && kind !== 'confirm'))
        throw new BatchHalt('dialog_open', `The page has opened a ${kind} box, which a batch cannot answer.`);
      const accept = kind === 'alert' || !(this.#lastHasWritten || this.#isSpent);
      const fits: StepRule['fits'] = (action, shown) => kind === 'alert' || !accept || confirmsItem(shown, action);
      this.#isSpent ||= kind === 'confirm' && !accept;
      const failure = await this.#make({ name: 'dialog', input: { accept } }, { role: 'box', fits });
      if (failure) throw failure;
    }
  }

  /** The controls of a dialog that the turn has brought up. One that was there before has new refs after a reload. */
  async #newInDialogs(): Promise<ListedControl[]> {
    const [before, now] = [this.#inDialogs, await this.#page.dialogControls()];
    const isKnown = ({ label }: ListedControl): boolean => before.some((one) => one.label === label);
    if (now.length <= before.length && now.every(isKnown)) return [];
    return now.filter(({ ref }) => !before.some((one) => one.ref === ref));
  }

  /** Presses the one button that says yes in a dialog which the turn has brought up, if nothing has been sent yet. */
  async #confirmDialog(): Promise<void> {
    const opened = await this.#newInDialogs();
    // A dialog that a named label has answered may take a moment to go.
    if (opened.length === 0 || opened.some(({ ref }) => this.#pressed.includes(ref))) return;
    const yes = confirmingButton(
      opened,
      this.#steps.flatMap(({ scope }) => scope?.action.control ?? []),
    );
    // With one control it offers no choice, as a notice with its "Undo" does.
    if (this.#isSpent || this.#lastHasWritten || (!yes && opened.length === 1)) return void (await this.tidyUp());
    if (!yes) throw new BatchHalt('covered', 'The page has opened a dialog. Close it, and name its button in then.');
    await this.#click(yes.ref, async () => yes.ref, {
      role: 'box',
      fits: (action, shown) => confirmsItem(shown, action),
    });
    await this.#answerBoxes();
  }

  /** The control with this label in a dialog that the turn has opened, else in the item's row, else outside the list. */
  async #findNamed(label: string): Promise<string | undefined> {
    const all = (await this.#page.controlsLabelled(label)).filter(({ ref }) => !this.#pressed.includes(ref));
    const opened = all.some(({ place }) => place === 'dialog') ? await this.#newInDialogs() : [];
    const inDialog = all.filter(({ ref }) => opened.some((one) => one.ref === ref));
    return likeliestOf(inDialog.length > 0 ? inDialog : await this.#row.ownOrShared(all));
  }

  /** A row that was ticked only for a toolbar must not stay selected for the next item's turn. */
  async #clearTick(): Promise<void> {
    const item = this.#item;
    if (!this.#usedToolbar || item.facts.isTicked !== false || this.#steps[0]?.scope?.hasWritten) return;
    const ticked = { ...item, facts: { ...item.facts, isTicked: true } };
    const ref = await this.#page.waitFor(() => this.#page.find(ticked), 0);
    if (ref) await this.#call({ name: 'check', input: { ref, checked: false } });
  }
}
