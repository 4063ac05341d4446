// What the model and the person hear of held messages, and the one way to send them after all.
import { clip, plain } from '../../base/text.ts';
import type { Tab } from '../../browser/types.ts';
import { type Failure, isNo, Refusal } from '../../contract/failure.ts';
import { isOpaque, type Message } from '../../gate/wire/message.ts';
import type { ActionScope } from '../action-scope.ts';
import type { Run } from '../run.ts';
import type { HeldMessage } from './held-messages.ts';
import { pendingWriteOf, pressedIn } from './writes.ts';

const mostNamed = 4;

/** Without the query and the body, which may hold tokens. */
export function describeMessage({ method, host, segments, operations }: Message): string {
  const operation = operations.find(({ value }) => /[a-z]/i.test(value))?.value;
  const what = `${method === 'SOCKET' ? 'a socket message to' : method} ${host}/${segments.map((part) => (isOpaque(part) ? '*' : part)).join('/')}`;
  return clip(plain(what), 120) + (operation ? ` (${operation})` : '');
}

function listMessages(messages: Message[]): string {
  const names = [...new Set(messages.map(describeMessage))];
  return (
    names.slice(0, mostNamed).join(', ') + (names.length > mostNamed ? ` and ${names.length - mostNamed} more` : '')
  );
}

/** For a result: what pages have tried to send since the last one. */
export function heldNews({ conversation }: Run): string[] {
  const { held } = conversation.wire;
  const news = held.takeNews();
  const list = (some: HeldMessage[]): string => listMessages(some.map(({ message }) => message));
  const waiting = conversation.state.lookOnly ? [] : news.filter((one) => held.isWaiting(one));
  const waitingNames = waiting.map(({ message }) => describeMessage(message));
  const dropped = news.filter(({ message }) => !waitingNames.includes(describeMessage(message)));
  return [
    waiting.length > 0 &&
      `Held, not sent: ${list(waiting)}. If the task needs this, or the page waits for it, call send_held. Otherwise ignore it.`,
    dropped.length > 0 && `Dropped, not sent: ${list(dropped)}.`,
  ].filter((line) => line !== false);
}

/** A result says `denied` only if nothing left, so one whose action has written says both. */
export const partlySent = ({ written }: ActionScope, { message }: Failure): string =>
  `Sent: ${[...new Set(written)].slice(0, mostNamed).join(', ')}. What came after it was not: ${message}`;

/** Asks the person about all that the tab's page is holding. After a yes, `release` sends exactly that. */
export async function approveHeld(run: Run, scope: ActionScope, tab: Tab): Promise<{ names: string; release(): void }> {
  const { wire } = run.conversation;
  const all = wire.held.waitingIn(tab);
  const matters = all.filter(({ isHousekeeping }) => !isHousekeeping);
  // One heartbeat stands for its like, so that a question is never a page of them.
  const routine = new Map(
    all.filter((one) => !matters.includes(one)).map((one) => [describeMessage(one.message), one]),
  );
  const asked = all.filter((one) => matters.includes(one) || routine.get(describeMessage(one.message)) === one);
  if (asked.length === 0) throw new Refusal('no_effect', 'This page has nothing held. Go on without send_held.');

  const causes = new Set((matters.length > 0 ? matters : asked).map(({ after }) => after));
  const [cause] = causes.size === 1 ? causes : [];
  const { page } = scope.action;
  const writes = asked.map(({ message, after }) => pendingWriteOf(message, after, run.conversation));
  const action = { ...(page && cause?.action.page?.url === page.url && pressedIn(cause, page)), page, writes };
  const replay = cause && !cause.hasWritten ? [...cause.replay, ...scope.replay] : [];
  try {
    await run.approvals.clear(action, { replay });
    run.check();
  } catch (error) {
    if (isNo(error)) {
      for (const { message } of matters) wire.held.noteUnsent(message, { deniedIn: run.id });
      wire.held.dropIn(tab);
    }
    throw error;
  }
  const left = asked.filter((one) => wire.held.isWaiting(one));
  if (left.length === 0)
    throw new Refusal('no_effect', 'The page gave up before the answer came, so nothing was sent.');
  const release = (): void => {
    for (const held of left) {
      const { request, message, after } = held;
      run.receipt.noteSent(request, message, { ...action, writes: writes.filter((_, at) => asked[at] === held) });
      wire.noteSent(message);
      for (const action of [scope, after]) action?.noteWrite(describeMessage(message));
    }
    wire.held.release(left);
  };
  return { names: listMessages(left.map(({ message }) => message)), release };
}
