import type { TabConnection } from './connection.ts';
import { isWeb, type PageDocument } from './document.ts';
import type { Operation } from './operation.ts';

/** How long to wait, in milliseconds, for things that may never happen. */
const patience = {
  /** For the requests and changes that an action caused, in all. */
  effects: 3000,
  /** For the rest of an answer whose headers are in. */
  body: 200,
  /** For the page to begin reading it. */
  reading: 10,
  /** For a load or download that was announced to begin. */
  start: 1000,
  /** For a parsed page's images and frames. */
  load: 2000,
};

interface Cause {
  /** The tab's counts before the action. */
  requests: number;
  loads: number;
  document?: PageDocument;
  timers?(): Promise<number>;
}

/** Waits for what an action set off. Only a page that does not arrive can use up the deadline. */
export async function settle(operation: Operation, cause: Cause): Promise<void> {
  const { deadline, connection } = operation;
  const { activity, events } = connection;
  let { loads, timers } = cause;
  let end = 0;
  let isClosing: boolean | undefined;
  const left = (): number => Math.min(end - deadline.elapsed, deadline.remaining / 2);
  const renew = (): void => {
    end = deadline.elapsed + Math.min(patience.effects, deadline.remaining / 2);
  };

  for (renew(); left() > 0; ) {
    await waitForNavigation(operation, left());
    if (activity.loads !== loads) {
      loads = activity.loads;
      await waitForLoad(operation, connection);
      if (loads - cause.loads < 5) renew();
    }
    const { requests } = activity;
    await waitForResponses(operation, cause.requests, left);
    const document = cause.document?.alive ? cause.document : await operation.attempt(operation.top(), left());
    isClosing = document && (await operation.attempt(waitForQuiet(connection, document), left()));
    const due = timers && (await operation.attempt(timers(), left()));
    timers = undefined;
    // A timer may have run since the page was asked.
    if (due) isClosing = undefined;
    if (due && due > 0) await operation.until(() => activity.navigating, Math.min(due, left()));
    const busy = activity.expecting || activity.navigating || events.awaitsPolicy || (due ?? 0) > 0;
    if (!busy && activity.requests === requests && activity.loads === loads) break;
    isClosing = undefined;
  }
  if (isClosing !== false) await waitIfClosing(operation);
  await waitForNavigation(operation, 0);
  for (const popup of operation.popups) await waitForPopup(operation, popup);
  await operation.until(() => !events.awaitsPolicy);
  const downloaders = [connection, ...connection.popups];
  await operation.until(() => downloaders.every((tab) => tab.activity.downloads === 0), deadline.remaining / 2);
}

async function waitForNavigation(operation: Operation, limit: number): Promise<void> {
  const { activity, events } = operation.connection;
  do {
    await operation.until(() => !activity.navigating && !events.awaitsPolicy);
    if (!(await operation.until(() => !activity.expecting, Math.min(patience.start, limit))))
      activity.expecting = false;
  } while (activity.navigating);
}

/** A window that has asked to close is still there for a moment. Its end also ends the operation. */
async function waitIfClosing(operation: Operation): Promise<void> {
  const { activity } = operation.connection;
  const { loads } = activity;
  const closed = operation
    .top()
    .then((page) => page.call('isClosing'))
    .catch(() => true);
  if (!(await operation.attempt(closed, patience.body))) return;
  await operation.until(
    () => activity.navigating || activity.loads !== loads,
    Math.min(patience.start, operation.deadline.remaining / 2),
  );
}

async function waitForLoad(operation: Operation, { activity, frames }: TabConnection): Promise<void> {
  const ready = async (stage: 'parsed' | 'loaded') =>
    (await frames.documentOf(activity.topFrameId ?? '')).call('ready', stage);
  await operation.attempt(ready('parsed'), operation.deadline.remaining / 3);
  await operation.attempt(ready('loaded'), Math.min(patience.load, operation.deadline.remaining / 3));
}

async function waitForResponses(operation: Operation, since: number, left: () => number): Promise<void> {
  const { activity, frames, wire } = operation.connection;
  const pending = () => (activity.navigating ? [] : activity.pendingSince(since));
  await operation.until(() => pending().every((request) => request.answered), left());
  if (await operation.until(() => pending().length === 0, Math.min(patience.reading, left()))) return;
  const unread = new Set<string>();
  for (const world of new Set(pending().map((request) => frames.mainWorldOf(request))))
    void wire.call(world, 'unreadBodies').then((keys) => {
      // The answer comes from among the page's own scripts.
      for (const key of Array.isArray(keys) ? keys : []) unread.add(key);
      operation.connection.events.notify();
    });
  await operation.until(() => pending().every(({ key }) => unread.has(key)), Math.min(patience.body, left()));
}

/** Tells whether the window has asked to close, if the document is the top one and can know. */
async function waitForQuiet({ activity }: TabConnection, document: PageDocument): Promise<boolean | undefined> {
  const [[download, , isClosing]] = await Promise.all([
    document.callAll(['startedDownload'], ['quiet'], ['isClosing']),
    ...document.lineage.slice(1).map((frame) => frame.call('quiet')),
  ]);
  if (download && activity.downloads === 0) activity.expecting = true;
  return document.owner ? undefined : isClosing;
}

async function waitForPopup(operation: Operation, popup: TabConnection): Promise<void> {
  const closed = (): boolean => popup.state !== 'open';
  const arrived = (): boolean => closed() || isWeb(popup.activity.url ?? '');
  await operation.attempt(Promise.race([popup.ready, operation.until(closed)]), operation.deadline.remaining / 2);
  // A script may open an empty window, and only then send it somewhere.
  await operation.until(arrived, patience.start);
  await operation.until(() => closed() || !popup.activity.navigating, operation.deadline.remaining / 2);
  if (!closed()) await waitForLoad(operation, popup);
}
