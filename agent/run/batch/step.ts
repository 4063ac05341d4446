// One click or answer within an item's turn, and how far the batch's yes reaches for it.
import type { ControlDetails } from '../../contract/controls.ts';
import { Denial, Refusal } from '../../contract/failure.ts';
import { type Action, type AskReason, type PendingWrite, withQuestion } from '../../gate/action.ts';
import { carriesUnseenText, type Shown, standingWords } from '../../gate/batch/follow-up.ts';
import { reachOfAction } from '../../gate/batch/item.ts';
import { itemName } from '../../gate/batch/question.ts';
import { claimOf, digest } from '../../gate/claim.ts';
import { asksOfEffect } from '../../gate/question.ts';
import type { BatchItem, StoredBatch } from '../../store/batch-state.ts';
import type { ActionScope, BatchCover } from '../action-scope.ts';
import { canWait } from '../approvals.ts';
import { filterQuestionFacts } from '../filtering.ts';
import type { Run } from '../run.ts';
import { askAboutBatch, openItems } from './ask.ts';
import { uniqueNeeds } from './read.ts';

export interface StepRule {
  /** `item`: the click on it. `named`: one on a label of the batch's. `box`: the page's own "are you sure?". */
  role: 'item' | 'named' | 'box';
  /** Whether the action does only what the person has been shown. */
  fits(action: Action, shown: Shown): boolean;
  /** The item's yes has been used, so the gate judges this step like any other action. */
  isSpent?: boolean;
  /** The item's control, by which a later step's question and receipt name the item. */
  opener?: ControlDetails;
  /** The texts of the list's other rows. */
  otherRows: string[];
}

export class BatchStep implements BatchCover {
  /** Set once the step has come to the gate. */
  scope: ActionScope | undefined;
  readonly #run: Run;
  readonly #batch: StoredBatch;
  readonly #item: BatchItem;
  readonly #rule: StepRule;
  #isCovered = false;
  /** Two writes of one click may wait for the question together. */
  #asking: Promise<void> | undefined;

  constructor(run: Run, batch: StoredBatch, item: BatchItem, rule: StepRule) {
    this.#run = run;
    this.#batch = batch;
    this.#item = item;
    this.#rule = rule;
  }

  get #shown(): Shown {
    const { labels, needs, agreed } = this.#batch;
    const reaches = needs.flatMap((need) => (need.kind === 'reach' ? need.reach : []));
    return { item: this.#item.facts, words: [...labels, ...agreed.words], reaches: [...reaches, ...agreed.reaches] };
  }

  async prepare(action: Action, scope: ActionScope, reasons: AskReason[]): Promise<Action> {
    const { role, isSpent, opener, fits } = this.#rule;
    if (action.writes) {
      const hasList = this.#run.resumePoint.batch === this.#batch && openItems(this.#batch).length > 0;
      if (hasList && !this.#batch.isAllowed && !isSpent && reasons.some(asksOfEffect))
        await this.#askLate(action, reasons);
      return action;
    }
    if (action.inputTo === undefined) return action;
    this.#refuseUnticked();
    this.scope = scope;
    scope.action.openedBy = opener ?? scope.action.openedBy;
    const named = { ...action, openedBy: scope.action.openedBy };
    if (role === 'item') this.recheck(action);
    if (isSpent) return named;
    const asks = reasons.length > 0 || (role === 'box' && !fits(action, this.#shown));
    if (!this.#batch.isAllowed && asks) await this.#askLate(action, reasons);
    if (!this.#batch.isAllowed) return named;
    if (!fits(action, this.#shown)) return withQuestion(named, this.#ownQuestion());
    this.#cover(scope, reasons);
    return named;
  }

  recheck(now: Action): void {
    if (this.#rule.role === 'item' && !this.#rule.fits(now, this.#shown))
      throw new Refusal('stale_ref', 'The item changed at the last moment, so it was not clicked.');
  }

  /** Whatever is asked from here on, a crash during the question must not put the item back among those that wait. */
  noteWrite(): void {
    if (this.#item.status === 'begun') this.#item.status = 'sent';
  }

  get isCovered(): boolean {
    return this.#isCovered;
  }

  exceeds(write: PendingWrite, holdsTyped: boolean): boolean {
    const namesOther = write.summary?.items.some((row) => this.#rule.otherRows.includes(row));
    return this.#isCovered && (!!namesOther || (holdsTyped && carriesUnseenText(this.#shown, write)));
  }

  /** A yes to this step's own question also holds for the same words with the other items. */
  learn(): void {
    const { scope } = this;
    if (scope?.approved.some(({ kind }) => kind === 'consent') && !this.#isCovered) this.#agreeTo(scope.action);
  }

  #agreeTo(step: Action): void {
    const { agreed } = this.#batch;
    const reach = reachOfAction(step);
    agreed.words = [...new Set([...agreed.words, ...standingWords(this.#item.facts, step)])];
    if (reach && !agreed.reaches.includes(reach)) agreed.reaches.push(reach);
  }

  #cover(scope: ActionScope, reasons: AskReason[]): void {
    const listed = this.#batch.needs.map(digest);
    this.#isCovered = true;
    scope.coversWrites = true;
    scope.approved.push(...reasons.filter((reason) => asksOfEffect(reason) || listed.includes(digest(reason))));
    const claim = claimOf(scope.action);
    if (claim) this.#run.recordIntent([claim]);
  }

  /** Nothing had shown that the batch needs a yes until this step, or its request, came to the gate. */
  async #askLate(met: Action, reasons: AskReason[]): Promise<void> {
    const batch = this.#batch;
    const ask = async (): Promise<void> => {
      const needs: AskReason[] = reasons.length > 0 ? reasons : [{ kind: 'confirm' }];
      batch.needs = uniqueNeeds([...batch.needs, ...needs]);
      if (!met.writes && this.#rule.role !== 'item') this.#agreeTo(met);
      await askAboutBatch(this.#run, batch, met);
      this.#refuseUnticked();
      const { scope } = this;
      if (met.writes && scope && this.#rule.fits(scope.action, this.#shown)) this.#cover(scope, needs.filter(canWait));
    };
    this.#asking ??= ask();
    await this.#asking;
  }

  #refuseUnticked(): void {
    if (this.#item.status === 'unticked') throw new Denial('no', 'The person has unticked this item.');
  }

  #ownQuestion() {
    const { secrets } = this.#run.conversation;
    const name = itemName(filterQuestionFacts(this.#item.facts, (text) => secrets.mask(text)));
    return {
      reason: 'This step shows more than the list did.',
      coversWrites: true,
      lines: [
        { label: 'For the item', value: name },
        {
          label: 'Also',
          value: 'A yes holds for the same words with the other ticked items, but for no other amount.',
        },
      ],
    };
  }
}
