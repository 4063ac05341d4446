import { once } from 'node:events';
import { withTimeout } from '../base/timeout.ts';
import type { HeldRequest } from '../browser/port.ts';
import type { Change, Receipt } from '../contract/receipt.ts';
import type { Action } from '../gate/action.ts';
import { actionKey } from '../gate/claim.ts';
import { receiptLine } from '../gate/receipt-line.ts';
import { hostOf } from '../gate/sites.ts';
import { type Message, parseMessage } from '../gate/wire/message.ts';
import type { RefusalCause, RunState, StoredReceipt } from '../store/run-state.ts';
import { filterQuestionFacts } from './filtering.ts';
import type { Run } from './run.ts';
import { describeMessage } from './wire/send-held.ts';

/** A page that sends without end must not fill the store. */
const mostEntries = 1000;
const stoppedRunWaitsMs = 300;

const causes: Record<RefusalCause, string> = {
  denied: 'denied',
  unanswered: 'not answered',
  look_only: 'the task is look-only',
  blocked: 'blocked',
  dropped: 'dropped, since nobody allowed it',
};

/** An entry names its host by itself. */
const requestOf = (message: Message): string => describeMessage({ ...message, host: '' });

const ofEarlierRelease = (): StoredReceipt => ({ changes: [], refused: [], isPartial: true });

export function receiptOf({ receipt }: RunState): Receipt {
  const { changes, refused, unlisted = 0, isPartial } = receipt ?? ofEarlierRelease();
  const rest = { host: changes.at(-1)?.host ?? '', what: `${unlisted} more, here or on other hosts`, status: null };
  return {
    changes: unlisted > 0 ? [...changes, rest] : changes,
    refused: refused.map(({ host, what, cause }) => ({ host, what: `${what}: ${causes[cause]}` })),
    isPartial,
  };
}

/** Keeps a run's receipt in its state, so that it outlasts a crash or a pause. */
export class ReceiptWriter {
  readonly #run: Run;
  /** A worker's request is judged once for each tab. */
  readonly #listed = new WeakSet<HeldRequest>();
  readonly #statuses = new Set<Promise<void>>();

  constructor(run: Run) {
    this.#run = run;
  }

  get #stored(): StoredReceipt {
    const { state } = this.#run;
    state.receipt ??= ofEarlierRelease();
    return state.receipt;
  }

  /** Stores a write before it leaves, and throws if that fails. `action` is what it comes of. */
  noteSent(request: HeldRequest, message: Message, action: Action): void {
    if (this.#listed.has(request)) return;
    this.#listed.add(request);
    const receipt = this.#stored;
    const change: Change = {
      host: hostOf(message.url),
      what: this.#word(action, [requestOf(message)]),
      status: null,
    };
    const isSocket = request.kind === 'socket-frame';
    // An editor sends a frame for each key.
    if (isSocket && receipt.changes.at(-1)?.what === change.what) return;
    if (receipt.changes.length < mostEntries) receipt.changes.push(change);
    else receipt.unlisted = (receipt.unlisted ?? 0) + 1;
    if (!isSocket) this.#awaitStatus(request, change);
    this.#run.save();
  }

  noteRefused(action: Action, cause: RefusalCause): void {
    const { writes = [], downloads, inputTo, page, opens } = action;
    const host = hostOf(writes[0]?.url ?? downloads?.url ?? inputTo ?? page?.url ?? opens?.url ?? '');
    const requests = writes.map(({ method, url }) =>
      requestOf(parseMessage({ method, url, kind: 'other', hasAuthorization: false })),
    );
    this.refuse({ key: actionKey(action), host, what: this.#word(action, requests), cause });
  }

  noteDropped(message: Message): void {
    const what = this.#word({}, [requestOf(message)]);
    this.refuse({ key: message.host + what, host: hostOf(message.url), what, cause: 'dropped' });
  }

  /** For the action with this key, whose question may have gone unanswered before. */
  noteAnswer(key: string, isYes: boolean): void {
    const receipt = this.#stored;
    const earlier = receipt.refused.find((one) => one.key === key && one.cause === 'unanswered');
    if (earlier && isYes) receipt.refused = receipt.refused.filter((one) => one !== earlier);
    else if (earlier) earlier.cause = 'denied';
  }

  /** Gives the servers time to answer the writes that are still under way. */
  async settled(isStopped: boolean): Promise<void> {
    if (this.#statuses.size === 0) return;
    const { conversation, hurrySignal } = this.#run;
    const answered = Promise.race([Promise.all(this.#statuses), once(hurrySignal, 'abort')]);
    await withTimeout(answered, isStopped ? stoppedRunWaitsMs : conversation.config.actionMs);
  }

  #awaitStatus(request: HeldRequest, change: Change): void {
    const { promise, resolve } = Promise.withResolvers<void>();
    this.#statuses.add(promise);
    request.onStatus = (status) => {
      change.status = status ?? null;
      this.#statuses.delete(promise);
      resolve();
    };
  }

  /** `what` has passed the filter. */
  refuse(entry: StoredReceipt['refused'][number]): void {
    const { refused } = this.#stored;
    const earlier = refused.find(({ key }) => key === entry.key);
    if (earlier) earlier.cause = entry.cause;
    else if (refused.length < mostEntries) refused.push(entry);
  }

  /** Secrets are filtered first, since the line cuts text short and the filter would not know half a secret. */
  #word(action: Action, requests: string[]): string {
    const mask = (text: string): string => this.#run.conversation.secrets.mask(text);
    const claim = receiptLine(filterQuestionFacts({ action, needs: [] }, mask).action);
    const how = mask([...new Set(requests)].slice(0, 3).join(', '));
    return claim && how ? `${claim} (${how})` : claim || how || 'An action';
  }
}
