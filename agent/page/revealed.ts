// What an isolated world cannot find out for itself, as told by the browser layer.
import type { Gesture, PageReveal } from '../contract/page.ts';
import { watchCredentials } from './credentials/index.ts';
import { addClosedRoot } from './tree.ts';

const nodeIds = new WeakMap<Node, number>();
const met = new Set<number>();
let roots: WeakRef<ShadowRoot>[] = [];
let gestures: Partial<Record<number, Gesture>> = {};

/** What the element has a listener for. */
export const gestureOf = (element: Element): Gesture | undefined => gestures[nodeIds.get(element) ?? -1];

export const revealed: PageReveal = {
  closedRootCount() {
    roots = roots.filter((root) => root.deref());
    return roots.filter((root) => root.deref()?.isConnected).length;
  },

  learn(listening, closedRoots) {
    gestures = listening;
    return [...closedRoots, ...Object.keys(listening).map(Number)].filter((id) => !met.has(id));
  },

  meet(ids, ...nodes) {
    for (const [index, id] of ids.entries()) {
      const node = nodes[index];
      met.add(id);
      // A node of a child frame is no instance of this frame's classes.
      if (node instanceof Element) nodeIds.set(node, id);
      if (!(node instanceof ShadowRoot) || node.mode === 'open') continue;
      addClosedRoot(node);
      watchCredentials(node);
      roots.push(new WeakRef(node));
    }
  },
};
