import { roots } from '../contract/bookmarks.ts';
import type { Bookmark, Folder } from '../contract/calls/library.ts';
import { siteOf } from '../gate/sites.ts';
import { type BookmarkNode, type BookmarkTree, bookmarkNode, linksIn } from '../library/bookmark-tree.ts';
import { searchableText } from '../library/search.ts';
import { SearchIndex } from './search-index.ts';
import { Table } from './table.ts';

const unsealed = (...columns: string[]): string => columns.map((name) => `unseal_text(${name}) AS ${name}`).join();
const texts = unsealed('title', 'url', 'note', 'icon');
const shown = `SELECT id, parent, kind, ${texts} FROM bookmarks`;
const searched = ({ url, title, note, extras }: BookmarkNode): string =>
  searchableText(url, title, note, extras.tags ?? '');

/** One tree of bookmarks, which all profiles share. Their texts are sealed. */
export class Bookmarks extends Table {
  readonly words = new SearchIndex(this.database, 'bookmark_words');

  get(id: number): Bookmark {
    const [found] = this.database.all<Bookmark>(`${shown} WHERE id = ? AND parent NOT NULL`, id);
    if (!found) throw new Error('That bookmark is no longer there.');
    return found;
  }

  at(url: string): Bookmark | undefined {
    const sql = `${shown} WHERE bookmarks.url = seal_text(?) AND kind = 'link' ORDER BY id DESC LIMIT 1`;
    return this.database.all<Bookmark>(sql, url)[0];
  }

  list(folder: number): Bookmark[] {
    return this.database.all(`${shown} WHERE parent = ? ORDER BY position`, folder);
  }

  find(query: string, most: number): Bookmark[] {
    const { sql, values } = this.words.condition('id', query);
    return this.database.all(`${shown} WHERE parent NOT NULL AND ${sql} ORDER BY id DESC LIMIT ?`, ...values, most);
  }

  /** Each folder is followed by those within it. */
  folders(): Folder[] {
    const all = this.database.all<Folder>(
      `SELECT id, parent, ${unsealed('title')} FROM bookmarks WHERE url = '' AND kind = 'folder' ORDER BY position, id`,
    );
    const byParent = Map.groupBy(all, ({ parent }) => parent);
    const within = (parent: number | null, depth: number): Folder[] =>
      (byParent.get(parent) ?? []).flatMap((folder) => [{ ...folder, depth }, ...within(folder.id, depth + 1)]);
    return within(null, 0);
  }

  add(parent: number, added: BookmarkNode): number {
    this.#lineage(parent);
    return this.database.transaction(() => this.#insert(parent, added));
  }

  edit(id: number, { parent, title, url }: { parent: number; title: string; url?: string }): void {
    const before = this.get(id);
    if (this.#lineage(parent).includes(id)) throw new Error('A folder cannot be moved into itself.');
    const after = { ...this.#entry(id), title, url: url ?? before.url };
    this.database.transaction(() => {
      this.database.run(
        `UPDATE bookmarks SET title = seal_text(?), url = seal_text(?), site = seal_text(?),
           position = iif(parent = ?, position, ?), parent = ? WHERE id = ?`,
        ...[title, after.url, siteOf(after.url), parent, this.#end(parent), parent, id],
      );
      this.words.set(id, searched(after));
    });
  }

  setIcon(url: string, icon: string): boolean {
    const sql = 'UPDATE bookmarks SET icon = seal_text(?) WHERE url = seal_text(?) AND icon IS NOT seal_text(?)';
    return this.database.run(sql, icon, url, icon) > 0;
  }

  reorder(id: number, index: number): void {
    const others = this.#children(this.get(id).parent).filter((other) => other !== id);
    this.database.transaction(() => {
      for (const [position, one] of others.toSpliced(index, 0, id).entries())
        this.database.run('UPDATE bookmarks SET position = ? WHERE id = ?', position, one);
    });
  }

  /** Returns the function that brings it back. */
  remove(id: number): () => void {
    const { parent } = this.get(id);
    const [removed, index] = [this.#entry(id), this.#children(parent).indexOf(id)];
    this.database.run('DELETE FROM bookmarks WHERE id = ?', id);
    return () => this.reorder(this.add(parent, removed), index);
  }

  all(): BookmarkTree {
    return { bar: this.#entry(roots.bar).children, other: this.#entry(roots.other).children };
  }

  /** Adds what each folder does not have yet, all or nothing. Returns the number of new bookmarks. */
  merge({ bar, other }: BookmarkTree): number {
    return this.database.transaction(() => this.#merge(roots.bar, bar) + this.#merge(roots.other, other));
  }

  #merge(folder: number, entries: BookmarkNode[]): number {
    const identity = ({ kind, url, title }: BookmarkNode | Bookmark): string => `${kind} ${url || title}`;
    // Each is matched once, so that what a file holds twice is kept twice.
    const present = Map.groupBy(this.list(folder), identity);
    let added = 0;
    for (const one of entries) {
      const twin = present.get(identity(one))?.shift();
      if (!twin) this.#insert(folder, one);
      added += twin ? this.#merge(twin.id, one.children) : linksIn([one]).length;
    }
    return added;
  }

  #insert(parent: number, one: BookmarkNode): number {
    const [{ id }] = this.database.all(
      `INSERT INTO bookmarks (parent, position, kind, title, url, site, note, added, extras, icon)
       VALUES (?, ?, ?, seal_text(?), seal_text(?), seal_text(?), seal_text(?), ?, seal_text(?), seal_text(?)) RETURNING id`,
      ...[parent, this.#end(parent), one.kind, one.title, one.url, siteOf(one.url), one.note],
      ...[one.added, JSON.stringify(one.extras), one.icon],
    ) as [{ id: number }];
    this.words.set(id, searched(one));
    for (const child of one.children) this.#insert(id, child);
    return id;
  }

  #entry(id: number): BookmarkNode {
    const sql = `SELECT kind, added, ${texts}, ${unsealed('extras')} FROM bookmarks WHERE id = ?`;
    const [row] = this.database.all(sql, id) as [Omit<BookmarkNode, 'extras'> & { extras: string }];
    const children = this.#children(id).map((child) => this.#entry(child));
    return bookmarkNode(row.kind, { ...row, extras: JSON.parse(row.extras), children });
  }

  #children(folder: number): number[] {
    const sql = 'SELECT id FROM bookmarks WHERE parent = ? ORDER BY position';
    return this.database.all<{ id: number }>(sql, folder).map(({ id }) => id);
  }

  #end(folder: number): number {
    const sql = 'SELECT max(position) + 1 AS next FROM bookmarks WHERE parent = ?';
    return this.database.all<{ next: number | null }>(sql, folder)[0]?.next ?? 0;
  }

  /** A folder and those around it. */
  #lineage(folder: number): number[] {
    const sql = "SELECT parent FROM bookmarks WHERE id = ? AND kind = 'folder'";
    const [row] = this.database.all<{ parent: number | null }>(sql, folder);
    if (!row) throw new Error('That folder is no longer there.');
    return row.parent === null ? [folder] : [folder, ...this.#lineage(row.parent)];
  }
}
