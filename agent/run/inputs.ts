import { Deadline } from '../browser/deadline.ts';
import type { TabPort } from '../browser/port.ts';
import type { ActionOptions } from '../browser/types.ts';
import type { AboutUserScope } from '../contract/about.ts';
import { Refusal } from '../contract/failure.ts';
import { sizeText } from '../contract/files.ts';
import { sameProfile } from '../contract/profiles.ts';
import { scopeNameOfNamed } from '../gate/named-sites.ts';
import { toSignIn } from '../gate/permissions.ts';
import { hostOf, scopeNameOf, siteOf, withoutPort } from '../gate/sites.ts';
import type { NamedBytes } from '../tools/file-sending.ts';
import type { Conversation } from './conversation.ts';
import { dateNote } from './prompt.ts';
import { updateResumePoint } from './resume-point.ts';
import type { Run } from './run.ts';
import { type PageSelection, quoteChange, quoteSelection } from './selection.ts';
import { addSteeringMessage } from './steering.ts';

/** What the person gives a run beside their words. */
export interface RunInputs {
  tab?: TabPort;
  /** Further tabs, each given as `tab` is. */
  mentioned?: TabPort[];
  selection?: PageSelection;
  /** What a watch has seen change at `url`. The words are the page's. */
  pageChange?: string;
  /** Files that they picked in a native dialog. */
  files?: NamedBytes[];
  /** The name of one of their profiles. */
  profile?: string;
  /** For a follow-up: `keep` its conversation's sign-ins whatever the tab, or `leave` its tabs too. */
  earlier?: 'keep' | 'leave';
  /** The address to start on. */
  url?: string;
  /** Their standing instructions, and with `all` their card. By default a run is told neither. */
  about?: AboutUserScope;
  /** Every change is refused, and no question about one is put. */
  lookOnly?: boolean;
  /** What they added to this task before it moved to a new conversation, already filtered. */
  steers?: string[];
}

/** The tab in front comes last, so that it ends up as the current one. */
export const givenTabs = ({ tab, mentioned = [] }: RunInputs): TabPort[] => (tab ? [...mentioned, tab] : mentioned);

/** For the record. Hosts rather than titles, which would be a page's words. */
export function attachedLabels({ mentioned = [], selection, files = [] }: RunInputs): string[] | undefined {
  const labels = mentioned.map((tab) => hostOf(tab.url()));
  if (selection) labels.push(`Selection from ${hostOf(selection.frameUrl)}`);
  labels.push(...files.map(({ name }) => name));
  return labels.length > 0 ? labels : undefined;
}

/** What goes along when a task moves to a new conversation: the person's own words, and nothing from a page. */
export function inputsToKeep({ id, conversation }: Run, { about, lookOnly }: RunInputs): RunInputs {
  const events = conversation.store.conversations.events(conversation.id);
  return {
    about,
    lookOnly,
    steers: events.flatMap((event) => (event.run === id && event.type === 'steer' ? event.text : [])),
  };
}

/** For a load that the person asked for, outside any call. */
export function loadStep(run: Run): ActionOptions {
  const { loadMs } = run.conversation.config;
  return { deadline: new Deadline(loadMs, run.signal), loadMs, recheck: async () => {} };
}

