import fs from 'node:fs';
import path from 'node:path';
import { VisitedOrigins } from '../chromium/visited-origins.ts';
import { StoreCipher } from './cipher.ts';
import { type Database, StoreError } from './database.ts';
import { findKey, type KeyRecord } from './key-places.ts';
import { oldKeyFile, reseal } from './old-key.ts';

export interface Seal {
  cipher: StoreCipher;
  /** Nothing, if the key is in the system's keyring. */
  keyFile?: string;
}

/**
 * Finds the database's key, and gives its SQL the functions `seal` and `unseal`, and for text that is compared,
 * `seal_text` and `unseal_text`. Without the key it changes nothing.
 */
export function openSeal(database: Database, home: string): Seal {
  const damaged = (): never => {
    throw new StoreError(`${database.file} is damaged. Restore it from a backup, or move it away to start afresh.`);
  };
  const record =
    database.all<KeyRecord & { leftovers: number }>('SELECT id, file, leftovers FROM seal')[0] ?? damaged();
  const key = findKey(record, home);
  const cipher = new StoreCipher(Buffer.from(key.hex, 'hex'));
  database.define('seal', (text: string) => cipher.encryptText(text));
  database.define('unseal', (sealed: Buffer | null) => sealed && (cipher.decryptText(sealed) ?? damaged()));
  const unsealText = (sealed: string | null) => sealed && (cipher.decryptComparable(sealed) ?? damaged());
  database.define('seal_text', (text: string | null) => text && cipher.encryptComparable(text), true);
  database.define('unseal_text', unsealText);
  // Each key that is typed in the address bar reads the same few thousand hosts.
  const hosts = new Map<string, string | null>();
  database.define('unseal_host', (sealed: string) => {
    if (!hosts.has(sealed)) hosts.set(sealed, unsealText(sealed));
    return hosts.get(sealed) ?? null;
  });
  if (record.leftovers || adoptOldKey(database, home, cipher)) removeLeftovers(database, home, cipher);
  return { cipher, keyFile: key.file };
}

/** Earlier versions replaced a lost key in silence. If it is put back, even now, what it sealed is recovered. */
function adoptOldKey(database: Database, home: string, cipher: StoreCipher): boolean {
  if (!fs.existsSync(oldKeyFile(home))) return false;
  return database.withSqlite(
    (sqlite) => reseal(sqlite, home, cipher).opened > 0 && database.run('UPDATE seal SET leftovers = 1') > 0,
  );
}

/** Cut short at any point, this is done again at the next opening. The old key goes only once the rest is on the disk. */
function removeLeftovers(database: Database, home: string, cipher: StoreCipher): void {
  for (const profiles of [path.join(home, 'chromium'), path.join(home, 'electron', 'Partitions')])
    for (const name of fs.existsSync(profiles) ? fs.readdirSync(profiles) : [])
      new VisitedOrigins(path.join(profiles, name), cipher);
  if (!database.purge()) return;
  try {
    fs.rmSync(oldKeyFile(home), { force: true });
  } catch {
    // It opens nothing in this database any more.
  }
  database.run('UPDATE seal SET leftovers = 0');
}
