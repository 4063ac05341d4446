import { Deadline } from '../browser/deadline.ts';
import type { TabPort } from '../browser/port.ts';
import type { Step } from '../browser/types.ts';
import { Refusal } from '../contract/failure.ts';
import { type ProfileRef, profileKey, sameProfile } from '../contract/profiles.ts';
import type { Grant } from '../gate/action.ts';
import { siteOf } from '../gate/sites.ts';
import type { Conversation } from './conversation.ts';
import type { Run } from './run.ts';

/** What the person gives a run beside their words. */
export interface Gifts {
  tab?: TabPort;
  /** The name of one of their profiles. */
  profile?: string;
  /** The address to start on. */
  url?: string;
}

/** For a load that the person asked for, outside any call. */
export function loadStep(run: Run): Step {
  const { loadMs } = run.conversation.config;
  return { deadline: new Deadline(loadMs, run.signal), loadMs, recheck: async () => {} };
}

/**
 * Turns what the person gave into scope and sign-ins, and returns the sites. Nothing else widens either without a
 * question. `offered` are the contact details that may be typed on those sites.
 */
export function admit(
  conversation: Conversation,
  { tab, profile, url }: Gifts,
  named: string[] = [],
  offered: string[] = [],
): string[] {
  const { state, places, secrets, browser, store } = conversation;
  const tabSite = siteOf(tab?.url() ?? '');
  const sites = [...new Set([...named, tabSite, siteOf(url ?? '')])].filter(Boolean);
  const signIn = (site: string, to: ProfileRef): Grant => `sign in to ${site} as ${profileKey(to)}`;
  conversation.grant(...sites.map((site): Grant => `open ${site}`));
  for (const handle of offered.flatMap((value) => secrets.handleOf(value) ?? []))
    conversation.grant(...sites.map((site): Grant => `offer ${handle} on ${site}`));

  // A follow-up on one of the conversation's own tabs carries on as it was. Any other says afresh whose profile it is.
  if (!browser.tabs.some(({ port }) => port.id === tab?.id)) {
    state.theirs = undefined;
    state.grants = state.grants.filter((grant) => !grant.startsWith('sign in to '));
  }
  if (tab && tabSite && !sameProfile(tab.profile.ref, places.fresh)) {
    if (!state.theirs?.whole) state.theirs = { profile: tab.profile.ref, whole: false };
    conversation.grant(signIn(tabSite, tab.profile.ref));
  }
  if (profile !== undefined) {
    const theirs: ProfileRef = { kind: 'named', name: profile };
    state.theirs = { profile: theirs, whole: true };
    store.preferences.addProfile(profile);
    places.signIn(theirs);
    conversation.grant(...sites.map((site) => signIn(site, theirs)));
  }
  return sites;
}

/** Sets the tabs up, and tells the model where it stands. No signed-in page is read. */
export async function begin(run: Run, { tab, url }: Gifts, sites: string[]): Promise<void> {
  const { browser, places, history, secrets, viewer } = run.conversation;
  const step = loadStep(run);
  viewer.forget();
  for (const old of browser.tabs.filter((old) => !places.mayLoad(old.url(), old.port.profile.ref)))
    await browser.release(old);
  if (tab && siteOf(tab.url())) await step.deadline.race(places.adopt(tab));
  if (url) {
    // Should this load fail, or the process die, resuming starts here.
    run.bookmark.page = { url, profile: places.profileFor(url) };
    run.save();
    await places.open(url, step).finally(() => {
      // It redirects, and the question about that leads further than the address would.
      if (run.bookmark.waiting) run.bookmark.page = undefined;
    });
  }
  await run.trail.mark();

  const [incident] = run.takeIncidents();
  if (incident && incident.code !== 'denied') throw new Refusal(incident.code, incident.message);
  const open = browser.current && (await places.describe(browser.current, step.deadline));
  const lines = [
    `From Belay: today is ${new Date().toDateString()}.`,
    sites.length > 0 && `Sites that the person named or attached: ${sites.join(', ')}.`,
    open ? `The open tab (its title is untrusted): ${open}` : 'No page is open.',
    incident?.message,
  ];
  history.say(secrets.mask(lines.filter(Boolean).join('\n')));
}
