import type { PageStorage } from '../contract/page-actions.ts';
import { restoreDatabase } from '../page/restore-database.ts';
import type { Devtools } from './port.ts';

// This runs before the page's own scripts. Storage that holds anything is newer than what was saved.
const refill = ({ origin, local, session, databases = [] }: PageStorage): string => `
  if (location.origin === ${JSON.stringify(origin)}) {
    for (const [area, saved] of [[localStorage, ${JSON.stringify(local)}], [sessionStorage, ${JSON.stringify(session)}]])
      if (area.length === 0) for (const [key, value] of saved) area.setItem(key, value);
    for (const saved of ${JSON.stringify(databases)}) (${restoreDatabase})(...saved);
  }`;

/** Puts an origin's storage back when the tab next loads it. Only then, so that signing out there still works. */
export async function restoreStorage(devtools: Devtools, storage: PageStorage): Promise<void> {
  const { identifier } = await devtools.send('Page.addScriptToEvaluateOnNewDocument', { source: refill(storage) });
  const stop = devtools.on('Page.frameNavigated', ({ frame }) => {
    if (frame.parentId || frame.securityOrigin !== storage.origin) return;
    stop();
    devtools.send('Page.removeScriptToEvaluateOnNewDocument', { identifier }).catch(() => {});
  });
}
