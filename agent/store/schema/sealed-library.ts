// Formats up to 3 kept history, bookmarks, open tabs, the list of downloads and the names of sites as plain text.
import path from 'node:path';
import type Sqlite from 'better-sqlite3';
import { StoreCipher } from '../cipher.ts';
import { findKey, type KeyRecord } from '../key-places.ts';

const plainColumns = {
  pages: ['url', 'origin', 'site', 'title'],
  icons: ['origin', 'icon'],
  earlier_sites: ['site'],
  bookmarks: ['title', 'url', 'site', 'note', 'extras', 'icon'],
  downloads: ['entry'],
  site_choices: ['site'],
  sign_ins: ['place'],
};

const wordsTable = (name: string, owner: string): string => `
  CREATE TABLE ${name} (
    revision INTEGER PRIMARY KEY AUTOINCREMENT,
    item INTEGER NOT NULL UNIQUE REFERENCES ${owner} ON DELETE CASCADE,
    words TEXT NOT NULL
  ) STRICT;
  INSERT INTO ${name} (item, words) SELECT id, seal_text(words) FROM ${owner};
  ALTER TABLE ${owner} DROP COLUMN words;`;

export function sealedLibrary(sqlite: Sqlite.Database): void {
  const record = sqlite.prepare('SELECT id, file FROM seal').get() as KeyRecord;
  const cipher = new StoreCipher(Buffer.from(findKey(record, path.dirname(sqlite.name)).hex, 'hex'));
  sqlite.function('seal_text', (text) => text && cipher.encryptComparable(String(text)));
  sqlite.exec(`
    DROP INDEX pages_by_score;
    ${wordsTable('page_words', 'pages')}
    ${wordsTable('bookmark_words', 'bookmarks')}
    CREATE INDEX pages_by_score ON pages (profile, score, id);
    UPDATE settings SET value = seal_text(value) WHERE name = 'open-tabs';
  `);
  for (const [table, columns] of Object.entries(plainColumns))
    sqlite.exec(`UPDATE ${table} SET ${columns.map((column) => `${column} = seal_text(${column})`).join()}`);
  if (sqlite.pragma('user_version', { simple: true }) !== 0) sqlite.exec('UPDATE seal SET leftovers = 1');
}
