import { session } from 'electron';
import type { AdBlocker } from '../../agent/blocking/ad-blocker.ts';
import { downloadLists } from '../../agent/blocking/download.ts';
import type { FilterListState } from '../../agent/contract/calls/blocking.ts';
import { hostOf } from '../../agent/gate/sites.ts';
import { nowAndThen } from '../base/now-and-then.ts';

const usualLists = 'https://easylist.to/easylist/easylist.txt,https://easylist.to/easylist/easyprivacy.txt';
const weekMs = 7 * 86_400_000;

/** Downloads newer filter lists: at the person's click, or weekly once they have agreed. */
export class ListRefresh {
  readonly #blocker: AdBlocker;
  readonly #onChange: () => void;
  readonly #urls = (process.env.BELAY_FILTER_LISTS?.trim() || usualLists).split(/[\s,]+/).filter(Boolean);
  #isRefreshing = false;
  #problem: string | undefined;

  constructor(blocker: AdBlocker, onChange: () => void) {
    this.#blocker = blocker;
    this.#onChange = onChange;
    nowAndThen(() => this.ifDue());
  }

  get state(): FilterListState {
    const hosts = [...new Set(this.#urls.map(hostOf))];
    return { date: this.#blocker.lists.date, hosts, isRefreshing: this.#isRefreshing, problem: this.#problem };
  }

  async ifDue(): Promise<void> {
    const { choices, lists } = this.#blocker;
    if (choices.on && choices.refreshes && Date.now() - (lists.date ?? 0) > weekMs) await this.now();
  }

  async now(): Promise<void> {
    if (this.#isRefreshing) return;
    [this.#isRefreshing, this.#problem] = [true, undefined];
    this.#onChange();
    try {
      // A session of its own has the system's proxy, and none of the person's cookies.
      const own = session.fromPartition('filter-lists');
      this.#blocker.lists.replace(await downloadLists(this.#urls, (url, init) => own.fetch(url, init)));
    } catch (error) {
      this.#problem = `${(error as Error).message} The earlier lists stay in use.`;
    }
    this.#isRefreshing = false;
    this.#onChange();
  }
}
