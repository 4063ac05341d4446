// Which of the messages that leave belong on the receipt, and under what claim.
import type { Action } from '../../gate/action.ts';
import { addressKey } from '../../gate/claim.ts';
import { asksOfEffect } from '../../gate/question.ts';
import { isReadByProtocol } from '../../gate/wire/meaning.ts';
import type { Conversation } from '../conversation.ts';
import type { Outgoing } from './facts.ts';
import { pendingWriteOf, pressedIn, type WriteVerdict } from './writes.ts';

export function isChange({ message, cause, opens }: Outgoing, verdict: WriteVerdict): boolean {
  // Once "Delete" has sent its write, a plain GET only redraws the page.
  if (cause?.scope.hasWritten && isReadByProtocol(message)) return false;
  if (verdict.kind === 'ask' || ('isMeant' in verdict && verdict.isMeant)) return true;
  if (verdict.kind === 'allowed') return !verdict.isHousekeeping && !verdict.isPagesOwn;
  // Some sites do by a plain link or form what the person has just said yes to, and nothing in its address shows it.
  const scope = cause?.scope;
  if (!opens || !scope?.isOpen || scope.hasWritten || scope.mayDownload || !scope.approved.some(asksOfEffect))
    return false;
  const { url, form } = scope.action.control ?? {};
  return url ? url === opens.url : !!form?.action && addressKey(form.action) === addressKey(opens.url);
}

export function claimFor({ message, cause }: Outgoing, verdict: WriteVerdict, conversation: Conversation): Action {
  if (verdict.kind === 'ask') return verdict.action;
  const scope = cause?.scope;
  const { page, accepts, consents } = scope?.action ?? {};
  const pressed = page && pressedIn(scope, page);
  return { ...pressed, page, accepts, consents, writes: [pendingWriteOf(message, scope, conversation)] };
}
