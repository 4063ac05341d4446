import { quote } from '../../agent/base/text.ts';
import { withoutCredentials } from '../../agent/contract/addresses.ts';
import { roots } from '../../agent/contract/bookmarks.ts';
import type { LibraryPush, libraryCalls } from '../../agent/contract/calls/library.ts';
import { profileKey } from '../../agent/contract/profiles.ts';
import { isPrivateAddress, siteOf } from '../../agent/gate/sites.ts';
import { parseAddress } from '../../agent/gate/typed-address.ts';
import { bookmarkNode } from '../../agent/library/bookmark-tree.ts';
import { readableHost } from '../../agent/library/lookalike-hosts.ts';
import { pageTitle } from '../../agent/library/search.ts';
import type { Store } from '../../agent/store/store.ts';
import { isWeb } from '../base/addresses.ts';
import { exportBookmarks, importBookmarks } from '../library/bookmark-files.ts';
import { openSavedAddress } from '../library/open-address.ts';
import { suggest } from '../library/suggestions.ts';
import { bookmarksMenu } from '../menus/bookmarks-menu.ts';
import { popUp } from '../menus/items.ts';
import type { Tabs } from '../tabs/tabs.ts';
import type { HandlersFor, Ipc } from '../window/ipc.ts';

const pageSize = 100;
const now = (): number => Math.floor(Date.now() / 1000);

function webAddress(typed: string): string {
  const url = parseAddress(typed);
  if (!url) throw new Error(`${quote(typed)} is not a web address.`);
  return withoutCredentials(url);
}

export function libraryHandlers(
  tabs: Tabs,
  store: Pick<Store, 'history' | 'bookmarks' | 'profiles'>,
  searchEngine: () => string,
  ipc: Ipc,
): HandlersFor<typeof libraryCalls> {
  const { history, bookmarks, profiles } = store;
  let undo: (() => void) | undefined;
  const open = (url: string): void => openSavedAddress(tabs, profiles, url);
  /** A name that no profile has any more matches nothing. */
  const keyOf = (name: string): string => {
    const profile = profiles.find(name);
    return profile ? profileKey(profile) : '';
  };
  const afterChange = <Value>(value: Value, changed: LibraryPush['changed'] = 'bookmarks'): Value => {
    ipc.push({ type: 'library', changed });
    return value;
  };

  return {
    'address.suggest': (typed) => {
      // A new tab's process starts while the person types.
      if (typed.text) void tabs.active?.navigation.loadEmptyPage();
      return suggest(typed, tabs, store, searchEngine());
    },
    'address.facts': ({ url }) => {
      const { origin = '', hostname = '', protocol } = URL.parse(url) ?? {};
      return {
        origin,
        ...readableHost(hostname, history.familiarSites()),
        insecure: protocol === 'http:' && !isPrivateAddress(url),
        bookmark: url ? bookmarks.at(withoutCredentials(url)) : undefined,
      };
    },
    'library.open': ({ url, ...options }) => openSavedAddress(tabs, profiles, url, options),
    'history.list': ({ profile, query, before }) => {
      const visits = history.list(keyOf(profile), query, pageSize + 1, before);
      return { visits: visits.slice(0, pageSize), more: visits.length > pageSize };
    },
    'history.top': ({ profile }) => history.top(keyOf(profile), 8),
    'history.removeVisit': ({ id }) => afterChange(history.removeVisit(id), 'history'),
    'history.removePage': ({ profile, url }) => afterChange(history.removePage(keyOf(profile), url), 'history'),
    // These two end by compacting the database file. Open tabs are stored there too, so they are cleared first.
    'history.removeSite': ({ profile, site }) => {
      tabs.forgetPages(keyOf(profile), (url) => url !== '' && siteOf(url) === site);
      afterChange(history.removeSite(keyOf(profile), site), 'history');
    },
    'history.clear': ({ profile, since }) => {
      tabs.forgetPages(keyOf(profile), () => true);
      afterChange(history.clear(keyOf(profile), since), 'history');
    },

    'bookmarks.list': ({ folder, query }) => (query?.trim() ? bookmarks.find(query, 500) : bookmarks.list(folder)),
    'bookmarks.folders': () => bookmarks.folders(),
    'bookmarks.star': ({ tab }) => {
      const page = tabs.get(tab)?.state();
      if (!page || !isWeb(page.url)) throw new Error('Only a web page can be bookmarked.');
      const url = withoutCredentials(page.url);
      const title = page.error ? '' : pageTitle(page);
      const link = bookmarkNode('link', { url, title, icon: page.favicon ?? null, added: now() });
      return bookmarks.at(url) ?? afterChange(bookmarks.get(bookmarks.add(roots.bar, link)));
    },
    'bookmarks.add': ({ parent, title, url }) => {
      const added = url === undefined ? bookmarkNode('folder') : bookmarkNode('link', { url: webAddress(url) });
      afterChange(bookmarks.add(parent, { ...added, title, added: now() }));
    },
    'bookmarks.edit': ({ id, parent, title, url }) => {
      const before = bookmarks.get(id);
      const isSame = before.kind !== 'link' || url === undefined || url === before.url;
      afterChange(bookmarks.edit(id, { parent, title, url: isSame ? undefined : webAddress(url) }));
    },
    'bookmarks.reorder': ({ id, index }) => afterChange(bookmarks.reorder(id, index)),
    'bookmarks.remove': ({ id }) => {
      undo = afterChange(bookmarks.remove(id));
    },
    'bookmarks.undo': () => {
      afterChange(undo?.());
      undo = undefined;
    },
    'bookmarks.menu': ({ id, ...spot }) => popUp(bookmarksMenu(bookmarks, id, open), spot),
    'bookmarks.import': () => importBookmarks(bookmarks).then(afterChange),
    'bookmarks.export': () => exportBookmarks(bookmarks),
  };
}
