// Adding, finding and showing watches.
import { newId } from '../base/id.ts';
import { quote } from '../base/text.ts';
import { UsageError } from '../base/usage-error.ts';
import { withoutCredentials } from '../contract/addresses.ts';
import { profileKey } from '../contract/profiles.ts';
import type { Schedule } from '../contract/routines.ts';
import { commandOf } from '../contract/slash.ts';
import { WatchOptions, type WatchView } from '../contract/watches.ts';
import { parseAddress } from '../gate/typed-address.ts';
import { nextTime } from '../routines/schedule.ts';
import { Secrets } from '../secrets/secrets.ts';
import type { Store } from '../store/store.ts';
import type { SavedWatch, Watch } from '../store/watches.ts';

const mostWatches = 500;

const named = (all: SavedWatch[], name: string): SavedWatch | undefined =>
  all.find(({ watch }) => commandOf(watch.name) === commandOf(name));

export function findWatch({ watches }: Store, name: string): SavedWatch {
  const saved = named(watches.list(), name);
  if (!saved) throw new UsageError(`There is no watch ${quote(name)}. \`belay watch list\` lists them.`);
  return saved;
}

export function addWatch(store: Store, options: WatchOptions): SavedWatch {
  const { data, error } = WatchOptions.safeParse(options);
  if (!data)
    throw new UsageError(`Belay cannot use that ${error.issues[0]?.path.join()}. ${error.issues[0]?.message}.`);
  const { name, schedule, task } = data;
  const url = parseAddress(data.url);
  if (!url) throw new UsageError('Give an http or https address, such as example.com/page.');
  return store.database.transaction(() => {
    const all = store.watches.list();
    if (named(all, name))
      throw new UsageError(`There is a watch named ${quote(name)} already. Choose another name, or delete that one.`);
    if (all.length >= mostWatches)
      throw new UsageError(`Belay keeps ${mostWatches} watches at most. Delete one first.`);
    const profile = data.profile && profileKey(store.profiles.add(data.profile));
    return setSchedule(store, { id: newId(), name, url, profile, task: task || undefined }, schedule);
  });
}

export function setSchedule(store: Store, watch: Watch, schedule: Schedule | undefined): SavedWatch {
  store.watches.save({ ...watch, schedule }, nextTime(schedule, Date.now()));
  return findWatch(store, watch.name);
}

export function viewOf(store: Store, { watch, status, dueAt }: SavedWatch): WatchView {
  const { name, url, profile, schedule, task } = watch;
  const { checkedAt, problem, change } = status;
  const secrets = new Secrets([], store.vault);
  const hasChanged = change && (change.at === checkedAt || change.unasked);
  return {
    name,
    task: task && secrets.conceal(task),
    url: secrets.mask(withoutCredentials(url)),
    profile: profile && store.profiles.withKey(profile)?.name,
    schedule,
    state: problem?.kind ?? (hasChanged ? 'changed' : checkedAt ? 'unchanged' : 'new'),
    dueAt,
    ...status,
  };
}
