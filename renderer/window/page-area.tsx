import type { ComponentType } from 'react';
import type { TabState } from '../../agent/contract/calls/tabs.ts';
import type { Sheet } from '../../agent/contract/sheets.ts';
import { request } from '../ipc/bridge.ts';
import { NewTabPage } from '../library/new-tab-page.tsx';
import { ErrorPage } from '../page/error-page.tsx';
import { activeTab, useTabs } from '../state/tabs.ts';
import { lazyComponent } from '../ui/lazy-component.tsx';

const sheetPages: Record<Sheet, ComponentType> = {
  settings: lazyComponent(async () => (await import('../settings/settings-sheet.tsx')).SettingsSheet),
  history: lazyComponent(async () => (await import('../library/history-sheet.tsx')).HistorySheet),
  bookmarks: lazyComponent(async () => (await import('../library/bookmarks-sheet.tsx')).BookmarksSheet),
  downloads: lazyComponent(async () => (await import('../downloads/downloads-sheet.tsx')).DownloadsSheet),
  profiles: lazyComponent(async () => (await import('../profiles/profiles-sheet.tsx')).ProfilesSheet),
  watches: lazyComponent(async () => (await import('../watches/watches-sheet.tsx')).WatchesSheet),
  routines: lazyComponent(async () => (await import('../routines/routines-sheet.tsx')).RoutinesSheet),
  schedules: lazyComponent(async () => (await import('../schedules/schedules-sheet.tsx')).SchedulesSheet),
};

/** Reports this element's bounds to the main process, which lays the web pages' native views over it. */
function reportBounds(area: HTMLDivElement): () => void {
  const observer = new ResizeObserver(() => {
    const { x, y, width, height } = area.getBoundingClientRect();
    void request('tabs.place', { x, y, width, height });
  });
  observer.observe(area);
  return () => observer.disconnect();
}

/** What the window draws for a tab that has no page to show. */
function builtInPage(tab?: TabState) {
  if (tab?.error) return <ErrorPage tab={tab} />;
  if (tab?.url) return undefined;
  const Page = tab?.sheet ? sheetPages[tab.sheet] : NewTabPage;
  return <Page />;
}

export function PageArea() {
  return (
    <div className="page-area" ref={reportBounds}>
      {builtInPage(useTabs(activeTab))}
    </div>
  );
}
