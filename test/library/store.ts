import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { test as base } from 'vitest';
import { Store } from '../../agent/store/store.ts';

export const test = base.extend({
  async home({}, use) {
    const home = fs.mkdtempSync(path.join(os.tmpdir(), 'belay-library-'));
    await use(home);
    fs.rmSync(home, { recursive: true });
  },
  async store({ home }, use) {
    const store = new Store(home);
    await use(store);
    store.close();
  },
});

export const sample = (browser) => path.join(import.meta.dirname, 'files', `${browser}.bookmarks`);

/** Every byte of the database and its log. */
export const storedBytes = (home) =>
  ['belay.db', 'belay.db-wal'].map((name) => fs.readFileSync(path.join(home, name), 'latin1')).join();

/** Those of the texts whose sealed form is anywhere in the store's files. */
export function sealedTraces({ database, cipher }, texts) {
  const bytes = storedBytes(path.dirname(database.file));
  return texts.filter((text) => bytes.includes(cipher.encryptComparable(text)));
}
