// Profiles as Firefox 153 and Chromium 156 write them, with the columns that matter. test/outside has the real ones.
import { createCipheriv, hash, pbkdf2Sync } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import Sqlite from 'better-sqlite3';
import { onTestFinished } from 'vitest';

export const now = Date.now();
export const day = 86_400_000;

export function scratchFolder() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'belay-import-'));
  onTestFinished(() => fs.rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Each file under `folder`, with a digest of its content and its time. */
export const fingerprint = (folder) =>
  fs
    .readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => path.join(entry.parentPath, entry.name))
    .map((file) => [file, hash('sha1', fs.readFileSync(file)), fs.statSync(file).mtimeMs]);

/** `tables` has the rows of each table. The first row gives the columns. The database stays open, as in a running browser. */
function write(file, pragmas, tables) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  const database = new Sqlite(file);
  onTestFinished(() => void database.close());
  for (const pragma of ['synchronous = OFF', ...pragmas]) database.pragma(pragma);
  database.transaction(() => {
    for (const [table, [columns, ...rows]] of Object.entries(tables)) {
      database.exec(`CREATE TABLE ${table} (${columns})`);
      const insert = database.prepare(`INSERT INTO ${table} VALUES (${columns.split(',').fill('?')})`);
      for (const row of rows) insert.run(row);
    }
  })();
  return database;
}

/** One LZ4 run of literals, with no matches. */
export function mozLz4(value) {
  const text = Buffer.from(JSON.stringify(value).padEnd(15));
  const header = Buffer.from('mozLz40\0....');
  header.writeUInt32LE(text.length, 8);
  const more = text.length - 15;
  return Buffer.concat([header, Buffer.from([0xf0, ...Array(Math.floor(more / 255)).fill(255), more % 255]), text]);
}

/** `visits` are `{ url, title, at, type }`, and `bookmarks` are rows of `[id, type, parent, title, url]`. All is in the log. */
export function firefoxProfile(folder, { visits = [], bookmarks = [], cookies = [], session = [], format = 86 } = {}) {
  const places = new Map();
  const placeOf = (url, title = null) =>
    (places.get(url) ?? places.set(url, [places.size + 1, url, title, 0]).get(url))[0];
  const visitRows = visits.map(({ url, title, at = now - day, type = 1 }) => [
    placeOf(url, title),
    BigInt(at) * 1000n,
    BigInt(type),
  ]);
  const roots = ['root', 'menu', 'toolbar', 'tags', 'unfiled', 'mobile'];
  const marks = [
    ...roots.map((name, index) => [index + 1, 2, index && 1, name, null, index, 0, name.padEnd(12, '_')]),
    ...bookmarks.map(([id, type, parent, title, url]) => [
      id,
      type,
      parent,
      title,
      url ? placeOf(url) : null,
      id,
      1.7e15,
      `g${id}`,
    ]),
  ];
  const inLog = ['locking_mode = EXCLUSIVE', 'journal_mode = WAL', 'wal_autocheckpoint = 0'];
  write(path.join(folder, 'places.sqlite'), [...inLog, `user_version = ${format}`], {
    moz_places: ['id INTEGER PRIMARY KEY, url, title, hidden', ...places.values()],
    moz_historyvisits: ['place_id INTEGER, visit_date, visit_type', ...visitRows],
    moz_bookmarks: ['id INTEGER PRIMARY KEY, type, parent, title, fk, position, dateAdded, guid', ...marks],
  });
  const usual = { value: 'v', path: '/', expiry: now + day, secure: 0, httpOnly: 0, sameSite: 256, origin: '' };
  write(path.join(folder, 'cookies.sqlite'), [...inLog, 'user_version = 17'], {
    moz_cookies: [
      'host, name, value, path, expiry, isSecure, isHttpOnly, sameSite, originAttributes',
      ...cookies.map(({ host, name, ...own }) => [host, name, ...Object.values({ ...usual, ...own })]),
    ],
  });
  fs.mkdirSync(path.join(folder, 'sessionstore-backups'));
  fs.writeFileSync(path.join(folder, 'sessionstore-backups/recovery.jsonlz4'), mozLz4({ cookies: session }));
  return folder;
}

const since1601 = (ms) => (BigInt(ms) + 11_644_473_600_000n) * 1000n;

/** As on Linux, or with 1003 `rounds` on macOS. */
export function encrypted(plain, { scheme = 'v10', password = 'peanuts', rounds = 1 } = {}) {
  const cipher = createCipheriv('aes-128-cbc', pbkdf2Sync(password, 'saltysalt', rounds, 16, 'sha1'), ' '.repeat(16));
  return Buffer.concat([Buffer.from(scheme), cipher.update(plain), cipher.final()]);
}

export function chromiumProfile(folder, { visits = [], roots = {}, cookies = [], cookieFormat = 24 } = {}) {
  const meta = (version) => ['key, value', ['version', String(version)]];
  write(path.join(folder, 'History'), [], {
    meta: meta(70),
    urls: [
      'id INTEGER PRIMARY KEY, url, title, hidden',
      ...visits.map(({ url, title = '' }, id) => [id, url, title, 0]),
    ],
    visits: [
      'url, visit_time, transition',
      ...visits.map(({ at = now - day, type = 0 }, id) => [id, since1601(at), BigInt(type)]),
    ],
  }).close();
  const rowOf = ({ host, name, value = 'v', expiry = now + day, sameSite = -1, top = '', ...key }) => {
    const prefix = cookieFormat >= 24 ? hash('sha256', host, 'buffer') : Buffer.alloc(0);
    const secret = encrypted(Buffer.concat([prefix, Buffer.from(value)]), key);
    return [host, name, '', secret, '/', expiry && since1601(expiry), top ? 1 : 0, 1, sameSite, top, 0];
  };
  write(path.join(folder, 'Network/Cookies'), [], {
    meta: meta(cookieFormat),
    cookies: [
      'host_key, name, value, encrypted_value, path, expires_utc, is_secure, is_httponly, samesite, top_frame_site_key, has_cross_site_ancestor',
      ...cookies.map(rowOf),
    ],
  }).close();
  fs.writeFileSync(path.join(folder, 'Bookmarks'), JSON.stringify({ version: 1, roots }));
  return folder;
}

/** `count` visits in the last months, each to a page of its own. */
export const manyVisits = (count) =>
  Array.from({ length: count }, (_, index) => ({
    url: `https://site-${index % 2000}.example/articles/${index}?from=front-page`,
    title: `Article ${index} about gardens and pumps`,
    at: now - day - index * 60_000,
  }));
