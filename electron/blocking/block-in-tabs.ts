import type { AdBlocker } from '../../agent/blocking/ad-blocker.ts';
import type { ElectronEngine } from '../engine/engine.ts';
import type { PageStates } from '../page/states.ts';
import type { Tab } from '../tabs/tab.ts';
import type { Tabs } from '../tabs/tabs.ts';
import { BlockedCount } from './blocked-count.ts';

/** Every window's tabs, by their contents' id. Windows share a profile's session, and so its one listener. */
const watched = new Map<number | undefined, { tab: Tab; count: BlockedCount }>();

/** Blocks adverts and trackers in a window's tabs, the person's and the agent's, and counts them for each page. */
export function blockInTabs(tabs: Tabs, states: PageStates, engine: ElectronEngine, blocker: AdBlocker): void {
  tabs.on('added', (tab) => {
    const { id } = tab.contents;
    const count = new BlockedCount((blocked) => states.set(tab, { blocked: blocked || undefined }));
    watched.set(id, { tab, count });
    tab.once('closed', () => watched.delete(id));
    tab.contents.on('did-navigate', () => count.startPage());
    engine.requestsOf(tab.profile).dropWhere((request, contentsId) => {
      // A service worker's request has no tab, and nor has one from a page that has closed.
      const from = watched.get(contentsId);
      const isBlocked = blocker.blocks(request, from && !from.tab.closed ? from.tab.contents.getURL() : '');
      if (request.kind === 'page') from?.count.expectPage(request.url);
      if (isBlocked) from?.count.add(request.referrer);
      return isBlocked;
    });
  });
}
