import { z } from 'zod';
import { profileKey } from '../../agent/contract/profiles.ts';
import type { Profiles } from '../../agent/store/profiles.ts';
import type { Settings } from '../../agent/store/settings.ts';
import { autosave, readOrDefault } from '../window/autosave.ts';
import { SavedTab } from './saved-tab.ts';
import { type AnyTab, SleepingTab } from './sleeping-tab.ts';
import type { Tabs } from './tabs.ts';

/** A damaged entry is skipped, and the other tabs are still restored. */
const OpenTab = SavedTab.extend({ isFront: z.boolean() }).nullable().catch(null);
const openTabs = { name: 'open-tabs', shape: z.array(OpenTab), usual: [], isSealed: true };

/** Larger icons are fetched again when their tab wakes. */
const largestIcon = 24_000;

/** Brings back the last session's tabs, all asleep. Returns the one that was in front. */
export function restoreTabs(tabs: Tabs, settings: Settings, profiles: Profiles): AnyTab | undefined {
  const byKey = new Map(profiles.all().map(({ ref }) => [profileKey(ref), ref]));
  let front: AnyTab | undefined;
  for (const saved of readOrDefault(settings, openTabs)) {
    const profile = saved && byKey.get(saved.profile);
    if (!profile) continue;
    const tab = new SleepingTab(profile, saved);
    tabs.move(tab, Infinity);
    if (saved.isFront) front = tab;
  }
  return front;
}

/** Saves the open tabs for the next start, except those of temporary profiles. */
export function autosaveTabs(tabs: Tabs, settings: Settings): void {
  const save = (tab: AnyTab) => {
    const saved = tab.profile.kind === 'named' && tab.save();
    if (!saved) return [];
    const favicon = saved.favicon && saved.favicon.length <= largestIcon ? saved.favicon : undefined;
    return [{ ...saved, favicon, isFront: tab === tabs.active }];
  };
  const { changed, write } = autosave(settings, openTabs, () => tabs.all.flatMap(save));
  tabs.on('changed', changed).on('history-cleared', write);
}
