// Decides on a message that is no plain read: it leaves, it asks the person, or it is held.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Action, PageFacts, PendingWrite } from '../../gate/action.ts';
import { actionKey } from '../../gate/claim.ts';
import { permits } from '../../gate/permissions.ts';
import { hostOf } from '../../gate/sites.ts';
import { classify, isUnderLabel, type MessageFacts, mayBeMeant } from '../../gate/wire/classify.ts';
import { destroys, isHousekeeping, namesChange } from '../../gate/wire/meaning.ts';
import { isFetching, type Message, shapeOf } from '../../gate/wire/message.ts';
import { summarize } from '../../gate/wire/summary.ts';
import type { ActionScope } from '../action-scope.ts';
import type { Conversation } from '../conversation.ts';
import { factsOf, type Outgoing, senderOf } from './facts.ts';

const counterWaitsMs = 200;
/** A question shows far less than this of a message. */
const mostFields = 500;
const longestValue = 20_000;

export type WriteVerdict =
  /** It needs no yes. `isMeant`: it may be what its action was for, and so goes on the receipt all the same. */
  | { kind: 'harmless'; isMeant?: boolean }
  /** A yes covers it, or a permission for its shape, or it is signed out. `isPagesOwn`: no input of the agent's led to it. */
  | { kind: 'allowed'; isHousekeeping: boolean; isPagesOwn?: boolean; isMeant?: boolean }
  | { kind: 'ask'; action: Action }
  | { kind: 'hold'; isHousekeeping: boolean }
  /** The person has said no to this very message. */
  | { kind: 'denied' };

function dangerOf(message: Message): PendingWrite['danger'] {
  if (destroys(message)) return 'destroys';
  return namesChange(message) || !['GET', 'POST', 'SOCKET'].includes(message.method) ? 'changes' : undefined;
}

/** `scope` is the action whose view of the page lends the message its names. */
export function pendingWriteOf(
  message: Message,
  scope: ActionScope | undefined,
  { wire, secrets }: Conversation,
): PendingWrite {
  const { method, url, isPartial } = message;
  // The person is shown their own details, but a password or a card is never a part of a question.
  const fields = message.fields
    .slice(0, mostFields)
    .map(({ name, value }) => ({ name, value: secrets.expand(secrets.mask(value.slice(0, longestValue))) }));
  const summary = summarize(
    { ...message, fields },
    { ...scope?.clues, typedInto: (text) => wire.typed.labelOf(text), pressed: wire.pressed },
  );
  return { method, url, isPartial, shape: shapeOf(message), danger: dangerOf(message), summary };
}

/** What a question says of the action that a message comes of, on the page that sends it. */
export function pressedIn(scope: ActionScope | undefined, page: PageFacts): Action {
  if (!scope || hostOf(page.url) !== hostOf(scope.action.page?.url ?? '')) return {};
  const { control, subject, openedBy, types } = scope.action;
  // Outside a form, the button that a key is taken to trigger is a guess.
  const named = scope.intent === 'key' && !control?.form ? control : subject;
  // Keys may leave one by one, as from a terminal, so the first message does not show what a yes would cover.
  return {
    control,
    subject: named,
    openedBy,
    title: scope.clues?.title,
    types: scope.intent === 'key' ? types : undefined,
  };
}

export async function judgeWrite(outgoing: Outgoing, conversation: Conversation): Promise<WriteVerdict> {
  const { message, cause } = outgoing;
  const { wire, run } = conversation;
  // If a counter and the real write both come of a press, the question should be about the write.
  if (cause?.scope.awaitsQuestion && isHousekeeping(message) && !isFetching(message)) await sleep(counterWaitsMs);
  const page = await senderOf(outgoing, conversation);
  const facts = factsOf(outgoing, page, conversation);
  const kind = classify(facts);
  const isRoutine = kind !== 'effect' && isHousekeeping(message);
  if (kind === 'read') return { kind: 'harmless' };
  const isMeant = mayBeMeant(facts, !!cause?.scope.coversWrites);
  if (kind === 'background' && facts.untouched && !namesChange(message)) wire.habits.learn(message);
  if (kind === 'background') {
    const isPagesOwn = !cause || (!!facts.untouched && message.kind !== 'page');
    if (spendsYes(facts)) return { kind: 'allowed', isHousekeeping: isRoutine, isPagesOwn, isMeant };
    return { kind: 'harmless', isMeant: isMeant && !facts.signedIn };
  }

  const unsent = wire.held.unsent(message);
  const isDenied = !!unsent?.deniedIn && (!run || unsent.deniedIn === run.id);
  // Another control that sends the same is another question.
  const isNewPress = facts.cause?.kind === 'press' && cause && unsent?.action !== actionKey(cause.scope.action);
  if (isDenied && !(isNewPress && (kind === 'effect' || cause.scope.coversWrites))) return { kind: 'denied' };
  if (isUnderLabel(facts) && kind === 'effect') return { kind: 'ask', action: actionOf(outgoing, page, conversation) };
  const { grants } = conversation.gateContext();
  const shape = shapeOf(message);
  if (!isDenied && permits(grants, { kind: 'read', shape })) return { kind: 'harmless' };

  const isSpent = cause?.isLate && (cause.scope.hasWritten || isRoutine);
  const exceedsItem = cause?.scope.batch?.exceeds(
    pendingWriteOf(message, cause.scope, conversation),
    !!facts.typed.fresh,
  );
  const hasYes = cause?.scope.coversWrites && !isSpent && !exceedsItem && !conversation.state.lookOnly;
  // What was held or denied must not ride on the yes to another action.
  const isSameAction = !unsent || (cause && unsent.action === actionKey(cause.scope.action));
  const bare = { page, writes: [{ method: message.method, url: message.url, shape, danger: dangerOf(message) }] };
  if ((hasYes && isSameAction) || (!isDenied && !conversation.asksAboutWrite(bare)))
    return { kind: 'allowed', isHousekeeping: isRoutine, isMeant };
  return kind === 'effect' || isDenied
    ? { kind: 'ask', action: actionOf(outgoing, page, conversation) }
    : { kind: 'hold', isHousekeeping: isRoutine };
}

/** Signed out, most writes need no yes. They still count as their action's, so that it is not made twice. */
const spendsYes = ({ signedIn, message, isToOwnSite }: MessageFacts): boolean =>
  !signedIn && !isFetching(message) && message.kind !== 'beacon' && (isToOwnSite || message.kind === 'page');

function actionOf({ message, cause, tab }: Outgoing, page: PageFacts, conversation: Conversation): Action {
  const scope = cause && (!cause.isLate || cause.scope.awaitsQuestion) ? cause.scope : undefined;
  const last = cause?.scope ?? conversation.wire.attribution.lastAction(tab.port.profile.ref);
  const pressed = { ...pressedIn(scope, page), ...(scope?.awaitsQuestion && scope.deferred) };
  return { ...pressed, page, writes: [pendingWriteOf(message, last, conversation)] };
}
