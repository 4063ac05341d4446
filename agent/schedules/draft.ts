// A scheduled task before it is saved: from a finished run, or from the words of a command.
import { newId } from '../base/id.ts';
import { quote } from '../base/text.ts';
import { UsageError } from '../base/usage-error.ts';
import { ownChrome, profileKey } from '../contract/profiles.ts';
import { Schedule } from '../contract/routines.ts';
import { type TaskOptions, usualCostLimit } from '../contract/schedules.ts';
import { namedSites, scopeNameOfNamed } from '../gate/named-sites.ts';
import { scopeNameOf } from '../gate/sites.ts';
import { hideDetails } from '../run/about-user.ts';
import { Secrets } from '../secrets/secrets.ts';
import type { ConversationState } from '../store/run-state.ts';
import type { ScheduledTask } from '../store/scheduled-tasks.ts';
import type { Store } from '../store/store.ts';
import { distinct, grantsFor, idOf, isReading, lastsOneRun, mayOpen } from './scope.ts';

const blank = (): ScheduledTask => ({
  id: newId(),
  name: '',
  task: '',
  schedule: Schedule.parse({ rhythm: 'daily', time: '09:00' }),
  costLimit: usualCostLimit,
  lookOnly: false,
  grants: [],
  secrets: [],
});

/** A task that has no words yet. The profile is made on first use, as that of `belay run` is. */
export function emptyDraft(store: Store, { url, profile: name }: { url?: string; profile?: string }): ScheduledTask {
  const key = name === undefined ? undefined : profileKey(store.profiles.add(name));
  const profile = key === undefined ? undefined : { key, whole: true, signedIn: true };
  return { ...blank(), url, profile, about: 'all', grants: grantsFor(url ? [scopeNameOf(url)] : [], { profile }) };
}

function profileOf({ givenProfile, grants, signedIn }: ConversationState): ScheduledTask['profile'] {
  const given = givenProfile?.profile.kind === 'named' ? [profileKey(givenProfile.profile)] : [];
  const [key, other] = new Set([...given, ...grants.flatMap((one) => (one.kind === 'sign-in' ? one.profile : []))]);
  if (other !== undefined)
    throw new UsageError('This task used two of your profiles, and a scheduled task has one. Schedule one for each.');
  return key === undefined ? undefined : { key, whole: !!givenProfile?.whole, signedIn: signedIn.includes(key) };
}

/** All that the person wrote in a conversation up to this run, with what they gave it. Throws if it cannot be scheduled. */
export function draftFromRun(store: Store, run: string): ScheduledTask {
  const saved = store.runs.load(run);
  const conversation = saved && store.conversations.load(saved.conversation);
  if (!saved || !conversation) throw new UsageError(`There is no run ${quote(run)}. \`belay runs\` lists them.`);
  if (saved.state.model === undefined)
    throw new UsageError(`Run ${run} was an MCP client's, so it has no task that Belay could schedule.`);
  const all = store.conversations.events(conversation.id);
  const events = all.slice(0, all.findLastIndex((event) => event.run === run) + 1);
  const starts = events.filter((event) => event.type === 'start');
  if (starts.some(({ routine }) => routine !== undefined))
    throw new UsageError('This conversation began as a routine. Give that a schedule, on the Routines page.');
  if (starts.some(({ profile }) => profileKey(profile) === ownChrome.key))
    throw new UsageError('This task was in your own Chrome, and schedules work only in Belay. Run it with a profile.');

  const words = events.flatMap((event) =>
    event.type === 'start' ? event.task : event.type === 'steer' ? event.text : [],
  );
  // Only the first run begins where the person put it. A later one begins where the model has left off.
  const [first] = store.routines.stepsOf(starts[0]?.run ?? run) ?? [];
  // A run's other grants include the sites that it opened unasked, while that question was turned off.
  const ofRuns = starts.flatMap((start) => store.runs.load(start.run)?.state.grants.filter(lastsOneRun) ?? []);
  return {
    ...blank(),
    task: words.join('\n\n'),
    lookOnly: !!starts.at(-1)?.lookOnly,
    url: first?.implied === undefined ? undefined : first.urls[0],
    profile: profileOf(conversation.state),
    grants: distinct([...conversation.state.grants, ...ofRuns].filter(isReading)),
    secrets: conversation.secrets,
    about: saved.state.about,
  };
}

/** The task as the person wants it. A site that new words name joins its scope. */
export function withChoices(store: Store, base: ScheduledTask, choices: Partial<TaskOptions>): ScheduledTask {
  const { dropped = [], ...options } = choices;
  const secrets = new Secrets(base.secrets, store.vault);
  hideDetails(store, base.about, secrets);
  const task = secrets.conceal(options.task ?? base.task);
  const familiar = store.history.familiarSites();
  // The earlier words may name a site whose chip the person had removed, or which they have unticked.
  const known = new Set(namedSites(base.task, familiar));
  const added = namedSites(task, familiar).filter((site) => !known.has(site));
  const unticked = new Set(dropped);
  const offered = distinct([...base.grants, ...grantsFor(added.map(scopeNameOfNamed), base)]);
  const grants = offered.filter((grant) => !unticked.has(idOf(grant)));
  // To start on an address is to open its site.
  const url = base.url && mayOpen(grants, scopeNameOf(base.url)) ? base.url : undefined;
  const written = JSON.stringify([task, grants, secrets.mask(url ?? '')]);
  const used = new Set(secrets.handlesIn(written).map(({ handle }) => handle));
  return { ...base, ...options, task, url, grants, secrets: secrets.save().filter(({ handle }) => used.has(handle)) };
}
