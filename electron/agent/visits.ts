import type { Preferences } from '../../agent/store/preferences.ts';
import type { Tab } from '../tabs/tab.ts';
import type { Tabs } from '../tabs/tabs.ts';

/** Counts the sites that the person opens themselves, so that they can name them in plain words. */
export function countVisits(tabs: Tabs, preferences: Preferences): void {
  const counted = new WeakMap<Tab, string>();
  tabs.on('changed', () => {
    const tab = tabs.active;
    if (!tab) return;
    const { site, loading, error, guarded, profile } = tab.state();
    if (!site || loading || counted.get(tab) === site) return;
    counted.set(tab, site);
    if (error || guarded || profile.kind === 'fresh') return;
    try {
      preferences.countVisit(site);
    } catch {
      // Browsing goes on when the store cannot be written; the next task reports why.
    }
  });
}
