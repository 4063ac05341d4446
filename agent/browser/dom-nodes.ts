// What only the DevTools protocol can say about a document's nodes, which go by their backend ids.
import type { Protocol } from 'devtools-protocol';
import type { ListenerKind } from '../contract/page.ts';
import type { Devtools } from './port.ts';

/** The protocol cannot send a tree that nests much deeper. */
const deepestReply = 60;
/** Only a framework's root listens for this many types of event. */
const typesOfRoot = 25;
const gestureTypes: [ListenerKind, string[]][] = [
  ['drop', ['drop', 'dragover']],
  ['click', ['click', 'dblclick', 'mousedown', 'mouseup', 'pointerdown', 'pointerup']],
  ['hover', ['mouseenter', 'mouseover', 'pointerenter', 'pointerover']],
];

/** A node to search from, with the main world's handle on it. */
export interface SearchRoot {
  backendNodeId: number;
  objectId: string;
}

/**
 * Asked for listeners through an isolated world's handle, Chromium leaves that world with broken objects for the nodes
 * that have them, and may later crash. In an object group, each listener would come with a handle to its function.
 */
export async function mainWorldHandleOn(devtools: Devtools, backendNodeId: number): Promise<SearchRoot> {
  const { objectId = '' } = (await devtools.send('DOM.resolveNode', { backendNodeId })).object;
  return { backendNodeId, objectId };
}

export function releaseHandle(devtools: Devtools, objectId: string | undefined): void {
  if (objectId) devtools.send('Runtime.releaseObject', { objectId }).catch(() => {});
}

/** `pierce` takes in shadow roots, and with them the documents of child frames in the same process. */
export async function pointerListenersIn(
  devtools: Devtools,
  { objectId }: SearchRoot,
  pierce = true,
): Promise<Record<number, ListenerKind>> {
  const { listeners } = await devtools.send('DOMDebugger.getEventListeners', { objectId, depth: -1, pierce });
  const listening: Record<number, ListenerKind> = {};
  for (const [id, ofNode] of Map.groupBy(listeners, (listener) => listener.backendNodeId)) {
    const types = new Set(ofNode.map(({ type }) => type));
    const gesture = gestureTypes.find(([, signs]) => signs.some((type) => types.has(type)))?.[0];
    if (id && gesture && types.size < typesOfRoot) listening[id] = gesture;
  }
  return listening;
}

/** The document's own nodes, those in its shadow roots too. */
async function nodesIn(devtools: Devtools, top: number): Promise<Protocol.DOM.Node[]> {
  const { node } = await devtools.send('DOM.describeNode', { backendNodeId: top, depth: deepestReply, pierce: true });
  const deeper: number[] = [];
  const nodes = [node];
  for (const { backendNodeId, shadowRootType, shadowRoots = [], children, childNodeCount } of nodes) {
    if (shadowRootType === 'user-agent') continue;
    if (childNodeCount && !children) deeper.push(backendNodeId);
    for (const inner of [...shadowRoots, ...(children ?? [])]) nodes.push(inner);
  }
  const rest = await Promise.all(deeper.map((id) => nodesIn(devtools, id)));
  return [...nodes, ...rest.flat()];
}

export async function closedRootsIn(devtools: Devtools, top: SearchRoot): Promise<number[]> {
  const closed = (await nodesIn(devtools, top.backendNodeId)).filter(
    ({ shadowRootType }) => shadowRootType === 'closed',
  );
  return [...new Set(closed.map(({ backendNodeId }) => backendNodeId))];
}

const knowsShadowMarkup = new WeakMap<Devtools, Promise<boolean>>();

/** An older Chrome ignores `includeShadowDOM`. Only one that knows the option refuses a value of the wrong type. */
function writesShadowRoots(devtools: Devtools, backendNodeId: number): Promise<boolean> {
  const probe = { backendNodeId, includeShadowDOM: 'probe' as unknown as boolean };
  const knows =
    knowsShadowMarkup.get(devtools) ??
    devtools.send('DOM.getOuterHTML', probe).then(
      () => false,
      () => true,
    );
  knowsShadowMarkup.set(devtools, knows);
  return knows;
}

/**
 * Markup is many times cheaper to get than the tree, and tells whether the tree has closed shadow roots or frames. Where
 * it leaves shadow roots out, their number is unknown and any may hold a frame.
 */
export async function scanMarkup(
  devtools: Devtools,
  { backendNodeId }: SearchRoot,
): Promise<{ closedRoots?: number; hasFrames: boolean }> {
  const [isWhole, { outerHTML }] = await Promise.all([
    writesShadowRoots(devtools, backendNodeId),
    devtools.send('DOM.getOuterHTML', { backendNodeId, includeShadowDOM: true }),
  ]);
  if (!isWhole) return { hasFrames: true };
  return {
    closedRoots: outerHTML.split('<template shadowrootmode="closed"').length - 1,
    hasFrames: /<(?:i?frame|object|embed)\b/.test(outerHTML),
  };
}

/** Those of `ids` that belong to a child frame's document. */
export async function nodesOfChildFrames(devtools: Devtools, top: SearchRoot, ids: number[]): Promise<Set<number>> {
  const own = await pointerListenersIn(devtools, top, false);
  const doubtful = new Set(ids.filter((id) => !own[id]));
  if (doubtful.size > 0)
    for (const { backendNodeId } of await nodesIn(devtools, top.backendNodeId)) doubtful.delete(backendNodeId);
  return doubtful;
}
