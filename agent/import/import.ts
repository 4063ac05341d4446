import { withoutCredentials } from '../contract/addresses.ts';
import type { ImportProgress, ImportReport, ImportSource, SourceSite } from '../contract/import.ts';
import { profileKey } from '../contract/profiles.ts';
import { type BookmarkNode, type BookmarkTree, linksIn } from '../library/bookmark-tree.ts';
import { pageTitle } from '../library/search.ts';
import type { Bookmarks } from '../store/bookmarks.ts';
import type { ImportedPage } from '../store/history-import.ts';
import type { Store } from '../store/store.ts';
import { StoreError } from '../store/store-error.ts';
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

  requireRoom(pages, store);
  store.database.expectBulkWrites();
  const profile = store.profiles.add(name);
  const key = profileKey(profile);
  const total = pages.reduce((sum, { visits }) => sum + visits.length, 0);
  const report = (done: number): void => onProgress({ done, total });
  return store.history.merge(key, pages, report, (visitsAdded) => {
    const added = store.database.transaction(() => {
      store.signIns.importCookies(key, cookies);
      return store.bookmarks.merge(newBookmarks(tree, store.bookmarks));
    });
    const bookmarks = { found: linksIn([...tree.bar, ...tree.other]).length, added };
    return { source, profile: profile.name, bookmarks, visits: { found: total, added: visitsAdded }, signIns, notes };
  });
}

/** A disk that is quite full would not even let the import be taken back. */
function requireRoom(pages: ImportedPage[], { database }: Store): void {
  // Sealed and indexed, and as much again for the database's log.
  const bytesOf = ({ url, title, visits }: ImportedPage): number =>
    2 * (400 + 5 * (url.length + title.length) + 150 * visits.length);
  const needed = pages.reduce((sum, page) => sum + bytesOf(page), 0);
  if (needed > database.freeSpace())
    throw new StoreError(
      `The history needs about ${Math.ceil(needed / 1e6)} MB, which the disk of ${database.file} does not have. Free some space and try again. Nothing was imported.`,
    );
}

const longestAddress = 8192;

/** Only web pages, as in Belay's own history. */
function pagesOf(visits: SourceVisit[]): ImportedPage[] {
  const pages = new Map<string, ImportedPage>();
  const dated = visits.filter(({ at }) => at > 0 && at < 8e15);
  for (const [address, ofPage] of Map.groupBy(dated, ({ url }) => String(url))) {
    const parsed = address.length <= longestAddress && /^https?:/i.test(address) ? URL.parse(address) : null;
    if (!parsed) continue;
    const title = pageTitle({ title: String(ofPage[0]?.title ?? ''), url: address });
    const url = parsed.username || parsed.password ? withoutCredentials(address) : parsed.href;
    const same = pages.get(url);
    pages.set(url, { url, title: same?.title || title, visits: same ? same.visits.concat(ofPage) : ofPage });
  }
  return [...pages.values()];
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
