// Chrome, Chromium, Edge and Brave keep their profiles alike.
import { isUtf8 } from 'node:buffer';
import { hash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import type { ImportSource } from '../contract/import.ts';
import { type BookmarkNode, type BookmarkTree, bookmarkNode } from '../library/bookmark-tree.ts';
import type { VisitOrigin } from '../store/visits.ts';
import { ChromiumKeys } from './chromium-keys.ts';
import { deepestFolder, type ProfileReader, type SourceCookie, type SourceVisit } from './reader.ts';
import { readDatabase } from './source-database.ts';
import { asDamage, damaged, newer, readSourceFile } from './source-files.ts';

export const chromiumReader: ProfileReader = { bookmarks, visits, cookies };

const query = "SELECT value FROM meta WHERE key = 'version'";

/** Chromium counts microseconds since 1601. */
const secondsBefore1970 = 11_644_473_600;
const secondsOf = (time: number): number => Math.floor(time / 1e6) - secondsBefore1970;

const Entry = z.object({
  name: z.string().default(''),
  url: z.string().optional(),
  date_added: z.coerce.number().catch(0),
  children: z.array(z.unknown()).default([]),
});

function nodeOf(entry: unknown, depth = 0): BookmarkNode {
  if (depth > deepestFolder) throw new Error(`it has folders more than ${deepestFolder} deep`);
  const { name: title, url, date_added: date, children } = Entry.parse(entry);
  const known = { title, added: date ? secondsOf(date) : null };
  if (url !== undefined) return bookmarkNode('link', { ...known, url });
  return bookmarkNode('folder', { ...known, children: children.map((child) => nodeOf(child, depth + 1)) });
}

/** Those of this computer, and those that are kept in the person's account. */
async function bookmarks(source: ImportSource): Promise<BookmarkTree> {
  const tree: BookmarkTree = { bar: [], other: [] };
  for (const name of ['Bookmarks', 'AccountBookmarks']) {
    const file = path.join(source.folder, name);
    const bytes = readSourceFile(file) ?? (await decrypted(source, `Encrypted${name}2`));
    if (!bytes) continue;
    asDamage(file, () => {
      const json = JSON.parse(new TextDecoder().decode(bytes));
      if (json?.version > 1) throw newer(file, json.version);
      for (const [root, entry] of Object.entries(z.record(z.string(), z.unknown()).parse(json?.roots))) {
        if (typeof entry !== 'object') continue;
        const folder = nodeOf(entry);
        if (root === 'bookmark_bar') tree.bar = tree.bar.concat(folder.children);
        else if (folder.children.length > 0)
          tree.other = tree.other.concat(root === 'other' ? folder.children : folder);
      }
    });
  }
  return tree;
}

/** Chromium is moving its bookmarks to encrypted files, and for now writes both. */
async function decrypted(source: ImportSource, name: string): Promise<Buffer | undefined> {
  const encrypted = readSourceFile(path.join(source.folder, name));
  return encrypted && new ChromiumKeys(source).decrypt(encrypted, (plain) => (isUtf8(plain) ? plain : undefined));
}

/** The low byte of a transition is its kind, and the high bits mark redirects: ui/base/page_transition_types.h. */
function arrivalOf(transition: number): VisitOrigin {
  if (transition & 0xc0000000) return 'led';
  return (transition & 0xff) === 1 ? 'chosen' : 'followed';
}

function visits({ folder }: ImportSource): SourceVisit[] {
  // Kinds 3 and 4 are loads in a frame.
  const sql = `SELECT urls.url, title, visit_time / 1000 - ${secondsBefore1970 * 1000} AS at, transition
    FROM visits JOIN urls ON urls.id = visits.url WHERE NOT hidden AND transition & 255 NOT IN (3, 4)`;
  const rows = readDatabase(path.join(folder, 'History'), { query, tested: 70 }, (database) =>
    database.prepare<[], SourceVisit & { transition: number }>(sql).all(),
  );
  return rows?.map(({ url, title, at, transition }) => ({ url, title, at, arrival: arrivalOf(transition) })) ?? [];
}

const CookieRow = z.object({
  host_key: z.string(),
  name: z.string(),
  value: z.string(),
  // An empty one is sometimes stored as text.
  encrypted_value: z.instanceof(Buffer).catch(Buffer.alloc(0)),
  path: z.string(),
  expires_utc: z.number(),
  is_secure: z.number(),
  is_httponly: z.number(),
  samesite: z.number().default(-1),
  top_frame_site_key: z.string().default(''),
  has_cross_site_ancestor: z.number().default(1),
});

function cookies(source: ImportSource): SourceCookie[] {
  const moved = path.join(source.folder, 'Network', 'Cookies');
  const file = fs.existsSync(moved) ? moved : path.join(source.folder, 'Cookies');
  const keys = new ChromiumKeys(source);
  const found = readDatabase(file, { query, tested: 24 }, (database, format) => {
    if (!format) throw damaged(file, 'it names no format');
    const rows = z.array(CookieRow).parse(database.prepare('SELECT * FROM cookies').all());
    return rows.map(({ host_key: domain, encrypted_value: encrypted, ...row }): SourceCookie => {
      // Since format 24, the value follows a hash of its host.
      const prefix = format >= 24 ? hash('sha256', domain, 'buffer') : Buffer.alloc(0);
      const valueIn = (plain: Buffer): string | undefined => {
        const value = plain.subarray(prefix.length);
        const isRight = format >= 24 ? prefix.equals(plain.subarray(0, prefix.length)) : isUtf8(value);
        return isRight ? value.toString() : undefined;
      };
      return {
        name: row.name,
        domain,
        path: row.path,
        expires: row.expires_utc ? Math.max(0, secondsOf(row.expires_utc)) : -1,
        httpOnly: Boolean(row.is_httponly),
        secure: Boolean(row.is_secure),
        sameSite: (['None', 'Lax', 'Strict'] as const)[row.samesite],
        ...(row.top_frame_site_key && {
          partitionKey: row.top_frame_site_key,
          _crHasCrossSiteAncestor: Boolean(row.has_cross_site_ancestor),
        }),
        withheld: encrypted.length > 0 ? keys.withheld(encrypted) : undefined,
        value: async () => (encrypted.length > 0 ? keys.decrypt(encrypted, valueIn) : row.value),
      };
    });
  });
  return found ?? [];
}
