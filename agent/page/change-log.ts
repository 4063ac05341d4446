// Lets work on a large page follow what has changed since the last call.
import { parentOf, selfAndAncestors } from './tree.ts';

/** After more changes than this, the log stops observing, and the whole page counts as changed. */
const mostChanges = 500;
const everything = { subtree: true, childList: true, attributes: true, characterData: true };

export class ChangeLog {
  readonly #observer = new MutationObserver((records) => this.#note(records));
  readonly #changed = new Set<Node>();
  #observed = new WeakSet<Node>();
  #sheets: StyleSheet[] = [];

  /** The outermost nodes that were added or changed since the last call. A root that is new to the log counts whole. */
  take(roots: Iterable<Document | ShadowRoot>): Node[] {
    this.#note(this.#observer.takeRecords());
    for (const root of roots) {
      if (this.#observed.has(root)) continue;
      this.#observed.add(root);
      this.#observer.observe(root, everything);
      this.#changed.add(root instanceof ShadowRoot ? root.host : root.documentElement);
    }
    const sheets = [...document.styleSheets, ...document.adoptedStyleSheets];
    if (sheets.length !== this.#sheets.length || sheets.some((sheet, at) => sheet !== this.#sheets[at]))
      this.#changed.add(document.documentElement);
    this.#sheets = sheets;
    const isOutermost = (node: Node): boolean => !selfAndAncestors(parentOf(node)).some((at) => this.#changed.has(at));
    const changed = [...this.#changed].filter((node) => node.isConnected && isOutermost(node));
    this.#changed.clear();
    return changed;
  }

  #note(records: MutationRecord[]): void {
    for (const { type, target, addedNodes } of records)
      for (const node of type === 'childList' ? addedNodes : [target]) this.#changed.add(node);
    if (this.#changed.size <= mostChanges) return;
    this.#observer.disconnect();
    this.#observed = new WeakSet();
    this.#changed.clear();
  }
}
