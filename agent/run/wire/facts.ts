// Gathers what the gate needs to know of a message: who is signed in, what it holds, and what set it off.
import type { HeldRequest } from '../../browser/port.ts';
import type { Tab } from '../../browser/types.ts';
import type { MessageOrigin } from '../../browser/wire-watch.ts';
import { profileKey } from '../../contract/profiles.ts';
import type { Action, PageFacts } from '../../gate/action.ts';
import { isPlainCommand } from '../../gate/reach.ts';
import { siteOf } from '../../gate/sites.ts';
import type { MessageCause, MessageFacts } from '../../gate/wire/classify.ts';
import { isFetching, type Message } from '../../gate/wire/message.ts';
import type { ActionScope } from '../action-scope.ts';
import type { Conversation } from '../conversation.ts';
import type { Attributed } from './attribution.ts';

/** A message, and all that is known of where it comes from. */
export interface Outgoing {
  request: HeldRequest;
  message: Message;
  tab: Tab;
  origin: MessageOrigin | undefined;
  cause: Attributed | undefined;
  /** For a top-level load: where it ends up. */
  opens?: PageFacts;
}

/** The page on whose behalf a message is sent. It counts as signed in if the message's own site is. */
export async function senderOf(
  { message, tab, cause, opens }: Outgoing,
  { profiles }: Conversation,
): Promise<PageFacts> {
  const profile = tab.port.profile.ref;
  // A link leaves its page behind, and may open in another profile.
  const isLink = opens && isFetching(message);
  if (isLink && siteOf(tab.url()) !== siteOf(message.url)) return { ...opens, staysInProfile: undefined };
  const page = await profiles.pageAt(
    siteOf(tab.url()) ? tab.url() : (cause?.scope.action.page?.url ?? message.url),
    profile,
  );
  if (page.signedIn || !profiles.isPersonal(profile)) return page;
  return { ...page, signedIn: message.hasAuthorization || (await profiles.pageAt(message.url, profile)).signedIn };
}

export function factsOf(outgoing: Outgoing, page: PageFacts, { wire, state }: Conversation): MessageFacts {
  const { message, tab, origin, cause } = outgoing;
  const isScripted = wire.attribution.hasScript(page.profile);
  const sites = [page.url, cause?.scope.action.inputTo ?? ''].map(siteOf);
  // A request that no script announced may come from a page that has gone, or from a worker that outlives it.
  const isAnnounced = message.kind === 'other' || message.kind === 'beacon';
  const isBeforeInput = origin ? origin.isBeforeInput && origin.by !== 'closing' : !isAnnounced && tab.isBeforeInput;
  // Look-only gives a signed-out page, and one that the person opened, no more trust than any other.
  const hasActed = state.lookOnly || wire.actedIn.has(profileKey(tab.port.profile.ref));
  return {
    message,
    signedIn: page.signedIn || !!state.lookOnly,
    isToOwnSite: message.hasAuthorization || sites.includes(siteOf(message.url)),
    typed: wire.typed.contentOf(message),
    cause: cause && !cause.isLate ? causeFacts(cause.scope, message, origin) : undefined,
    untouched: !hasActed ? 'person' : isBeforeInput && !isScripted ? 'agent' : undefined,
    habit: isScripted ? undefined : wire.habits.match(message, wire.edited.get(tab) !== tab.url()),
    isRetry: wire.held.unsent(message) !== undefined,
    label: labelFact(cause?.scope),
    blocks: !!origin?.blocks,
    lookOnly: state.lookOnly,
  };
}

function labelFact(scope: ActionScope | undefined): MessageFacts['label'] {
  const subject = scope?.awaitsQuestion ? scope.deferred?.subject : undefined;
  return subject && (isPlainCommand(subject) ? 'plain' : 'doubtful');
}

function causeFacts(
  { action, intent, runsScript }: ActionScope,
  message: Message,
  origin: MessageOrigin | undefined,
): MessageCause {
  const { control } = action;
  const isOpener = control?.kind === 'tab' || (control?.kind === 'link' && opensView(control.url, action, message));
  const isPress = runsScript || (['activate', 'key', 'answer'].includes(intent) && !isOpener);
  return {
    kind: intent === 'edit' ? 'edit' : isPress ? 'press' : 'browse',
    searches: intent === 'edit' ? control?.purpose === 'search' && !!control.startsSearch : !!control?.startsSearch,
    isDirect: origin?.by === 'input',
    followsRead: !!origin?.followsRead && origin.by !== 'input' && !runsScript,
  };
}

/** A link to its own page is a button in all but name, and so is one whose address a script posts to. */
function opensView(link: string | undefined, { inputTo = '' }: Action, message: Message): boolean {
  const view = (url: string): string => url.replace(/#(?![/!]).*/, '');
  return !!link && !!siteOf(link) && view(link) !== view(inputTo) && link !== message.url;
}
