import type { Protocol } from 'devtools-protocol';
import type { Devtools } from './port.ts';
import type { NetworkEntry, Policy } from './types.ts';

const kept = 200;

/** A tab's latest console lines and requests, each with the address of the document that it came from. */
export class Journal {
  readonly #policy: Policy;
  readonly #lines: { source: string; level: string; text: string }[] = [];
  readonly #requests: { source: string; requestId: string; entry: NetworkEntry }[] = [];
  readonly #since = Date.now();

  constructor(policy: Policy) {
    this.#policy = policy;
  }

  lines(mayRead: (source: string) => boolean): { level: string; text: string }[] {
    return this.#lines.filter(({ source }) => mayRead(source)).map(({ level, text }) => ({ level, text }));
  }

  requests(mayRead: (source: string) => boolean): NetworkEntry[] {
    return this.#requests.filter(({ source }) => mayRead(source)).map(({ entry }) => ({ ...entry }));
  }

  watch(devtools: Devtools): (() => void)[] {
    const origins = new Map<number | undefined, string>();
    const log = (timestamp: number, context: number | undefined, level: string, text: string): void => {
      // A new session is told what the page logged earlier, while the tab was the person's.
      if (timestamp >= this.#since) this.#add(this.#lines, { source: origins.get(context) ?? '', level, text });
    };
    return [
      devtools.on('Runtime.executionContextCreated', ({ context }) => origins.set(context.id, context.origin)),
      devtools.on('Runtime.executionContextDestroyed', (event) => origins.delete(event.executionContextId)),
      devtools.on('Runtime.consoleAPICalled', ({ timestamp, executionContextId, type, args }) =>
        log(timestamp, executionContextId, type, args.map(textOf).join(' ')),
      ),
      devtools.on('Runtime.exceptionThrown', ({ timestamp, exceptionDetails: thrown }) =>
        log(timestamp, thrown.executionContextId, 'error', thrown.exception ? textOf(thrown.exception) : thrown.text),
      ),
      devtools.on('Network.requestWillBeSent', ({ requestId, documentURL, request, redirectResponse }) => {
        if (redirectResponse) this.#update(requestId, { status: redirectResponse.status });
        const entry = { method: request.method, url: request.url };
        if (/^https?:/.test(entry.url)) this.#add(this.#requests, { source: documentURL, requestId, entry });
      }),
      devtools.on('Network.responseReceived', (event) =>
        this.#update(event.requestId, { status: event.response.status }),
      ),
      devtools.on('Network.loadingFinished', (event) =>
        this.#update(event.requestId, { bytes: event.encodedDataLength }),
      ),
      devtools.on('Network.loadingFailed', (event) => this.#update(event.requestId, { error: event.errorText })),
    ];
  }

  #add<Entry>(list: Entry[], entry: Entry): void {
    if (this.#policy.personInControl()) return;
    if (list.push(entry) > kept) list.shift();
  }

  #update(requestId: string, change: Partial<NetworkEntry>): void {
    const found = this.#requests.findLast((request) => request.requestId === requestId);
    if (found) Object.assign(found.entry, change);
  }
}

function textOf({ value, description, type }: Protocol.Runtime.RemoteObject): string {
  return value === undefined ? (description ?? type) : String(value);
}
