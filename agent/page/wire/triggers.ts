import type { MessageTrigger } from '../../contract/wire.ts';
import type { Patches } from './patches.ts';

const inputEvent = /^(click|auxclick|dblclick|contextmenu|key|mouse|pointer|input|change|submit|blur|focus|paste|dr)/;
const closingEvent = /^(beforeunload|pagehide|unload|visibilitychange|freeze)$/;

/** How many `await`s after a callback still count as that callback's doing. */
const microtasks = 50;

/** Who began a chain of callbacks: an action of the agent's, or else the page. */
interface Starter {
  action: number | undefined;
}

/** Follows what sets a page's scripts off, through timers and the answers to requests. */
export class Triggers {
  #action: number | undefined;
  #hasRead = false;
  #hasSetTimer = false;
  /** Set while a callback runs whose starter is known. */
  #starter: Starter | undefined;
  #callbacks = 0;
  readonly #requests = new WeakMap<EventTarget, Starter>();
  /** When each timer that the latest action has set is due, by its id. */
  readonly #due = new Map<unknown, number>();
  /** The page was running before this script came, and so has timers that were never seen. */
  readonly #cameLate = globalThis.document?.readyState === 'complete' && globalThis.document.URL !== 'about:blank';

  constructor(patches: Patches, onFirstTimer: () => void) {
    patches.wrap(globalThis, 'setTimeout', (call, [callback, ...rest]) => {
      const [id, delay] = [call(this.#carry(callback), ...rest), Number(rest[0])];
      if (!this.#isActing() || !(delay > 0)) return id;
      this.#due.set(id, performance.now() + delay);
      if (!this.#hasSetTimer) onFirstTimer();
      this.#hasSetTimer = true;
      return id;
    });
    patches.wrap(globalThis, 'clearTimeout', (call, args) => {
      this.#due.delete(args[0]);
      return call(...args);
    });
    for (const name of ['setInterval', 'requestAnimationFrame', 'requestIdleCallback'])
      patches.wrap(globalThis, name, (call, [callback, ...rest]) => call(this.#carry(callback), ...rest));
    for (const name of ['json', 'text', 'blob', 'arrayBuffer', 'formData'])
      patches.wrap(globalThis.Response?.prototype, name, (call) => this.follow(call()));
  }

  begin(action: number): void {
    this.#action = action;
    this.#hasRead = false;
    this.#hasSetTimer = false;
    this.#due.clear();
  }

  end(): void {
    this.#action = undefined;
  }

  due(): number[] {
    return [...this.#due.values()].map((time) => time - performance.now());
  }

  noteRead(): void {
    if (this.#isActing()) this.#hasRead = true;
  }

  /** What waits for the promise goes on as the doing of whoever is running now. */
  follow(promise: unknown): unknown {
    const enter = this.#carry(() => {}) as () => void;
    void (promise as Promise<unknown>).then(enter, enter);
    return promise;
  }

  /** The same for the handlers of a request's events. */
  followEvents(request: EventTarget): void {
    this.#requests.set(request, { action: this.now().action });
  }

  now(): MessageTrigger {
    const { event } = globalThis;
    const type = event?.isTrusted ? event.type : '';
    if (closingEvent.test(event?.type ?? '')) return { by: 'closing' };
    const starter = this.#starter ?? (event?.target && this.#requests.get(event.target));
    const followsRead = this.#hasRead;
    if (starter) return { by: 'callback', action: starter.action, followsRead };
    if (inputEvent.test(type)) return { by: 'input', action: this.#action };
    return this.#cameLate && !event ? { by: 'callback' } : { by: 'other', action: this.#action, followsRead };
  }

  #isActing(): boolean {
    return this.#action !== undefined && this.now().action === this.#action;
  }

  #carry(callback: unknown): unknown {
    if (typeof callback !== 'function') return callback;
    const starter = { action: this.now().action };
    return (...args: unknown[]): void => {
      void this.#enter(starter);
      callback.apply(globalThis, args);
    };
  }

  /** It ends within the same task, so that no input can come in between. */
  async #enter(starter: Starter): Promise<void> {
    const callback = ++this.#callbacks;
    this.#starter = starter;
    for (let turn = 0; turn < microtasks; turn++) await undefined;
    if (callback === this.#callbacks) this.#starter = undefined;
  }
}
