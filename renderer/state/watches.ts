import { create } from 'zustand';
import type { ProfileRef } from '../../agent/contract/profiles.ts';
import { activeTab, hasPage, openSheet, useTabs } from './tabs.ts';

/** What the form for a new watch starts with. A temporary profile means signed out. */
export interface WatchDraft {
  url?: string;
  profile?: ProfileRef;
  task?: string;
  name?: string;
}

/** `shown` names the watch whose notification was clicked last. */
export const useWatchSheet = create<{ draft?: WatchDraft; offered?: WatchDraft; shown?: { name: string } }>(() => ({}));

export function openNewWatch(draft: WatchDraft): void {
  useWatchSheet.setState({ draft });
  openSheet('watches', { newWatch: draft });
}

/** The page in front, with its tab's sign-in. */
function draftOfPage(): WatchDraft {
  const tab = activeTab(useTabs.getState());
  return hasPage(tab) ? { url: tab.url, profile: tab.profile, name: tab.title } : {};
}

export const watchThisPage = (): void => openNewWatch(draftOfPage());

/** Opens the list. "New watch" there then offers the page that was in front. */
export function showWatches(): void {
  useWatchSheet.setState({ offered: draftOfPage() });
  openSheet('watches');
}
