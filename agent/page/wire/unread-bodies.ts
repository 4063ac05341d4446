// Chromium reports no end of a `fetch` whose body the page leaves unread, so a step would wait for it in vain.
import type { Patches } from './patches.ts';

const mostKept = 100;

export class UnreadBodies {
  /** The latest answers, each with its request's method and address. */
  #answers: { key: string; response: WeakRef<Response> }[] = [];
  /** A page may read the copy in place of the original. */
  readonly #cloned = new WeakSet<Response>();

  constructor(patches: Patches) {
    patches.wrap<Response>(globalThis.Response?.prototype, 'clone', (call, _, response) => {
      this.#cloned.add(response);
      return call();
    });
  }

  note(key: string, fetched: Promise<Response>): void {
    fetched.then(
      (response) => {
        this.#answers = [...this.#answers.slice(1 - mostKept), { key, response: new WeakRef(response) }];
      },
      () => {},
    );
  }

  /** A request that was made several times is listed only if none of its answers is being read. */
  list(): string[] {
    const isUnread = (response: Response): boolean => !response.bodyUsed && !this.#cloned.has(response);
    return [...Map.groupBy(this.#answers, ({ key }) => key)].flatMap(([key, answers]) => {
      const responses = answers.flatMap(({ response }) => response.deref() ?? []);
      return responses.length > 0 && responses.every(isUnread) ? key : [];
    });
  }
}
