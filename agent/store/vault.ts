import { randomUUID } from 'node:crypto';
import { faultsOf, VaultDraft, type VaultEntry, type VaultListing } from '../contract/vault.ts';
import type { SavedPasswordMatcher } from '../secrets/saved-passwords.ts';
import type { StoreCipher } from './cipher.ts';
import type { Database } from './database.ts';
import { Table } from './table.ts';

const isNamed = 'unseal(unhex(name)) = ? COLLATE NOCASE';

/** The person's secrets and accounts. An entry is encrypted whole, so its origins cannot change without its value. */
export class Vault extends Table {
  #opened: { revisions: string; entries: VaultEntry[] } | undefined;
  #justRead = false;
  /** For the filter, which is handed the vault. It finds the person's own passwords in a text, and gives none out. */
  readonly savedPasswords: () => SavedPasswordMatcher;

  constructor(database: Database, cipher: StoreCipher, savedPasswords: () => SavedPasswordMatcher) {
    super(database, cipher);
    this.savedPasswords = savedPasswords;
  }

  /** Adds an entry, or replaces the one of that name, which keeps its handle. */
  put(draft: VaultDraft): void {
    const { data, error } = VaultDraft.safeParse(draft);
    if (error) throw new Error(faultsOf(error));
    this.#justRead = false;
    this.database.durably(() =>
      this.database.run(
        `INSERT OR REPLACE INTO vault (id, name, revision, entry)
         VALUES ((SELECT id FROM vault WHERE ${isNamed}), hex(seal(?)), ?, ?)`,
        data.name,
        data.name,
        randomUUID(),
        this.cipher.encrypt(data),
      ),
    );
  }

  /** Whether there was such an entry. */
  remove(name: string): boolean {
    this.#justRead = false;
    const removed = this.database.run(`DELETE FROM vault WHERE ${isNamed}`, name.trim()) > 0;
    if (removed) this.database.purge();
    return removed;
  }

  list(): VaultListing[] {
    const entries = this.entries();
    const sql = 'SELECT unseal(unhex(name)) AS name FROM vault ORDER BY 1 COLLATE NOCASE';
    return this.database.all<{ name: string }>(sql).map(({ name }) => {
      const entry = entries.find((other) => other.name === name);
      return { name, kind: entry?.kind ?? 'unreadable', origins: entry?.origins ?? [] };
    });
  }

  /**
   * With their values. It is the same array until some process changes the vault, so the filter can ask every time.
   * It does so thousands of times for one snapshot, so the store is read once for each unbroken stretch of work:
   * what another process writes during that might as well have come just after it.
   */
  entries(): readonly VaultEntry[] {
    if (this.#opened && this.#justRead) return this.#opened.entries;
    this.#justRead = true;
    queueMicrotask(() => (this.#justRead = false));
    try {
      const rows = this.database.all<{ revision: string }>('SELECT revision FROM vault ORDER BY id');
      const revisions = rows.map(({ revision }) => revision).join();
      if (this.#opened?.revisions !== revisions) this.#opened = { revisions, entries: this.#open() };
    } catch (error) {
      // The filter must still work on the message that says the store has failed.
      if (!this.#opened) throw error;
    }
    return this.#opened.entries;
  }

  #open(): VaultEntry[] {
    return this.database
      .all<{ id: number; revision: string; entry: Buffer }>('SELECT id, revision, entry FROM vault ORDER BY id')
      .flatMap(({ id, revision, entry }) => {
        const draft = this.cipher.decrypt<VaultDraft>(entry);
        return draft ? { ...draft, handle: `{{vault_${id}}}`, revision } : [];
      });
  }
}