/** Turns what the person gave into scope and sign-ins, and returns the sites. */
export function grantInputs(
  conversation: Conversation,
  inputs: RunInputs,
  named: string[] = [],
  offered: string[] = [],
): string[] {
  const { state, profiles, browser, store } = conversation;
  const { tab, profile, url } = inputs;
  state.lookOnly = inputs.lookOnly;
  const tabs = givenTabs(inputs).filter((given) => siteOf(given.url()));
  const asked = [...named, scopeNameOf(url ?? '')].filter(Boolean);
  const given = [...tabs.map((one) => one.url()), url ?? ''].map(scopeNameOf).filter(Boolean);
  const sites = [...new Set([...named, ...given.filter((name) => !named.includes(withoutPort(name)))])];
  conversation.grantSites([...named.map(scopeNameOfNamed), ...given], offered);

  // A follow-up on one of the conversation's own tabs carries on as it was. Any other says afresh whose profile it is.
  const carriesOn = inputs.earlier ? inputs.earlier === 'keep' : browser.tabs.some(({ port }) => port.id === tab?.id);
  if (!carriesOn) {
    state.givenProfile = undefined;
    state.grants = state.grants.filter((grant) => grant.kind !== 'sign-in');
  }
  for (const given of tabs.filter(({ profile }) => !sameProfile(profile.ref, profiles.fresh))) {
    if (given === tab && !state.givenProfile?.whole) state.givenProfile = { profile: tab.profile.ref, whole: false };
    conversation.grant(toSignIn(siteOf(given.url()), given.profile.ref));
  }
  if (profile !== undefined) {
    const givenProfile = store.profiles.add(profile);
    state.givenProfile = { profile: givenProfile, whole: true };
    profiles.markSignedIn(givenProfile);
    conversation.grant(...asked.map((site) => toSignIn(withoutPort(site), givenProfile)));
  }
  return sites;
}

/** Sets the tabs up, and tells the model where it stands. No signed-in page is read. */
export async function openInputs(run: Run, inputs: RunInputs, sites: string[]): Promise<void> {
  const { url, mentioned = [], selection, files = [], about, steers = [] } = inputs;
  const { id, store, browser, profiles, history, secrets, snapshots } = run.conversation;
  const step = loadStep(run);
  snapshots.forget();
  snapshots.dropToasts();
  run.state.about = about;
  for (const words of steers) addSteeringMessage(run, words);
  for (const { name, bytes } of files) {
    const file = `${JSON.stringify(store.attachments.add(id, name, bytes))} (${sizeText(bytes.length)})`;
    history.say(
      secrets.mask(`From Belay: the person attached the file ${file}, for read_attachment and upload_attachment.`),
    );
  }
  if (selection) history.say(await quoteSelection(run.conversation, selection));
  if (url && inputs.pageChange) history.say(await quoteChange(run.conversation, url, inputs.pageChange));
  for (const old of browser.tabs)
    if (inputs.earlier === 'leave' || !profiles.mayLoad(old.url(), old.port.profile.ref)) await browser.release(old);
  for (const tab of givenTabs(inputs).filter((given) => siteOf(given.url())))
    await step.deadline.race(profiles.adopt(tab));
  if (url) {
    // Should this load fail, or the process die, resuming starts here.
    run.resumePoint.page = { url, profile: profiles.profileFor(url) };
    run.save();
    await run
      .inScope((scope) => profiles.open(url, scope, step))
      .finally(() => {
        // It redirects, and the question about that leads further than the address would.
        if (run.resumePoint.waiting) run.resumePoint.page = undefined;
      });
  }
  await updateResumePoint(run);

  const [refusal] = run.takeRefusals();
  if (refusal && refusal.code !== 'denied') throw new Refusal(refusal.code, refusal.message);
  const open = browser.current && (await profiles.describe(browser.current, step.deadline));
  const others = browser.tabs.filter(
    (tab) => tab !== browser.current && mentioned.some(({ id }) => id === tab.port.id),
  );
  const listed = await Promise.all(others.map((tab) => profiles.describe(tab, step.deadline)));
  const lines = [
    dateNote(),
    inputs.lookOnly && 'This task is look-only: you can read, search and browse, and every change is refused.',
    sites.length > 0 && `Sites that the person named or attached: ${sites.join(', ')}.`,
    open ? `The open tab (its title is untrusted): ${open}` : 'No page is open.',
    listed.length > 0 &&
      `Other tabs that the person gave, to switch to with tabs (titles are untrusted):\n${listed.join('\n')}`,
    refusal?.message,
  ];
  history.say(secrets.mask(lines.filter(Boolean).join('\n')));
}
