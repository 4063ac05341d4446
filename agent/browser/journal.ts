import type { Protocol } from 'devtools-protocol';
import { isWeb } from './document.ts';
import type { Devtools } from './port.ts';
import type { NetworkEntry, Policy } from './types.ts';

const kept = 200;

type MayRead = (source: string) => boolean;

/** A tab's latest console lines and requests, each with the addresses of its document and of those around it. */
export class Journal {
  readonly #policy: Policy;
  readonly #lines: { sources: string[]; level: string; text: string }[] = [];
  readonly #requests: { sources: string[]; requestId: string; entry: NetworkEntry }[] = [];
  readonly #parents = new Map<string | undefined, string>();
  readonly #addresses = new Map<string | undefined, string>();
  readonly #since = Date.now();

  constructor(policy: Policy) {
    this.#policy = policy;
  }

  lines(mayRead: MayRead): { level: string; text: string }[] {
    return this.#lines.filter(({ sources }) => sources.every(mayRead)).map(({ level, text }) => ({ level, text }));
  }

  requests(mayRead: MayRead): NetworkEntry[] {
    return this.#requests.filter(({ sources }) => sources.every(mayRead)).map(({ entry }) => ({ ...entry }));
  }

  watch(devtools: Devtools): (() => void)[] {
    return [
      devtools.on('Page.frameAttached', ({ frameId, parentFrameId }) => this.#parents.set(frameId, parentFrameId)),
      ...this.#watchConsole(devtools),
      ...this.#watchNetwork(devtools),
    ];
  }

  #watchConsole(devtools: Devtools): (() => void)[] {
    const contexts = new Map<number | undefined, Protocol.Runtime.ExecutionContextDescription>();
    const log = (timestamp: number, contextId: number | undefined, level: string, text: string): void => {
      const context = contexts.get(contextId);
      // A new session is told what the page logged earlier, while the tab was the person's.
      if (!context || timestamp < this.#since) return;
      this.#add(this.#lines, { sources: [context.origin, ...this.#around(context.auxData?.frameId)], level, text });
    };
    return [
      devtools.on('Runtime.executionContextCreated', ({ context }) => contexts.set(context.id, context)),
      devtools.on('Runtime.executionContextDestroyed', (event) => contexts.delete(event.executionContextId)),
      devtools.on('Runtime.consoleAPICalled', ({ timestamp, executionContextId, type, args }) =>
        log(timestamp, executionContextId, type, args.map(textOf).join(' ')),
      ),
      devtools.on('Runtime.exceptionThrown', ({ timestamp, exceptionDetails: thrown }) =>
        log(timestamp, thrown.executionContextId, 'error', thrown.exception ? textOf(thrown.exception) : thrown.text),
      ),
    ];
  }

  #watchNetwork(devtools: Devtools): (() => void)[] {
    return [
      devtools.on('Network.requestWillBeSent', (event) => this.#sent(event)),
      devtools.on('Network.responseReceived', ({ requestId, response }) =>
        this.#update(requestId, { status: response.status }),
      ),
      devtools.on('Network.loadingFinished', (event) =>
        this.#update(event.requestId, { bytes: event.encodedDataLength }),
      ),
      devtools.on('Network.loadingFailed', (event) => this.#update(event.requestId, { error: event.errorText })),
    ];
  }

  #sent(event: Protocol.Network.RequestWillBeSentEvent): void {
    const { requestId, frameId, documentURL, request, redirectResponse } = event;
    if (!isWeb(request.url)) return;
    if (event.type === 'Document') this.#addresses.set(frameId, request.url);
    if (redirectResponse) this.#update(requestId, { status: redirectResponse.status });
    const entry = { method: request.method, url: request.url };
    this.#add(this.#requests, { sources: [documentURL, ...this.#around(frameId)], requestId, entry });
  }

  /** The addresses of the frames that hold this one, the top frame apart. */
  #around(frameId: string | undefined): string[] {
    const parent = this.#parents.get(frameId);
    if (!this.#parents.has(parent)) return [];
    const address = this.#addresses.get(parent);
    return [...(address ? [address] : []), ...this.#around(parent)];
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
