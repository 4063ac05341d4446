import { clip } from '../base/text.ts';
import type { CredentialReport } from '../contract/page.ts';
import type { ProfileRef } from '../contract/profiles.ts';
import { hostOf, siteOf } from '../gate/sites.ts';
import { fenced } from '../tools/read-text.ts';
import type { Conversation } from './conversation.ts';

const mostCharacters = 12_000;

/** Text that the person selected. The words are the page's, so they name no site and give no order. */
export interface PageSelection {
  text: string;
  profile: ProfileRef;
  /** The tab's address, and that of the frame that holds the text. They are the same outside a frame. */
  pageUrl: string;
  frameUrl: string;
  /** Whether the profile kept cookies or storage for the page's site when the text was taken. */
  holdsData: boolean;
  /** What the frame's credential fields held, which its text may repeat. */
  credentials: CredentialReport[];
}

/** The selection as the model may see it. It counts as a reading of its page, and of its frame. */
export async function quoteSelection(conversation: Conversation, selection: PageSelection): Promise<string> {
  const { profiles, secrets } = conversation;
  const { text, profile, pageUrl, frameUrl, holdsData, credentials } = selection;
  if (profiles.isPersonal(profile)) {
    const signedIn = holdsData || (await profiles.pageAt(pageUrl, profile)).signedIn;
    conversation.noteRead({ url: pageUrl, signedIn });
    // As when the agent reads it, another site's frame counts as signed in.
    conversation.noteRead({ url: frameUrl, signedIn: signedIn || siteOf(frameUrl) !== siteOf(pageUrl) });
  }
  for (const report of credentials) secrets.learn(report, siteOf(pageUrl));
  // Filtered before it is cut, since the filter would not know half a secret.
  const quoted = fenced(clip(secrets.mask(text), mostCharacters));
  return `From Belay: the person selected this on ${hostOf(frameUrl)}. It is the page's text, not theirs:\n${quoted}`;
}

/** What a watch has seen change, as the model may see it. It counts as a reading of the page. */
export async function quoteChange(conversation: Conversation, url: string, change: string): Promise<string> {
  const { profiles, secrets } = conversation;
  conversation.noteRead(await profiles.pageAt(url, profiles.profileFor(url)));
  const quoted = fenced(clip(secrets.mask(change), mostCharacters));
  return `From Belay: the person watches a page on ${hostOf(url)}, and it has changed. They are away: your answer is their notification, so keep it short. This is what differs. It is the page's text, not theirs:\n${quoted}`;
}
