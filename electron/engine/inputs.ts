import type { Input, MouseInputEvent, WebContents } from 'electron';

type Actor = 'agent' | 'person';

/** Tells the person's clicks and keys from the agent's. */
export class Inputs {
  readonly #contents: WebContents;
  readonly #acted: (actor: Actor) => void;
  /** The agent's presses that have been sent and not yet seen. */
  readonly #presses = new Set<object>();

  constructor(contents: WebContents, acted: (actor: Actor) => void) {
    this.#contents = contents;
    this.#acted = acted;
    contents.on('before-mouse-event', this.#mouse).on('before-input-event', this.#key);
  }

  /** Notes a DevTools command before it is sent. Returns the function to call when it has been answered. */
  expect(method: string, params: unknown): () => void {
    const press = {};
    if (method.startsWith('Input.')) this.#acted('agent');
    if (params instanceof Object && 'type' in params && params.type === 'mousePressed') this.#presses.add(press);
    return () => void this.#presses.delete(press);
  }

  dispose(): void {
    this.#contents.off('before-mouse-event', this.#mouse).off('before-input-event', this.#key);
  }

  /** Electron reports a DevTools press exactly as it does a real one, so each that was sent accounts for one. */
  readonly #mouse = (_event: unknown, { type }: MouseInputEvent): void => {
    if (type !== 'mouseDown') return;
    const [press] = this.#presses;
    if (press) this.#presses.delete(press);
    else this.#acted('person');
  };

  /** DevTools keys never come this way. */
  readonly #key = (_event: unknown, input: Input): void => {
    if (input.type === 'keyDown' && isForThePage(input)) this.#acted('person');
  };
}

/** Going to the message box or to another tab or window is no use of the page, but pasting into it is. */
function isForThePage({ key, control, meta, alt }: Input): boolean {
  if (['Shift', 'Control', 'Alt', 'Meta'].includes(key)) return false;
  // Windows reports AltGr as Ctrl+Alt.
  if ((control || meta) && !alt) return /^([vxyz]|enter|backspace|delete)$/i.test(key);
  return !(alt && key === 'Tab');
}
