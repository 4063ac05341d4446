import { create } from 'zustand';
import type { SheetStart, TabState, TabsState } from '../../agent/contract/calls/tabs.ts';
import { personalProfile } from '../../agent/contract/profiles.ts';
import type { Sheet } from '../../agent/contract/sheets.ts';
import { request } from '../ipc/bridge.ts';
import { focusAddress } from './layout.ts';

export const useTabs = create<TabsState>(() => ({ tabs: [], active: '' }));

export const activeTab = ({ tabs, active }: TabsState): TabState | undefined => tabs.find(({ id }) => id === active);

/** Tabs that did not change stay the same objects, and so are not drawn again. */
export function updateTabs(states: TabState[]): void {
  const changed = new Map(states.map((tab) => [tab.id, tab]));
  useTabs.setState(({ tabs }) => ({ tabs: tabs.map((tab) => changed.get(tab.id) ?? tab) }));
}

export const hasPage = (tab?: TabState): tab is TabState => Boolean(tab?.url) && !tab?.error;

/** The name of the active tab’s profile; Personal for a temporary tab. */
export function useActiveProfileName(): string {
  return useTabs((tabs) => {
    const profile = activeTab(tabs)?.profile;
    return profile?.kind === 'named' ? profile.name : personalProfile.name;
  });
}

/** Opens an empty tab in the named profile, or else in Personal, and puts the cursor in the address bar. */
export async function openBlankTab(profile?: string): Promise<void> {
  await request('tabs.open', { profile });
  focusAddress();
}

/** `start` is passed on if the sheet opens in another window, which has stores of its own. */
export const openSheet = (sheet: Sheet, start?: SheetStart): void => void request('tabs.openSheet', { sheet, start });
