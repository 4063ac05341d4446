import type { Session } from 'electron';

type Listener = (status: number | undefined) => void;

/** Reports the HTTP status of chosen requests. While none is awaited, the session has no listener, and responses pay nothing. */
export class ResponseStatuses {
  readonly #session: Session;
  readonly #awaited = new Map<number, Listener>();

  constructor(session: Session) {
    this.#session = session;
  }

  /** Call this before the request with this `webRequest` id is let go. */
  await(id: number, listener: Listener): void {
    const { webRequest } = this.#session;
    this.#awaited.set(id, listener);
    // The one event that also comes for a redirect, and for a response that the page may not read.
    webRequest.onHeadersReceived(({ id, statusCode }, reply) => {
      reply({});
      this.#report(id, statusCode);
    });
    webRequest.onErrorOccurred(({ id }) => this.#report(id));
  }

  #report(id: number, status?: number): void {
    this.#awaited.get(id)?.(status);
    if (!this.#awaited.delete(id) || this.#awaited.size > 0) return;
    this.#session.webRequest.onHeadersReceived(null);
    this.#session.webRequest.onErrorOccurred(null);
  }
}
