// Decides on everything that a guarded tab sends, whatever started it and by whatever road.
import { AdBlocker } from '../blocking/ad-blocker.ts';
import type { HeldRequest } from '../browser/port.ts';
import type { Tab } from '../browser/types.ts';
import type { MessageOrigin } from '../browser/wire-watch.ts';
import { Denial, type Failure, isNo, Refusal } from '../contract/failure.ts';
import type { Action } from '../gate/action.ts';
import { actionKey } from '../gate/claim.ts';
import { matchesOrigin } from '../gate/origins.ts';
import { isNamed } from '../gate/rules.ts';
import { hostOf, siteOf } from '../gate/sites.ts';
import { isReadByProtocol } from '../gate/wire/meaning.ts';
import { isFetching, parseMessage } from '../gate/wire/message.ts';
import type { ReplayableCall } from '../store/run-state.ts';
import type { ActionScope } from './action-scope.ts';
import { type ApprovalRequest, deniedAdvice } from './approvals.ts';
import type { Conversation } from './conversation.ts';
import { intrudes, mayIntrude } from './wire/addresses.ts';
import { claimFor, isChange } from './wire/changes.ts';
import type { Outgoing } from './wire/facts.ts';
import type { HeldMessage } from './wire/held-messages.ts';
import { describeMessage } from './wire/send-held.ts';
import { judgeWrite, type WriteVerdict } from './wire/writes.ts';

export type RequestDecision =
  | { kind: 'send' }
  /** With a failure, the model hears of it. It fails the call under way unless `isUnrelated`. */
  | { kind: 'refuse'; failure?: unknown; isUnrelated?: boolean }
  /** It waits for `send_held`. */
  | { kind: 'hold'; held: HeldMessage }
  /** The site is in scope, but not with this profile's cookies. */
  | { kind: 'reroute' };

/** A request as the browser layer hands it over. `isCeded`: the person is using its tab. */
export interface TabRequest {
  request: HeldRequest;
  tab: Tab;
  origin(): Promise<MessageOrigin | undefined>;
  isCeded: boolean;
}

const send: RequestDecision = { kind: 'send' };

const abandoned: Failure = new Refusal(
  'stopped',
  'The page tried to send something for a call that was cut short. It was not sent.',
);

/** A promise means that the request waits while it is judged, which may ask the person. Most reads are answered at once. */
export function decideRequest(
  given: TabRequest,
  conversation: Conversation,
): RequestDecision | Promise<RequestDecision> {
  const { request, tab, isCeded } = given;
  const { config, run, wire, profiles, state } = conversation;
  const isLoad = !isCeded && request.kind === 'page';
  if (!isCeded && !isLoad && matchesOrigin(request.url, config.blocked)) {
    run?.noteBlocked(`Blocked a request to ${hostOf(request.url)}, which is on the block list.`);
    return { kind: 'refuse' };
  }
  for (const veto of run?.vetoes ?? []) {
    const reason = veto(request);
    if (reason) return { kind: 'refuse', failure: new Refusal(reason.code, reason.message) };
  }
  // With no failure: an advert or tracker is nothing to hold, ask about or put in the receipt.
  if (AdBlocker.of(conversation.store).blocks(request, tab.url())) {
    request.isAdvert = true;
    return { kind: 'refuse' };
  }
  const profile = tab.port.profile.ref;
  // A GET is a read, unless its address says otherwise, it carries a letter, or a control such as "Delete" set it off.
  const isSuspect =
    wire.typed.hasCorrespondence ||
    (isLoad && wire.typed.hasPersonal) ||
    (request.kind !== 'resource' && wire.attribution.awaitsQuestion(profile));
  const mayChange = !isFetching(request) || isSuspect;
  const isWatched = isLoad || state.lookOnly || profiles.isPersonal(profile);
  const message = mayChange || isWatched ? parseMessage(request) : undefined;
  const isWrite = !!message && (mayChange || !isReadByProtocol(message));
  if (request.method === 'GET' && request.kind === 'other') wire.typed.noteRead(request.url);
  const checksAddress = !isCeded && !isLoad && mayIntrude(request, tab);
  if (!isLoad && !isWrite && !checksAddress) return send;

  const recent = wire.attribution.recentAction(profile);
  return (async (): Promise<RequestDecision> => {
    if (checksAddress && (await intrudes(request, tab, conversation))) return { kind: 'refuse' };
    if (!message || (!isLoad && !isWrite)) return send;
    const origin = await given.origin();
    const outgoing: Outgoing = {
      request,
      message,
      tab,
      origin,
      cause: wire.attribution.causeOf(recent, origin, message, profile),
    };
    if (isCeded && isPersons(outgoing, conversation)) return send;
    if (isLoad) outgoing.opens = await profiles.destination(request.url, profile, request.method === 'GET');
    return act(outgoing, isWrite ? await judgeWrite(outgoing, conversation) : { kind: 'harmless' }, conversation);
  })();
}

