// What lets a request be put in the page's own words. A page whose request is held may no longer answer, or show what
// it did, so it is asked before the action.
import type { Deadline } from '../browser/deadline.ts';
import type { RequestClues } from '../contract/controls.ts';
import type { ProfileRef } from '../contract/profiles.ts';
import type { Intent } from '../tools/tool.ts';
import type { Conversation } from './conversation.ts';

/** Whether any request from this profile may bring a question, whatever the control is called. */
export const mayAskAboutRequests = ({ wire, profiles }: Conversation, profile: ProfileRef): boolean =>
  wire.typed.hasPersonal || profiles.isPersonal(profile);

/** Asked for along with the control's details, to save a round trip. Nothing, if they are not sure to be needed. */
export async function earlyClues(
  intent: Intent,
  conversation: Conversation,
  deadline: Deadline,
): Promise<RequestClues | undefined> {
  const tab = conversation.browser.current;
  if (intent.kind !== 'activate' || !tab || !mayAskAboutRequests(conversation, tab.port.profile.ref)) return undefined;
  // The call for the details reports what is wrong with the ref.
  return tab.requestClues(intent.ref, deadline).catch(() => undefined);
}
