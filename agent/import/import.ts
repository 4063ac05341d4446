import { withoutCredentials } from '../contract/addresses.ts';
import type { ImportProgress, ImportReport, ImportSource, SourceSite } from '../contract/import.ts';
import { profileKey } from '../contract/profiles.ts';
import { type BookmarkNode, type BookmarkTree, linksIn } from '../library/bookmark-tree.ts';
import { pageTitle } from '../library/search.ts';
import type { Bookmarks } from '../store/bookmarks.ts';
import type { ImportedPage } from '../store/history.ts';
import type { Store } from '../store/store.ts';
import { chromiumReader } from './chromium.ts';
import { firefoxReader } from './firefox.ts';
import type { ProfileReader, SourceVisit } from './reader.ts';
import { signInsOf, sitesOf } from './sign-ins.ts';

export interface ImportOrder {
  source: ImportSource;
  /** The name of the profile in Belay, which is made if need be. */
  profile: string;
  /** The hosts whose sign-ins come along. With none, no cookie is read. */
  sites: string[];
}

const readerOf = ({ browser }: ImportSource): ProfileReader => (browser === 'firefox' ? firefoxReader : chromiumReader);

export const listSites = (source: ImportSource): SourceSite[] => sitesOf(readerOf(source).cookies(source));

/** Reads and checks all of the other browser's profile, and only then stores any of it. */
export async function importProfile(
  { source, sites, profile: name }: ImportOrder,
  store: Store,
  onProgress: (progress: ImportProgress) => void,
): Promise<ImportReport> {
  const reader = readerOf(source);
  const tree = await reader.bookmarks(source);
  const pages = pagesOf(reader.visits(source));
  const { cookies, signIns, notes } = await signInsOf(sites, sites.length > 0 ? reader.cookies(source) : [], source);

  store.database.expectBulkWrites();
  const profile = store.profiles.add(name);
  const key = profileKey(profile);
  const total = pages.reduce((sum, { visits }) => sum + visits.length, 0);
  const visits = { found: total, added: store.history.merge(key, pages, (done) => onProgress({ done, total })) };
  const added = store.database.transaction(() => {
    store.signIns.importCookies(key, cookies);
    return store.bookmarks.merge(newBookmarks(tree, store.bookmarks));
  });
  const bookmarks = { found: linksIn([...tree.bar, ...tree.other]).length, added };
  return { source, profile: profile.name, bookmarks, visits, signIns, notes };
}

const longestAddress = 8192;

/** Only web pages, as in Belay's own history. */
function pagesOf(visits: SourceVisit[]): ImportedPage[] {
  const pages: ImportedPage[] = [];
  const dated = visits.filter(({ at }) => at > 0 && at < 8e15);
  for (const [address, ofPage] of Map.groupBy(dated, ({ url }) => String(url))) {
    const parsed = address.length <= longestAddress && /^https?:/i.test(address) ? URL.parse(address) : null;
    if (!parsed) continue;
    const title = pageTitle({ title: String(ofPage[0]?.title ?? ''), url: address });
    pages.push({
      url: parsed.username || parsed.password ? withoutCredentials(address) : parsed.href,
      title,
      visits: ofPage,
    });
  }
  return pages;
}

/** Without what Belay has in any folder, so that a bookmark which the person has moved since does not come twice. */
function newBookmarks({ bar, other }: BookmarkTree, known: Bookmarks): BookmarkTree {
  const sift = (nodes: BookmarkNode[]): BookmarkNode[] =>
    nodes.flatMap((node) => {
      const url = withoutCredentials(node.url);
      if (node.kind === 'link') return known.at(url) ? [] : { ...node, url };
      const children = sift(node.children);
      return linksIn(node.children).length > 0 && linksIn(children).length === 0 ? [] : { ...node, children };
    });
  return { bar: sift(bar), other: sift(other) };
}
