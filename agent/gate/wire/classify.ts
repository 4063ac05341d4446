// Sorts a message that a guarded tab is about to send. Only `read` and `background` leave without a yes.
import type { HabitMatch } from './habits.ts';
import { changesByMethod, destroys, isHousekeeping, isReadByProtocol, namesChange, namesSearch } from './meaning.ts';
import { isFetching, type Message } from './message.ts';

/** `effect` asks the person, unless its action has a yes. `other` is held, and asks nothing. */
export type MessageKind = 'read' | 'background' | 'effect' | 'other';

/** What a message holds of the text that the agent has typed. */
export interface TypedContent {
  /** Text for a search box. */
  query?: boolean;
  /** Any other text, even a digit. */
  any?: boolean;
  /** Enough of it to be no coincidence, which has not left with a yes before. */
  fresh?: boolean;
  /** A sentence, a name or an address. */
  personal?: boolean;
  /** A letter's body, an e-mail address or a phone number, which nobody searches for. */
  correspondence?: boolean;
  /** What was typed into a field for a name or a street. */
  identity?: boolean;
}

/** The action that set a message off. */
export interface MessageCause {
  /** `browse`: it follows a link, opens an address or a tab, or moves the pointer. */
  kind: 'press' | 'edit' | 'browse';
  searches: boolean;
  /** The message comes straight from the handler of the input. */
  isDirect: boolean;
  /** The action first made the page fetch something, so it has opened a view, and this comes with that view. */
  followsRead: boolean;
}

export interface MessageFacts {
  message: Message;
  signedIn: boolean;
  isToOwnSite: boolean;
  typed: TypedContent;
  cause?: MessageCause;
  /** Set if the agent has given this page no input: who brought it up. */
  untouched?: 'person' | 'agent';
  habit: HabitMatch;
  /** The very same message has been held or denied before. */
  isRetry: boolean;
  /** Set if it comes of a control whose label asks, however late. `plain`: the label leaves no doubt, as "Delete" does. */
  label?: 'plain' | 'doubtful';
  /** The page is frozen until it is answered. */
  blocks: boolean;
  lookOnly?: boolean;
}

const isLoad = ({ kind }: Message): boolean => kind === 'page' || kind === 'frame';

/** "Reply" may load an editor, and what that sends as it opens is its own. */
export const isUnderLabel = ({ label, untouched }: MessageFacts): boolean =>
  label === 'plain' || (label !== undefined && !untouched);

export function classify(facts: MessageFacts): MessageKind {
  if (isUnderLabel(facts)) return classifyUnderLabel(facts);
  if (isRead(facts)) return 'read';
  if (!facts.signedIn && !facts.typed.personal) return 'background';
  if (facts.signedIn && isBackground(facts)) return 'background';
  return isEffect(facts) ? 'effect' : 'other';
}

/** The label has not asked yet, so nothing leaves that could be what it stands for: not even a plain GET. */
function classifyUnderLabel(facts: MessageFacts): MessageKind {
  const { message, label, typed, cause, isToOwnSite } = facts;
  const isPlainGet = message.method === 'GET' && label === 'plain' && !['resource', 'socket'].includes(message.kind);
  // A page may list its sessions or events on the way to its write.
  const isLookup = !isLoad(message) && isHousekeeping(message) && !(cause?.isDirect && isHousekeeping(message, true));
  if ((!isPlainGet || isLookup) && isRead({ ...facts, cause: undefined })) return 'read';
  if (message.kind === 'resource') return 'other';
  const mayBeTheWrite = isToOwnSite && message.kind !== 'beacon' && (cause?.isDirect || !isHousekeeping(message, true));
  return isLoad(message) || mayBeTheWrite || !isHousekeeping(message) || (typed.fresh && isToOwnSite)
    ? 'effect'
    : 'other';
}

function isRead({ message, typed, cause, signedIn, label }: MessageFacts): boolean {
  const search = isFetching(message) || message.kind === 'beacon' ? undefined : namesSearch(message);
  if (search === 'plain' || (search && !label && !typed.fresh && !typed.personal)) return true;
  const isSearch = cause?.searches && (isLoad(message) || typed.query) && !typed.fresh && !typed.personal;
  if (isSearch && !namesChange(message) && ['GET', 'POST', 'SOCKET'].includes(message.method)) return true;
  if (isFetching(message) && (typed.correspondence || (!signedIn && typed.identity && isLoad(message)))) return false;
  return isReadByProtocol(message) || (!signedIn && isFetching(message));
}

function isBackground({ message, typed, untouched, habit, isRetry, cause, lookOnly }: MessageFacts): boolean {
  if (isRetry || typed.fresh || (lookOnly && changesByMethod(message))) return false;
  if (untouched === 'person') return true;
  // The model picks the address, and so must not get a change made by a page that makes one as it loads.
  const looksLikeChange = namesChange(message) || message.kind === 'page';
  if (untouched && !looksLikeChange) return true;
  return habit === 'repeat' && !typed.any && !isLoad(message) && cause?.kind !== 'edit';
}

function isEffect({ message, typed, cause, habit, isToOwnSite, blocks, signedIn, untouched }: MessageFacts): boolean {
  // A tab cannot be used while its next page is held.
  if (message.kind === 'page') return true;
  if (message.kind === 'resource') return false;
  const isRoutine = isHousekeeping(message);
  if (typed.fresh || (!signedIn && cause)) return isToOwnSite || (cause?.kind === 'press' && !isRoutine);
  if (!cause || untouched) return false;
  if (message.kind === 'frame' || blocks || destroys(message)) return true;
  if (isRoutine || (habit && !(isToOwnSite && cause.isDirect))) return false;
  if (namesChange(message)) return true;
  return message.kind !== 'beacon' && cause.kind !== 'browse' && !cause.followsRead;
}

/** Whether a message that asked nothing may yet be what its action was for, as a POST to `/events` or to a shop's other site may. */
export function mayBeMeant({ message, typed, cause, untouched }: MessageFacts, hasYes: boolean): boolean {
  if (!cause || untouched || isFetching(message)) return false;
  if (message.kind === 'page') return true;
  if (isHousekeeping(message, message.kind !== 'beacon')) return false;
  return hasYes || (!!typed.fresh && cause.kind === 'press') || namesChange(message) || changesByMethod(message);
}
