import type { WebContents } from 'electron';
import type { Tab } from './tab.ts';

const modifiers = ['Shift', 'Control', 'Alt', 'Meta'];

/** When and where the person last typed, in any window. The agent's keys never come this way. */
export class Typing {
  /** The UIs whose cursor is in the message box. */
  readonly inMessage = new WeakSet<WebContents>();
  /** `front` is the tab that was in front, whichever view got the key. */
  #last: { at: number; front: Tab | undefined; inMessage: boolean } | undefined;
  readonly #typedIn = new WeakSet<Tab>();
  readonly #front: () => Tab | undefined;

  constructor(front: () => Tab | undefined) {
    this.#front = front;
  }

  /** Listens to a tab's page, or with no `tab` to the UI. */
  listenTo(contents: WebContents, tab?: Tab): void {
    contents.on('before-input-event', (_event, { type, key }) => {
      if (type !== 'keyDown' || modifiers.includes(key)) return;
      this.#last = { at: performance.now(), front: this.#front(), inMessage: this.inMessage.has(contents) };
      if (tab) this.#typedIn.add(tab);
    });
  }

  /** The person has sent what they were typing, so there is no pause to wait out. */
  finish(): void {
    this.#last = undefined;
  }

  /** Whether a key was pressed in the last `ms` milliseconds. */
  within(ms: number): boolean {
    return !!this.#last && performance.now() - this.#last.at < ms;
  }

  /** Whether the last key came with this tab in front. */
  wasOver(tab: Tab | undefined): boolean {
    return !!this.#last && this.#last.front === tab;
  }

  get wasInMessage(): boolean {
    return !!this.#last?.inMessage;
  }

  hasTypedIn(tab: Tab): boolean {
    return this.#typedIn.has(tab);
  }
}
