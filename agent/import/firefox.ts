import path from 'node:path';
import type { ImportSource } from '../contract/import.ts';
import { type BookmarkNode, type BookmarkTree, bookmarkNode } from '../library/bookmark-tree.ts';
import { firefoxCookies } from './firefox-cookies.ts';
import { deepestFolder, type ProfileReader, type SourceVisit } from './reader.ts';
import { readDatabase } from './source-database.ts';

export const firefoxReader: ProfileReader = { bookmarks, visits, cookies: firefoxCookies };

const placesIn = (folder: string): string => path.join(folder, 'places.sqlite');
const placesFormat = { query: 'PRAGMA user_version', tested: 86 };

function visits({ folder }: ImportSource): SourceVisit[] {
  // The kinds of visit: 2 typed; 5 and 6 redirected to; 4, 7 and 8 embedded, downloaded and framed.
  const sql = `SELECT url, title, visit_date / 1000 AS at,
      CASE WHEN visit_type = 2 THEN 'chosen' WHEN visit_type IN (5, 6) THEN 'led' ELSE 'followed' END AS arrival
    FROM moz_historyvisits JOIN moz_places ON moz_places.id = place_id WHERE NOT hidden AND visit_type NOT IN (4, 7, 8)`;
  return readDatabase(placesIn(folder), placesFormat, (places) => places.prepare<[], SourceVisit>(sql).all()) ?? [];
}

interface BookmarkRow {
  id: number;
  parent: number;
  guid: string;
  kind: BookmarkNode['kind'];
  title: string;
  url: string;
  added: number | null;
}

async function bookmarks({ folder }: ImportSource): Promise<BookmarkTree> {
  // An address that starts with `place:` is a saved search of Firefox's own, such as "Most Visited".
  const sql = `SELECT marks.id, parent, marks.guid, CASE type WHEN 1 THEN 'link' WHEN 2 THEN 'folder' ELSE 'separator' END AS kind,
      CAST(coalesce(marks.title, '') AS TEXT) AS title, CAST(coalesce(url, '') AS TEXT) AS url, CAST(dateAdded / 1000000 AS INTEGER) AS added
    FROM moz_bookmarks marks LEFT JOIN moz_places ON moz_places.id = fk
    WHERE type <> 1 OR url NOT LIKE 'place:%' ORDER BY position`;
  const tree = readDatabase(placesIn(folder), placesFormat, (places) =>
    treeOf(places.prepare<[], BookmarkRow>(sql).all()),
  );
  return tree ?? { bar: [], other: [] };
}

function treeOf(rows: BookmarkRow[]): BookmarkTree {
  const byParent = Map.groupBy(rows, ({ parent }) => parent);
  const within = (folder?: BookmarkRow): BookmarkRow[] => (folder && byParent.get(folder.id)) ?? [];
  const root = (name: string): BookmarkRow | undefined => rows.find(({ guid }) => guid === name.padEnd(12, '_'));
  // A tag is a folder that holds a second bookmark for each address with that tag.
  const tagged = within(root('tags')).flatMap((tag) => within(tag).map(({ url }) => ({ url, tag: tag.title })));
  const tagsOf = Map.groupBy(tagged, ({ url }) => url);

  function nodesIn(folder: BookmarkRow | undefined, depth = 0): BookmarkNode[] {
    if (depth > deepestFolder) throw new Error(`it has folders more than ${deepestFolder} deep`);
    return within(folder).map((row) => {
      const { kind, title, url, added } = row;
      const tags = tagsOf.get(url)?.map(({ tag }) => tag);
      const children = kind === 'folder' ? nodesIn(row, depth + 1) : [];
      return bookmarkNode(kind, { title, url, added, extras: tags ? { tags: tags.join() } : {}, children });
    });
  }

  const mobile = bookmarkNode('folder', { title: 'Mobile bookmarks', children: nodesIn(root('mobile')) });
  return {
    bar: nodesIn(root('toolbar')),
    other: [...nodesIn(root('menu')), ...nodesIn(root('unfiled')), ...(mobile.children.length > 0 ? [mobile] : [])],
  };
}
