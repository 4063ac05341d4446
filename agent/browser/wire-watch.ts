import { randomBytes } from 'node:crypto';
import { withTimeout } from '../base/timeout.ts';
import type { MessageTrigger, WireReport, WireScript } from '../contract/wire.ts';
import source from '../page/wire/install.ts?script';
import { evaluate, type World } from './document.ts';
import type { Devtools, HeldRequest } from './port.ts';

/** What the page itself tells of a message. */
export interface MessageOrigin extends MessageTrigger {
  /** The agent had given the page no input since it loaded. */
  isBeforeInput: boolean;
}

interface WireWatchOwner {
  /** How many pages the tab has loaded. */
  loads(): number;
  /** URL patterns of the WebSockets that must not connect. */
  blockedSockets(): string[];
  frame(frame: HeldRequest, origin: MessageOrigin): boolean | Promise<boolean>;
}

/** A report whose request has not come by then never will: the cache answered it, or the page gave up. */
const reportLifeMs = 5000;
/** How long a busy page may take to show that it has nothing more to report. */
const flushMs = 2000;

const secretName = (): string => `_${randomBytes(12).toString('hex')}`;

/** The browser layer's end of the wire script, in every frame and worker of one tab. */
export class WireWatch {
  readonly #owner: WireWatchOwner;
  readonly #binding = secretName();
  /** A top-level constant, which no page can list or guess. */
  readonly #handle = secretName();
  /** The worlds that have the script, by session and id. */
  readonly #worlds = new Map<Devtools, Map<number, World>>();
  readonly #unanswered = new Set<(isAllowed: boolean) => void>();
  #reports: { key: string; origin: MessageOrigin; at: number }[] = [];
  readonly #waiting = new Set<() => void>();
  #loadOfLastInput = -1;
  /** Whether the latest action has set a timer. */
  #hasTimers = false;

  constructor(owner: WireWatchOwner) {
    this.#owner = owner;
  }

