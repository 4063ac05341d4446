import { quote } from '../../agent/base/text.ts';
import type { profileCalls } from '../../agent/contract/calls/profiles.ts';
import {
  type NamedProfile,
  type Profile,
  personalProfile,
  profileKey,
  sameProfile,
} from '../../agent/contract/profiles.ts';
import type { Profiles } from '../../agent/store/profiles.ts';
import type { Agent } from '../agent/agent.ts';
import { requireUnusedProfile, stopFailedRuns } from '../agent/profile-use.ts';
import type { ProfileData } from '../profiles/data.ts';
import type { Tab } from '../tabs/tab.ts';
import type { Tabs } from '../tabs/tabs.ts';
import { askToConfirm } from '../window/dialogs.ts';
import type { HandlersFor, Ipc } from '../window/ipc.ts';
import { windows } from '../window/windows.ts';

const eraseWarning =
  'Its tabs close, and its cookies, sign-ins, site data, history and site permissions are erased, also those from command-line tasks. Bookmarks, downloaded files and conversations stay. This cannot be undone.';

function watchWarning({ host }: Agent, profile: NamedProfile, verb: 'Clear' | 'Delete'): string[] {
  const own = host.store.watches.list().filter(({ watch }) => watch.profile === profileKey(profile));
  const names = own.slice(0, 5).map(({ watch }) => quote(watch.name));
  const fate = verb === 'Delete' ? 'are deleted' : 'forget what they have seen';
  return own.length > 0
    ? [`Its watches ${fate}: ${names.join(', ')}${own.length > names.length ? ' and more' : ''}.`]
    : [];
}

export function profileHandlers(
  profiles: Profiles,
  data: ProfileData,
  tabs: Tabs,
  agent: Agent,
  ipc: Ipc,
): HandlersFor<typeof profileCalls> {
  function find(name: string): NamedProfile {
    const profile = profiles.find(name);
    if (!profile) throw new Error(`There is no profile named ${quote(name)}.`);
    return profile;
  }

  async function wipe(profile: NamedProfile, verb: 'Clear' | 'Delete'): Promise<boolean> {
    requireUnusedProfile(agent.host, profile);
    const passwordWarning = `Its saved passwords ${verb === 'Delete' ? 'are deleted too' : 'stay'}.`;
    const agreed = await askToConfirm({
      type: 'warning',
      title: `Belay: ${verb.toLowerCase()} a profile`,
      message: `${verb} the profile ${quote(profile.name)}?`,
      detail: [eraseWarning, passwordWarning, ...watchWarning(agent, profile, verb)].join(' '),
      buttons: ['&Keep it', `&${verb}`],
    });
    if (!agreed) return false;
    // A task may have begun while the dialog was open.
    requireUnusedProfile(agent.host, profile);
    stopFailedRuns(agent.host, profile);
    const sheet = tabs.active?.sheet;
    await data.erase(profile);
    if (verb === 'Delete') profiles.delete(profile);
    if (sheet) tabs.openSheet(sheet);
    announce();
    return true;
  }

  let announced = '';
  /** Sends the list to the UI only if it has changed, since each push redraws every tab. */
  function announce(): Profile[] {
    const all = profiles.all();
    if (JSON.stringify(all) !== announced) ipc.push({ type: 'profiles', profiles: all });
    announced = JSON.stringify(all);
    return all;
  }

  // A profile is also made by its first use: in a tab, a task or a command. That use reports any store error.
  const catchUp = (tab?: Tab): void => {
    try {
      // The profile may have been renamed since the run that opened this tab began.
      if (tab) tab.profile = profiles.current(tab.profile);
      announce();
    } catch {}
  };
  tabs.on('added', catchUp);
  windows.on('focus', () => catchUp());
  agent.on('event', ({ type }) => (type === 'start' || type === 'resumed') && catchUp());

  return {
    'profiles.list': () => profiles.names(),
    'profiles.all': announce,
    'profiles.create': ({ name }) => {
      profiles.create(name);
      announce();
    },
    'profiles.rename': ({ profile, name }) => {
      profiles.rename(find(profile), name);
      for (const tab of tabs.all) tab.profile = profiles.current(tab.profile);
      tabs.refresh();
      announce();
    },
    'profiles.colour': ({ profile, colour }) => {
      profiles.setColour(find(profile), colour);
      announce();
    },
    'profiles.sites': ({ profile }) => data.cookieSites(find(profile)),
    'profiles.removeSite': ({ profile, site }) => {
      requireUnusedProfile(agent.host, find(profile));
      return data.removeSite(find(profile), site);
    },
    'profiles.clear': ({ profile }) => wipe(find(profile), 'Clear'),
    'profiles.delete': ({ profile }) => {
      if (sameProfile(find(profile), personalProfile)) throw new Error('Personal cannot be deleted. Clear it instead.');
      return wipe(find(profile), 'Delete');
    },
  };
}
