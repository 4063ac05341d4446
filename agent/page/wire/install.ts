// The wire script: the only code of Belay's that runs among a page's own scripts, and in its workers. It tells what set
// each request off, holds WebSocket frames, and closes the roads that cannot be inspected. Requests are held by the
// engine whatever a page does to this script.
import type { MessageTrigger, WireReport, WireScript } from '../../contract/wire.ts';
import { watchClosedRoots } from './closed-roots.ts';
import { Patches } from './patches.ts';
import { SocketFrames } from './sockets.ts';
import { Triggers } from './triggers.ts';
import { UnreadBodies } from './unread-bodies.ts';

/** A shared worker belongs to no tab, so the script could not follow it there. Pages do without each of these. */
const closedRoads = ['WebTransport', 'WebSocketStream', 'RTCPeerConnection', 'webkitRTCPeerConnection', 'SharedWorker'];

/** `binding` names the function that reaches the browser layer. It is taken out of the page's sight. */
export function install(binding: string): WireScript {
  const send: ((payload: string) => void) | undefined = Reflect.get(globalThis, binding);
  Reflect.deleteProperty(globalThis, binding);
  const report = (message: WireReport): void => send?.(JSON.stringify(message));
  const patches = new Patches();
  const triggers = new Triggers(patches, () => report({ kind: 'timer' }));
  const frames = new SocketFrames(patches, triggers, report);
  const bodies = new UnreadBodies(patches);
  reportRequests(patches, triggers, bodies, report);
  for (const name of closedRoads) patches.remove(name);
  // A tab that the person gave may have a channel open already.
  patches.wrap(globalThis.RTCDataChannel?.prototype, 'send', () => {
    throw new DOMException('The channel is closed while an agent uses this tab.', 'InvalidStateError');
  });
  return {
    beginAction: (action) => triggers.begin(action),
    timersDue: () => triggers.due(),
    unreadBodies: () => bodies.list(),
    endAction: () => triggers.end(),
    answer: (id, isAllowed) => frames.answer(id, isAllowed),
    hasMadeNoClosedRoots: watchClosedRoots(patches),
    release() {
      patches.undo();
      frames.sendAll();
    },
  };
}

function reportRequests(
  patches: Patches,
  triggers: Triggers,
  bodies: UnreadBodies,
  report: (report: WireReport) => void,
): void {
  /** Returns the method and the address. */
  const announce = (given: unknown, address: unknown, more?: Partial<MessageTrigger>): string => {
    const method = String(given).toUpperCase();
    const url = URL.parse(String(address), globalThis.document?.baseURI ?? location.href)?.href.replace(/#.*/, '');
    if (url) report({ kind: 'request', method, url, trigger: { ...triggers.now(), ...more } });
    if (method === 'GET') triggers.noteRead();
    return `${method} ${url}`;
  };
  patches.wrap(globalThis, 'fetch', (call, args) => {
    const [target, options] = args as [Partial<Request> | undefined, RequestInit?];
    const key = announce(options?.method ?? target?.method ?? 'GET', target?.url ?? target);
    const fetched = call(...args) as Promise<Response>;
    bodies.note(key, fetched);
    return triggers.follow(fetched);
  });
  patches.wrap(globalThis.Navigator?.prototype, 'sendBeacon', (call, args) => {
    announce('POST', args[0]);
    return call(...args);
  });
  const opened = new WeakMap<XMLHttpRequest, unknown[]>();
  patches.wrap<XMLHttpRequest>(globalThis.XMLHttpRequest?.prototype, 'open', (call, args, request) => {
    opened.set(request, args);
    return call(...args);
  });
  patches.wrap<XMLHttpRequest>(globalThis.XMLHttpRequest?.prototype, 'send', (call, args, request) => {
    const open = opened.get(request);
    triggers.followEvents(request);
    if (open) announce(open[0], open[1], { blocks: open.length > 2 && !open[2] });
    return call(...args);
  });
}
