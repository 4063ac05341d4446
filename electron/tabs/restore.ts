import { z } from 'zod';
import { profileKey } from '../../agent/contract/profiles.ts';
import type { Profiles } from '../../agent/store/profiles.ts';
import type { Settings } from '../../agent/store/settings.ts';
import { autosave, readOrDefault } from '../window/autosave.ts';
import { lastPlaces, placeOf, savedPlaces } from '../window/bounds.ts';
import { windows } from '../window/windows.ts';
import { SavedTab } from './saved-tab.ts';
import { type AnyTab, SleepingTab } from './sleeping-tab.ts';
import type { TabStrip } from './strip.ts';
import { Tab } from './tab.ts';
import type { Tabs } from './tabs.ts';

/** A damaged entry is skipped, and the other tabs are still restored. `window` counts from the first, which has none. */
const OpenTab = SavedTab.extend({ isFront: z.boolean(), window: z.int().optional() }).nullable().catch(null);
const openTabs = { name: 'open-tabs', shape: z.array(OpenTab), usual: [], isSealed: true };

/** Larger icons are fetched again when their tab wakes. */
const largestIcon = 24_000;

/** Brings back the last session's windows and tabs. Returns the first window's front tab, which is left asleep like those behind. */
export function restoreTabs(tabs: Tabs, settings: Settings, profiles: Profiles): AnyTab | undefined {
  const byKey = new Map(profiles.all().map(({ ref }) => [profileKey(ref), ref]));
  const kept = readOrDefault(settings, openTabs).flatMap((saved) => {
    const profile = saved && byKey.get(saved.profile);
    return profile ? { ...saved, tab: new SleepingTab(profile, saved) } : [];
  });
  const first = tabs.current;
  let front: AnyTab | undefined;
  for (const [index, inWindow] of Map.groupBy(kept, ({ window = 0 }) => window)) {
    const place = lastPlaces(settings)[index];
    const strip = first.order.length === 0 ? first : tabs.openWindow({ bounds: place?.bounds });
    if (place?.maximized) strip.views.window.maximize();
    for (const { tab } of inWindow) tabs.move(tab, Infinity, strip);
    const shown = inWindow.find(({ isFront }) => isFront)?.tab;
    if (strip === first) front = shown;
    else for (const tab of shown ? [shown] : strip.all.slice(-1)) tabs.activate(tab);
  }
  tabs.raise(first);
  return front;
}

/** Saves the windows and their tabs for the next start, except private windows and the tabs of temporary profiles. */
export function autosaveTabs(tabs: Tabs, settings: Settings): void {
  const isAgents = (tab: AnyTab): boolean => tab instanceof Tab && tab.wasOpenedByAgent;
  function ordinary(): TabStrip[] {
    const found = tabs.strips.filter(({ privateProfile }) => !privateProfile);
    // Beside private windows a watch has to open one of its own, which must not take the place of the one on record.
    return found.length < tabs.strips.length && found.every(({ all }) => all.every(isAgents)) ? [] : found;
  }
  const save = ({ all, active }: TabStrip, window: number) =>
    all.flatMap((tab) => {
      const saved = tab.profile.kind === 'named' && tab.save();
      if (!saved) return [];
      const favicon = saved.favicon && saved.favicon.length <= largestIcon ? saved.favicon : undefined;
      return [{ ...saved, favicon, isFront: tab === active, window: window || undefined }];
    });
  // While only private windows are open, the last ordinary one stays on record.
  const { changed, write } = autosave(settings, openTabs, () =>
    ordinary().length > 0 ? ordinary().flatMap(save) : undefined,
  );
  const places = autosave(settings, savedPlaces, () => {
    const [place, ...others] = ordinary().map(({ views }) => placeOf(views.window));
    return place && { ...place, others };
  });
  tabs.on('changed', changed).on('history-cleared', write);
  windows.on('switched', places.changed).onEach((window) => {
    places.changed();
    window
      .on('resize', places.changed)
      .on('move', places.changed)
      .on('maximize', places.changed)
      .on('unmaximize', places.changed);
  });
}
