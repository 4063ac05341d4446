import type { Input } from 'electron';
import type { Tab } from './tab.ts';

/** What a gesture permits, and for how many milliseconds. Chromium lets a click count for five seconds. */
const validMs = { popup: 5000, program: 5000, download: Infinity, visit: Infinity };
type Purpose = keyof typeof validMs;

const isForThePage = ({ type, key, control, meta, alt }: Input): boolean =>
  type === 'keyDown' && (key === 'Enter' || (key.length === 1 && !control && !meta && !alt));

/** The person's latest click, tap or key in a tab. It permits one thing of each kind, so a page cannot repeat it. */
export class UserGestures {
  readonly #tab: Tab;
  readonly #unused = new Map<Purpose, number>();

  constructor(tab: Tab) {
    this.#tab = tab;
    const note = (...purposes: Purpose[]): void => {
      if (tab.guard) this.#unused.clear();
      // A guard judges its tab's pop-ups itself, but the click that takes the tab back may open one.
      for (const purpose of purposes)
        if (!tab.guard || purpose === 'popup') this.#unused.set(purpose, performance.now());
    };
    const acted = (): void => note('popup', 'program', 'download', 'visit');
    // The first two also come from frames of other sites, where sign-in buttons often are. Only the third knows touch.
    tab.contents.on('before-mouse-event', (_event, { type }) => type === 'mouseDown' && acted());
    tab.contents.on('before-input-event', (_event, input) => isForThePage(input) && acted());
    tab.contents.on('input-event', (_event, { type }) => type === 'gestureTap' && acted());
    tab.contents.on('did-navigate', () => this.#unused.delete('popup'));
    tab.on('user-navigation', () => note('program', 'download'));
  }

  /** A guard has found that the latest input was the person's, and not the agent's. */
  noteTakeover(): void {
    for (const purpose of ['program', 'download', 'visit'] as const) this.#unused.set(purpose, performance.now());
  }

  consume(purpose: Purpose): boolean {
    const at = this.#unused.get(purpose);
    this.#unused.delete(purpose);
    if (at !== undefined) return performance.now() - at <= validMs[purpose];
    // A pop-up that leads to a file or a program may use the click that opened it.
    return (purpose === 'download' || purpose === 'program') && !!this.#tab.opener?.gestures.consume(purpose);
  }
}
