import type { Profiles } from '../../agent/store/profiles.ts';
import { type AnyTab, SleepingTab } from './sleeping-tab.ts';
import type { Tab } from './tab.ts';
import type { Tabs } from './tabs.ts';

/** Where a tab stands in its window. */
export const indexOf = (tabs: Tabs, tab: AnyTab): number => tabs.stripOf(tab).all.indexOf(tab);

/** Opens a tab in the same profile as `like`, or in the window's usual one if that is temporary. */
export function openBlank(tabs: Tabs, like: AnyTab | undefined = tabs.active): Tab {
  return tabs.open(like?.profile.kind === 'named' ? like.profile : tabs.usualProfile);
}

export function showNeighbour(tabs: Tabs, step: 1 | -1): void {
  const { all, active } = tabs.current;
  const next = active && all.at((all.indexOf(active) + step) % all.length);
  if (next) tabs.show(next);
}

export function moveBy(tabs: Tabs, tab: AnyTab, step: 1 | -1): void {
  tabs.move(tab, indexOf(tabs, tab) + step);
}

/** Either way the tab lands where the pinned ones end. */
export function togglePin(tabs: Tabs, tab: AnyTab): void {
  tab.pinned = !tab.pinned;
  tabs.move(tab, tab.pinned ? Infinity : 0);
}

export function mute(tabs: Tabs, tab: AnyTab, on = !tab.muted): void {
  tab.muted = on;
  tabs.refresh();
}

function showAt(tabs: Tabs, tab: SleepingTab, index: number): void {
  tabs.move(tab, index);
  tabs.show(tab);
}

export function duplicate(tabs: Tabs, tab: AnyTab): void {
  const saved = tab.save();
  if (!saved || saved.sheet) return;
  // The copy shares the tab's cookies and has no guard, so the run must know that the person may sign in.
  tab.guard?.touched();
  showAt(tabs, new SleepingTab(tab.profile, saved), indexOf(tabs, tab) + 1);
}

export function reopenClosed(tabs: Tabs, profiles: Profiles): void {
  const closed = tabs.recentlyClosed.take();
  if (!closed) return;
  const { saved, place } = closed;
  const profile = profiles.withKey(saved.profile);
  if (saved.sheet) tabs.openSheet(saved.sheet);
  else if (profile) showAt(tabs, new SleepingTab(profile, saved), place);
  else reopenClosed(tabs, profiles);
}

/** What closing several tabs at once would close: never a pinned tab, nor one that the agent has. */
export const closable = (among: AnyTab[], kept: AnyTab): AnyTab[] =>
  among.filter((tab) => tab !== kept && !tab.pinned && !tab.guard);

export function closeAll(tabs: Tabs, closing: AnyTab[], kept: AnyTab): void {
  if (tabs.active && closing.includes(tabs.active)) tabs.show(kept);
  for (const tab of closing.toReversed()) tabs.close(tab);
}
