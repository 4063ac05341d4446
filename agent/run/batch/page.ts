// How a batch looks at its page: it reads items, and finds them and their follow-ups again.
import { setTimeout as sleep } from 'node:timers/promises';
import { folded, lettersOf, plain } from '../../base/text.ts';
import { Deadline } from '../../browser/deadline.ts';
import type { ListedControl, PageView } from '../../browser/types.ts';
import { Refusal } from '../../contract/failure.ts';
import type { Action } from '../../gate/action.ts';
import { holdsWords, type ItemFacts, isSameButAlone, isSameItem, itemOf, itemTexts } from '../../gate/batch/item.ts';
import { stableLabel } from '../../gate/claim.ts';
import { wordsOf } from '../../gate/confirmation.ts';
import type { BatchItem } from '../../store/batch-state.ts';
import { findTool } from '../../tools/table.ts';
import { longestTimeoutMs } from '../../tools/tool.ts';
import { actionFor } from '../action.ts';
import type { Run } from '../run.ts';

const lookAgainMs = 150;
const mostListed = 10_000;
/** Beside the likeliest candidates, this many more are inspected: a row reads differently under the pointer. */
const runnersUp = 2;

export class BatchPage {
  readonly #run: Run;
  readonly #timeoutMs: number;

  constructor(run: Run, timeoutMs: number | undefined) {
    this.#run = run;
    this.#timeoutMs = Math.min(timeoutMs ?? run.conversation.config.actionMs, longestTimeoutMs);
  }

  get tab() {
    return this.#run.conversation.currentTab();
  }

  deadline(): Deadline {
    return new Deadline(this.#timeoutMs, this.#run.stepSignal);
  }

  /** What a click on `ref` would do. */
  clickOn(ref: string): Promise<Action> {
    const { conversation } = this.#run;
    const tool = findTool('click', conversation.config.capabilities);
    return actionFor({ tool, input: { ref }, intent: { kind: 'activate', ref } }, conversation, this.deadline());
  }

  /** The controls that may have this label. */
  async controlsLike(label: string): Promise<ListedControl[]> {
    const query = stableLabel(label)
      .match(/[\p{L}\d]+/gu)
      ?.slice(0, 6)
      .join(' ');
    return (await this.tab.look({ query, limit: mostListed }, this.deadline())).controls;
  }

  /** The controls that have this label, whatever its case and its marks. */
  async controlsLabelled(label: string): Promise<ListedControl[]> {
    const bare = (text: string): string => lettersOf(text) || plain(text);
    return (await this.controlsLike(label)).filter((one) => bare(one.label) === bare(label) && !one.disabled);
  }

  /** The controls of the dialogs that are open. They come first in a listing. */
  async dialogControls(): Promise<PageView['controls']> {
    return (await this.tab.look({ limit: 30, isBrief: true }, this.deadline())).controls.filter(
      ({ place }) => place === 'dialog',
    );
  }

  /** The item's ref, if it is on the page once and as the person saw it. */
  async find(item: BatchItem): Promise<string | undefined> {
    const { ref, facts, hasTwin } = item;
    const action = await this.clickOn(ref).catch(unlessStale);
    if (action && showsItem(item, action)) return ref;
    if (hasTwin) return undefined;
    const controls = await this.controlsLike(facts.label);
    const [found, twin] = await this.refsOf(facts, controls);
    return twin ? undefined : (found ?? this.#findAlone(item, controls));
  }

  /** The last of a list that marks no rows. What is no longer read as its row must still be on the page. */
  async #findAlone(item: BatchItem, controls: ListedControl[]): Promise<string | undefined> {
    const { kind, label, lines } = item.facts;
    const [only, other] = controls.filter((control) => control.kind === kind && control.label === label);
    const now = only && !other ? await this.#itemAt(only.ref) : undefined;
    if (!now || !isSameButAlone(item.facts, now)) return undefined;
    if (!holdsWords(await this.tab.read(this.deadline()), lines.join(' '))) return undefined;
    item.alone = now;
    return only?.ref;
  }

  /** Those of `controls` that show the item. Inspecting costs a pass over the page, so only the likeliest are. */
  async refsOf(facts: ItemFacts, controls: ListedControl[], others = runnersUp): Promise<string[]> {
    const own = new Set(wordsOf(folded([...itemTexts(facts), facts.address].join(' '))));
    const strangeWords = ({ row = '', url = '' }: ListedControl): number =>
      wordsOf(folded(`${row} ${url}`)).filter((word) => !own.has(word)).length;
    const ranked = controls
      .filter(({ kind, label }) => kind === facts.kind && stableLabel(label) === stableLabel(facts.label))
      .map((control) => ({ ref: control.ref, distance: strangeWords(control) }))
      .sort((one, other) => one.distance - other.distance);
    const nearest = ranked.filter(({ distance }) => distance === ranked[0]?.distance).length;
    const found: string[] = [];
    for (const { ref } of ranked.slice(0, nearest + others)) {
      const now = found.length < 2 && (await this.#itemAt(ref));
      if (now && isSameItem(facts, now, false)) found.push(ref);
    }
    return found;
  }

  /** Looks again and again until `look` finds something, for at most `ms`. */
  async waitFor<T>(look: () => Promise<T | undefined>, ms = this.#timeoutMs): Promise<T | undefined> {
    for (const until = performance.now() + ms; ; await sleep(lookAgainMs)) {
      this.#run.check();
      const found = await look().catch(unlessStale);
      if (found !== undefined || performance.now() >= until) return found;
    }
  }

  async #itemAt(ref: string): Promise<ItemFacts | undefined> {
    const action = await this.clickOn(ref).catch(unlessStale);
    return action && itemOf(action);
  }
}

export function showsItem({ facts, alone }: BatchItem, action: Action): boolean {
  const now = itemOf(action);
  return !!now && [facts, alone ?? facts].some((seen) => isSameItem(seen, now, true));
}

function unlessStale(error: unknown): undefined {
  if (error instanceof Refusal && error.code === 'stale_ref') return undefined;
  throw error;
}
