// Tells a frame's page code what an isolated world cannot see: closed shadow roots, and who listens for the pointer.
import type { Protocol } from 'devtools-protocol';
import type { Gesture, PageReveal } from '../contract/page.ts';
import type { Devtools } from './port.ts';

type Argument = Protocol.Runtime.CallArgument;

/** Each new node costs a round trip. Those beyond this many wait for the next call. */
const mostNewNodes = 4000;
/** The protocol cannot send a tree that nests much deeper. */
const deepestReply = 60;
/** Only a framework's root listens for this many types of event. */
const typesOfRoot = 25;
const gestureTypes: [Gesture, string[]][] = [
  ['drop', ['drop', 'dragover']],
  ['click', ['click', 'dblclick', 'mousedown', 'mouseup', 'pointerdown', 'pointerup']],
  ['hover', ['mouseenter', 'mouseover', 'pointerenter', 'pointerover']],
];

/** The head is often most of the markup, and shows nothing. */
const content = '(document.documentElement?.childElementCount === 2 && document.body) || document';

let lastGroup = 0;

async function listeningIn(devtools: Devtools, isolatedId: string): Promise<Record<number, Gesture>> {
  // Asked through an isolated world's handle, Chromium leaves that world with broken objects for the nodes that have
  // listeners, and may later crash. So the question is put through the main world's handle on the same node.
  const { backendNodeId } = (await devtools.send('DOM.describeNode', { objectId: isolatedId })).node;
  const { objectId = '' } = (await devtools.send('DOM.resolveNode', { backendNodeId })).object;
  // Without `pierce`, shadow roots are left out.
  const { listeners } = await devtools.send('DOMDebugger.getEventListeners', { objectId, depth: -1, pierce: true });
  await devtools.send('Runtime.releaseObject', { objectId });
  const listening: Record<number, Gesture> = {};
  for (const [id, ofNode] of Map.groupBy(listeners, (listener) => listener.backendNodeId)) {
    const types = new Set(ofNode.map(({ type }) => type));
    const gesture = gestureTypes.find(([, signs]) => signs.some((type) => types.has(type)))?.[0];
    if (id && gesture && types.size < typesOfRoot) listening[id] = gesture;
  }
  return listening;
}

async function closedRootsIn(devtools: Devtools, start: Protocol.DOM.DescribeNodeRequest): Promise<number[]> {
  const { node: top } = await devtools.send('DOM.describeNode', { ...start, depth: deepestReply, pierce: true });
  const closed: number[] = [];
  const deeper: number[] = [];
  const nodes = [top];
  for (const { backendNodeId, shadowRootType, shadowRoots = [], children, childNodeCount } of nodes) {
    if (shadowRootType === 'user-agent') continue;
    if (shadowRootType === 'closed') closed.push(backendNodeId);
    if (childNodeCount && !children) deeper.push(backendNodeId);
    for (const inner of [...shadowRoots, ...(children ?? [])]) nodes.push(inner);
  }
  const rest = await Promise.all(deeper.map((backendNodeId) => closedRootsIn(devtools, { backendNodeId })));
  return [...new Set([...closed, ...rest.flat()])];
}

/** Markup is many times cheaper to get than the tree, and tells whether the tree has anything new. */
async function countClosedRoots(devtools: Devtools, objectId: string): Promise<number> {
  const { outerHTML } = await devtools.send('DOM.getOuterHTML', { objectId, includeShadowDOM: true });
  return outerHTML.split('<template shadowrootmode="closed"').length - 1;
}

export async function reveal(devtools: Devtools, contextId: number): Promise<void> {
  async function call<Method extends keyof PageReveal>(
    method: Method,
    ...args: Argument[]
  ): Promise<ReturnType<PageReveal[Method]>> {
    const { result, exceptionDetails } = await devtools.send('Runtime.callFunctionOn', {
      functionDeclaration: '(method, ...args) => belayPage[method](...args)',
      executionContextId: contextId,
      arguments: [{ value: method }, ...args],
      returnByValue: true,
    });
    if (exceptionDetails) throw new Error(`Page code failed: ${exceptionDetails.exception?.description}`);
    return result.value;
  }

  async function introduce(ids: number[]): Promise<void> {
    const objectGroup = `reveal-${++lastGroup}`;
    const resolve = (backendNodeId: number): Promise<Argument> =>
      devtools.send('DOM.resolveNode', { backendNodeId, executionContextId: contextId, objectGroup }).then(
        ({ object }) => ({ objectId: object.objectId }),
        // The node is gone by now, or belongs to a frame that this one may not touch.
        () => ({ value: null }),
      );
    await call('meet', { value: ids }, ...(await Promise.all(ids.map(resolve))));
    await devtools.send('Runtime.releaseObjectGroup', { objectGroup });
  }

  // In an object group, the document's listeners would each come with a handle to their function.
  const { objectId } = (await devtools.send('Runtime.evaluate', { expression: content, contextId })).result;
  if (!objectId) throw new Error('The frame has no document.');
  const [listening, present, known] = await Promise.all([
    listeningIn(devtools, objectId),
    countClosedRoots(devtools, objectId),
    call('closedRootCount'),
  ]);
  const closed = present === known ? [] : await closedRootsIn(devtools, { objectId });
  const unmet = await call('learn', { value: listening }, { value: closed });
  if (unmet.length > 0) await introduce(unmet.slice(0, closed.length + mostNewNodes));
  await devtools.send('Runtime.releaseObject', { objectId });
}
