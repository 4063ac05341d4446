import { quote } from '../../agent/base/text.ts';
import { sameProfile } from '../../agent/contract/profiles.ts';
import type { Profiles } from '../../agent/store/profiles.ts';
import { isWeb } from '../base/addresses.ts';
import type { Tabs } from '../tabs/tabs.ts';

/** Opens an address from the bookmarks or the history. An imported one can be anything, a script included. */
export function openSavedAddress(
  tabs: Tabs,
  profiles: Profiles,
  url: string,
  options: { profile?: string; newTab?: boolean } = {},
): void {
  if (!isWeb(url)) throw new Error('Belay keeps this bookmark, but opens only web addresses.');
  const { active } = tabs;
  const current = active?.profile.kind === 'named' ? active.profile : tabs.usualProfile;
  const profile = options.profile ? profiles.find(options.profile) : current;
  if (!profile) throw new Error(`There is no profile named ${quote(options.profile ?? '')}.`);
  if (options.newTab || !active || active.sheet || active.guard || !sameProfile(active.profile, profile))
    return void tabs.open(profile, url, { isChosen: true });
  active.go(url, { isChosen: true });
  tabs.views.focusPage();
}
