// An item's row among its neighbours: which control a label stands for there, and what else is selected.
import type { ListedControl } from '../../browser/types.ts';
import type { ControlKind, RowClue } from '../../contract/controls.ts';
import type { RowList } from '../../contract/page.ts';
import type { Neighbours } from '../../gate/batch/follow-up.ts';
import { holdsWords, type ItemFacts, itemTexts } from '../../gate/batch/item.ts';
import type { BatchPage } from './page.ts';

/** A menu's item and the link inside it are one control. Plain text comes last. */
const likeliestKinds: ControlKind[] = [
  'button',
  'link',
  'menuitem',
  'option',
  'checkbox',
  'radio',
  'switch',
  'tab',
  'area',
];
/** A toolbar may stand above and below its list, each with a menu's item and its link. More are some other list's. */
const mostInToolbars = 4;

export const likeliestOf = (controls: ListedControl[]): string | undefined =>
  likeliestKinds.flatMap((wanted) => controls.filter(({ kind }) => kind === wanted))[0]?.ref;

export class ItemRow {
  readonly neighbours: Neighbours;
  readonly #page: BatchPage;
  #own = '';
  /** What was selected before the item's click, if that click could be a "Select all". */
  #selected: string[] | undefined;

  constructor(page: BatchPage, otherItems: ItemFacts[]) {
    this.#page = page;
    this.neighbours = { rows: [], items: otherItems };
  }

  /** Reads the list around `ref`. Rows read differently under the pointer, so all that has been seen of the others is kept. */
  async read(ref: string): Promise<void> {
    const { before, own, after } = await this.#listAround(ref);
    this.#own = own;
    this.neighbours.rows = [...new Set([...this.neighbours.rows, ...before, ...after])].filter((row) => row !== own);
  }

  /** The one control in the item's own row, or else those that belong to no row of its list. */
  async ownOrShared(controls: ListedControl[]): Promise<ListedControl[]> {
    const own = this.#own;
    const others = [...this.neighbours.rows, ...this.#otherItems];
    const strangeWords = ({ row = '' }: ListedControl): number =>
      row.split(' ').filter((word) => !own.includes(word)).length;
    const shared = new Map<ListedControl, RowList>();
    for (const control of controls.toSorted((one, other) => strangeWords(one) - strangeWords(other))) {
      const list = await this.#listAround(control.ref);
      const rows = [list.own, ...list.before, ...list.after];
      // Where the page marks no rows, the item's text is only a part of the block that it shares with the control.
      const fitting = rows.filter((row) =>
        rows.includes(own) ? row === own : holdsWords(row, own) && !others.includes(row),
      );
      if (fitting.length === 1 && fitting[0] === list.own) return [control];
      if (fitting.length === 0 && !others.some((text) => holdsWords(list.own, text))) shared.set(control, list);
    }
    // Blocks that stand side by side, each with this label and words of its own, are another list's unmarked rows.
    const homes = [...shared.values()].map((list) => list.own);
    const isInList = ({ own, before, after }: RowList): boolean =>
      [...before, ...after].some((row) => row !== own && homes.includes(row));
    return shared.size > mostInToolbars || shared.values().some(isInList) ? [] : [...shared.keys()];
  }

  /** A toolbar's control is neither in the item's row nor in a dialog, and so may act on all that is selected. */
  async placeOf(ref: string): Promise<{ isToolbar: boolean; inOtherRow: boolean }> {
    const { surroundings } = await this.#page.tab.inspect(ref, this.#page.deadline());
    const { own, isEntry } = await this.#listAround(ref);
    const isToolbar = !surroundings.inDialog && own !== this.#own;
    return { isToolbar, inOtherRow: isToolbar && !!isEntry };
  }

  /** Notes what is selected before the item's click. Tells whether the item is itself a toolbar's button for such rows. */
  async actsOnSelection(ref: string, { inRow, isTicked }: ItemFacts): Promise<boolean> {
    if (inRow && isTicked === undefined) return false;
    const rows = await this.#selectedRows(ref);
    this.#selected = rows.map(({ text }) => text);
    if (isTicked !== undefined || !rows.some(({ ids }) => ids.length > 0)) return false;
    const { kind, row } = await this.#page.tab.inspect(ref, this.#page.deadline());
    return !row && ['button', 'link', 'menuitem'].includes(kind);
  }

  /** `ref` is any control of the list's frame. */
  async othersAreSelected(ref: string): Promise<boolean> {
    const rows = await this.#selectedRows(ref);
    const isNew = (text: string): boolean =>
      this.#selected?.includes(text) === false && !holdsWords(text, this.#own) && !holdsWords(this.#own, text);
    // One may be the heading, whose box ticks itself along with the last row's.
    if (new Set(rows.map(({ text }) => text).filter(isNew)).size > 1) return true;
    const isOtherItem = (text: string): boolean =>
      !holdsWords(text, this.#own) && this.#otherItems.some((other) => holdsWords(text, other));
    return rows.some(({ text }) => this.neighbours.rows.includes(text) || isOtherItem(text));
  }

  get #otherItems(): string[] {
    return this.neighbours.items.map((other) => itemTexts(other).join(' '));
  }

  async #selectedRows(ref: string): Promise<RowClue[]> {
    return (await this.#page.tab.requestClues(ref, this.#page.deadline())).rows;
  }

  #listAround(ref: string): Promise<RowList> {
    return this.#page.tab.rowList(ref, this.#page.deadline());
  }
}