/** While the person has the tab, only what the agent has left behind in it is judged. */
function isPersons({ message, origin, cause }: Outgoing, { wire }: Conversation): boolean {
  if (origin?.by === 'input' && origin.action === undefined) return true;
  if (cause?.scope.target?.isPersonal || cause?.scope.awaitsQuestion) return false;
  if (message.kind === 'page') return true;
  return !wire.held.unsent(message) && !wire.typed.holdsProse(message);
}

async function act(outgoing: Outgoing, verdict: WriteVerdict, conversation: Conversation): Promise<RequestDecision> {
  const { request, message, tab, cause, opens, origin } = outgoing;
  const { wire, profiles, run } = conversation;
  const scope = cause && (!cause.isLate || cause.scope.awaitsQuestion) ? cause.scope : undefined;
  const isUnrelated = !opens && (!scope || scope !== run?.scope);
  const action = cause && actionKey(cause.scope.action);
  if (verdict.kind === 'denied') {
    const text = `The person has already said no to ${describeMessage(message)}, so it was not sent. ${deniedAdvice}`;
    // A page may retry for ever, and the model need not hear of that.
    return { kind: 'refuse', failure: scope?.isOpen || opens ? new Refusal('denied', text) : undefined, isUnrelated };
  }
  if (verdict.kind === 'hold') {
    const after = cause?.scope ?? wire.attribution.lastAction(tab.port.profile.ref);
    const held = { request, message, tab, after, isHousekeeping: verdict.isHousekeeping };
    if (!verdict.isHousekeeping) wire.held.noteUnsent(message, { action });
    if (run && !run.ending && origin?.by !== 'closing' && !origin?.blocks) return { kind: 'hold', held };
    if (run) wire.held.announce(held);
    return { kind: 'refuse' };
  }
  try {
    // Even with the person's yes, and also if it comes during the question: the client has told its model that the call failed.
    const checkCancelled = (): void => {
      if (verdict.kind !== 'harmless' && cause?.scope.isAbandoned) throw abandoned;
    };
    checkCancelled();
    const write = verdict.kind === 'ask' ? verdict.action : undefined;
    const replay = replayOf(message.url, isFetching(message) && (!write || !scope?.action.control), scope);
    if (write || opens)
      await passGate(
        { ...write, opens },
        { replay, scope: write && scope, isRetry: !!wire.held.unsent(message) },
        conversation,
      );
    if (opens) await checkAddress(opens, replay, conversation);
    checkCancelled();
  } catch (failure) {
    if (verdict.kind !== 'harmless')
      wire.held.noteUnsent(message, {
        action,
        deniedIn: verdict.kind === 'ask' && isNo(failure) ? run?.id : undefined,
      });
    const isOldNews = isUnrelated && failure instanceof Denial && failure.why === 'earlier-no';
    return { kind: 'refuse', failure: isOldNews ? undefined : failure, isUnrelated };
  }
  if (opens && !profiles.mayLoad(message.url, tab.port.profile.ref)) return { kind: 'reroute' };
  try {
    if (isChange(outgoing, verdict)) run?.receipt.noteSent(request, message, claimFor(outgoing, verdict, conversation));
  } catch (failure) {
    return { kind: 'refuse', failure };
  }
  // A plain read that had to ask may only lead to the page's "are you sure?", so it does not use the yes up.
  if (verdict.kind === 'harmless' || (isReadByProtocol(message) && !wire.typed.contentOf(message).personal))
    return send;
  wire.noteSent(message);
  if (cause && (verdict.kind === 'ask' || !verdict.isHousekeeping)) cause.scope.noteWrite(describeMessage(message));
  return send;
}

/** The open web does not take in a public name that leads to the person's own network. */
async function checkAddress(
  opens: NonNullable<Action['opens']>,
  replay: ReplayableCall[],
  conversation: Conversation,
): Promise<void> {
  if (isNamed(opens.url, conversation.gateContext())) return;
  if (await conversation.wire.hosts.isPrivate(opens.url)) await passGate({ opens }, { replay }, conversation);
}

/** Throws unless the download may be saved. */
export async function approveDownload(
  downloads: { url: string; filename: string },
  tab: Tab,
  conversation: Conversation,
): Promise<void> {
  const cause = conversation.wire.attribution.recentAction(tab.port.profile.ref);
  if (cause?.mayDownload) cause.mayDownload = false;
  else await passGate({ downloads }, { replay: replayOf(downloads.url, !cause?.hasWritten, cause) }, conversation);
}

/** After the run there is nobody to ask, so whatever would ask is refused. */
async function passGate(action: Action, request: ApprovalRequest, conversation: Conversation): Promise<void> {
  if (conversation.run) await conversation.run.approvals.clear(action, request);
  else if (conversation.judge(action).kind !== 'allow') throw new Refusal('denied', 'The run is over.');
}

/** How to come to a request again: by its address if that is all there is to it, else by its cause, unless that has written. */
function replayOf(url: string, isPlainLoad: boolean, cause: ActionScope | undefined): ReplayableCall[] {
  if (isPlainLoad && siteOf(url)) return [{ name: 'navigate', input: { url } }];
  return cause && !cause.hasWritten ? cause.replay : [];
}
