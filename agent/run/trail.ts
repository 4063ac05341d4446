import type { Action } from '../gate/action.ts';
import { claimOf, sameIdentity } from '../gate/claim.ts';
import { confirms, type UnspentYes } from '../gate/confirmation.ts';
import { reachOf } from '../gate/reach.ts';
import { siteOf } from '../gate/sites.ts';
import type { Cause } from './backstop.ts';
import type { Run } from './run.ts';
import type { Move } from './state.ts';

const refNumber = (ref: unknown): number => Number(String(ref).slice(1));

/** What a run's latest actions leave for the next: a yes that is not spent yet, and the way back to the page. */
export class Trail {
  readonly #run: Run;
  #last: Move | undefined;
  #yes: (UnspentYes & { cause: Cause; lastRef: number }) | undefined;

  constructor(run: Run) {
    this.#run = run;
  }

  /** A page's box is gone after a restart, so the move that opened it is part of answering it. */
  movesFor(move: Move, action: Action): Move[] {
    return action.accepts !== undefined && this.#last ? [this.#last, move] : [move];
  }

  /** The yes that `action` is the "are you sure?" step of, if any. Only the very next action can be. */
  takeYes(action: Action, { input }: Move): UnspentYes | undefined {
    const yes = this.#yes;
    this.#yes = undefined;
    if (!yes || yes.cause.wrote) return undefined;
    const appearedSince = action.accepts !== undefined || refNumber(input.ref) > yes.lastRef;
    return appearedSince && confirms(yes, action) ? yes : undefined;
  }

  keepYes(cause: Cause): void {
    const { action } = cause;
    const claim = claimOf(action);
    const { lastRef } = this.#run.conversation.state;
    this.#yes = claim && { claim, reach: action.subject && reachOf(action.subject), cause, lastRef };
  }

  forgetYes(): void {
    this.#yes = undefined;
  }

  /** Only an edit that needed no yes of its own is worth making again on a reopened page. */
  made(move: Move, isPlainEdit: boolean): void {
    const { bookmark } = this.#run;
    this.#last = move;
    if (!isPlainEdit) return;
    const others = bookmark.edits?.filter(({ claim }) => !(claim && move.claim && sameIdentity(claim, move.claim)));
    bookmark.edits = [...(others ?? []), move];
  }

  /** Notes the page and the fresh profile's cookies, for a process that has to pick the run up. */
  async mark(): Promise<void> {
    const { bookmark, conversation, isClients } = this.#run;
    const tab = conversation.browser.current;
    if (!tab || isClients) return;
    if (siteOf(tab.url()) && bookmark.page?.url !== tab.url()) {
      bookmark.page = { url: tab.url(), profile: tab.port.profile.ref };
      bookmark.edits = [];
    }
    const cookies = await conversation.places
      .freshInUse()
      ?.cookies()
      .catch(() => undefined);
    bookmark.cookies = cookies ?? bookmark.cookies;
  }
}
