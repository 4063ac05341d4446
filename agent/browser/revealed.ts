import type { Protocol } from 'devtools-protocol';
import type { PageDocument } from './document.ts';
import type { Devtools } from './port.ts';
import { reveal } from './reveal.ts';

/** Brings page code up to date on closed shadow roots and listeners. */
export function revealed({ world }: PageDocument): Promise<unknown> {
  // It fails only when the document is gone, which the next call reports.
  return reveal(listingFromMainWorld(world.devtools), world.id).catch(() => {});
}

/**
 * Asked for listeners through an isolated world's handle, Chromium leaves that world with broken objects for the
 * nodes that have them, and may later crash. So the question is put through the main world's handle on the same node.
 */
function listingFromMainWorld(devtools: Devtools): Devtools {
  async function list({ objectId, ...options }: Protocol.DOMDebugger.GetEventListenersRequest) {
    const { backendNodeId } = (await devtools.send('DOM.describeNode', { objectId })).node;
    const main = { objectId: (await devtools.send('DOM.resolveNode', { backendNodeId })).object.objectId ?? '' };
    const listed = await devtools.send('DOMDebugger.getEventListeners', { ...options, ...main });
    await devtools.send('Runtime.releaseObject', main);
    return listed;
  }
  return {
    on: (event, listener) => devtools.on(event, listener),
    send: (method, ...params) =>
      method === 'DOMDebugger.getEventListeners' ? list(params[0] as never) : devtools.send(method, ...params),
  };
}
