import type { CDPSession } from 'playwright-core';
import type { Devtools } from '../browser/port.ts';

/** Playwright has its own copy of the protocol's types; the messages are the same. */
export function devtoolsOf(session: CDPSession): Devtools {
  return {
    send: (method, ...[params]) => session.send(method as never, params as never),
    on(event, listener) {
      session.on(event as never, listener as never);
      return () => session.off(event as never, listener as never);
    },
  };
}
