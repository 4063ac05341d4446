const afterStartMs = 30_000;
const hourMs = 3_600_000;

/** Calls `work` once the start is well over, and then every hour. */
export function nowAndThen(work: () => unknown): void {
  setTimeout(work, afterStartMs).unref();
  setInterval(work, hourMs).unref();
}