  watch(devtools: Devtools): (() => void)[] {
    const worlds = new Map<number, World>();
    this.#worlds.set(devtools, worlds);
    return [
      devtools.on('Runtime.executionContextCreated', ({ context: { id, uniqueId, auxData } }) => {
        // A worker's one world has no such data.
        if (auxData?.isDefault ?? true) worlds.set(id, { devtools, id, uniqueId });
      }),
      devtools.on('Runtime.executionContextDestroyed', ({ executionContextId }) => worlds.delete(executionContextId)),
      devtools.on('Runtime.executionContextsCleared', () => worlds.clear()),
      devtools.on('Runtime.bindingCalled', ({ name, payload, executionContextId: id }) => {
        if (name === this.#binding) this.#take(payload, worlds.get(id) ?? { devtools, id }).catch(() => {});
      }),
      () => this.#worlds.delete(devtools),
    ];
  }

  /** The session's Runtime and Network domains are on. */
  async install(devtools: Devtools, target: 'frame' | 'worker'): Promise<void> {
    const script = `const ${this.#handle} = (() => { 'use strict'; ${source}; return pageCode.install('${this.#binding}'); })();`;
    const cutOff = { latency: 0, downloadThroughput: -1, uploadThroughput: -1, offline: true };
    const rules = this.#owner.blockedSockets().map((urlPattern) => ({ urlPattern, ...cutOff }));
    await Promise.all([
      devtools.send('Runtime.addBinding', { name: this.#binding }),
      target === 'frame'
        ? devtools.send('Page.addScriptToEvaluateOnNewDocument', { source: script, runImmediately: true })
        : devtools.send('Runtime.evaluate', { expression: script }),
      // Chromium's `Fetch` domain does not see a socket's handshake. This is the one way to stop it that no page can undo.
      rules.length > 0 &&
        devtools.send('Network.emulateNetworkConditionsByRule', { offline: true, matchedNetworkConditions: rules }),
    ]);
  }

  /** Call it just before the agent gives input to `world`. */
  async beginAction(world: World | undefined, action: number): Promise<void> {
    this.#loadOfLastInput = this.#owner.loads();
    this.#hasTimers = false;
    await this.call(world, 'beginAction', action);
  }

  /** In how many milliseconds each timer that the latest action has set is due. */
  async timersDue(world: World | undefined): Promise<number[]> {
    return (this.#hasTimers && (await this.call(world, 'timersDue'))) || [];
  }

  /** Nothing, if the world has gone. */
  async call<Name extends keyof WireScript>(
    world: World | undefined,
    name: Name,
    ...args: Parameters<WireScript[Name]>
  ): Promise<ReturnType<WireScript[Name]> | undefined> {
    const code = `(...args) => ${this.#handle}.${name}(...args)`;
    return world && (await evaluate(world, code, args).catch(() => undefined))?.value;
  }

  /** `objectId` is the main world's handle on something in the document. False, where that is not known. */
  hasMadeNoClosedRoots(devtools: Devtools, objectId: string): Promise<boolean> {
    const functionDeclaration = `() => ${this.#handle}.hasMadeNoClosedRoots()`;
    return devtools.send('Runtime.callFunctionOn', { objectId, functionDeclaration }).then(
      ({ result }) => result.value === true,
      () => false,
    );
  }

  /** Nothing for a request that no script announced: a form's, a link's or an image's. */
  async originOf({ method, url, kind }: HeldRequest): Promise<MessageOrigin | undefined> {
    if (kind !== 'other' && kind !== 'beacon') return undefined;
    const key = `${method} ${url.replace(/#.*/, '')}`;
    const find = () => this.#reports.find((report) => report.key === key);
    if (!find()) await this.#untilReported(find);
    const found = find();
    this.#reports = this.#reports.filter((report) => report !== found);
    return found?.origin;
  }

  /** Whether the page that is showing has had no input from the agent. */
  get isBeforeInput(): boolean {
    return this.#loadOfLastInput !== this.#owner.loads();
  }

  /** Drops the frames that are being judged, and leaves every page to the person. */
  release(): void {
    for (const answer of this.#unanswered) answer(false);
    for (const worlds of this.#worlds.values()) for (const world of worlds.values()) void this.call(world, 'release');
  }

  /** A report travels apart from its request. A session answers in order, so its answer shows that none is on the way. */
  async #untilReported(find: () => unknown): Promise<void> {
    const { promise, resolve } = Promise.withResolvers<void>();
    const check = (): void => void (find() && resolve());
    this.#waiting.add(check);
    const flushes = [...this.#worlds.keys()].map((devtools) => devtools.send('Runtime.evaluate', { expression: '' }));
    await withTimeout(Promise.race([promise, Promise.allSettled(flushes)]), flushMs);
    this.#waiting.delete(check);
  }

  async #take(payload: string, world: World): Promise<void> {
    const report: WireReport = JSON.parse(payload);
    if (report.kind === 'timer') {
      this.#hasTimers = true;
      return;
    }
    const origin = { ...report.trigger, isBeforeInput: this.isBeforeInput };
    if (report.kind === 'socket-frame') return this.#judgeFrame(report, origin, world);
    const at = performance.now();
    const firstFresh = this.#reports.findIndex((earlier) => at - earlier.at < reportLifeMs);
    this.#reports.splice(0, firstFresh < 0 ? this.#reports.length : firstFresh);
    this.#reports.push({ key: `${report.method} ${report.url}`, origin, at });
    for (const check of this.#waiting) check();
  }

  async #judgeFrame(
    { id, url, body, isPartial }: WireReport & { kind: 'socket-frame' },
    origin: MessageOrigin,
    world: World,
  ): Promise<void> {
    const answer = (isAllowed: boolean): void => {
      if (this.#unanswered.delete(answer)) void this.call(world, 'answer', id, isAllowed);
    };
    this.#unanswered.add(answer);
    const frame = { url: url.replace(/^ws/, 'http'), method: 'SOCKET', body, isPartial, hasAuthorization: false };
    answer(await this.#owner.frame({ ...frame, kind: 'socket-frame' }, origin));
  }
}
