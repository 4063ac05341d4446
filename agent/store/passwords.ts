import type { Login } from '../contract/passwords.ts';
import { SavedPasswordMatcher } from '../secrets/saved-passwords.ts';
import { Table } from './table.ts';

export interface SavedLogin extends Login {
  id: number;
  /** The profile's key. */
  profile: string;
}

/** The person's own passwords. Each is sealed whole, with its origin and user name. The agent gets only `matcher`. */
export class Passwords extends Table {
  #opened: { revision: string; logins: SavedLogin[] } | undefined;
  #justRead = false;
  /** Those that have gone since this process first read them, by id. */
  readonly #removed = new Map<number, SavedLogin>();
  #masked: { logins: readonly SavedLogin[]; matcher: SavedPasswordMatcher } | undefined;

  /** Of every profile. As with the vault, the store is read once for each unbroken stretch of work. */
  all(): readonly SavedLogin[] {
    if (this.#opened && this.#justRead) return this.#opened.logins;
    this.#justRead = true;
    queueMicrotask(() => (this.#justRead = false));
    try {
      const sql = 'SELECT (SELECT count(*) FROM passwords), (SELECT max(id) FROM passwords)';
      const revision = JSON.stringify(this.database.all(sql));
      if (this.#opened?.revision !== revision) this.#opened = { revision, logins: this.#reopen() };
    } catch (error) {
      // The filter must still work on the message that says the store has failed.
      if (!this.#opened) throw error;
    }
    return this.#opened.logins;
  }

  of(profile: string): SavedLogin[] {
    return this.all().filter((login) => login.profile === profile);
  }

  get(id: number): SavedLogin {
    const found = this.all().find((login) => login.id === id);
    if (!found) throw new Error('That password has been changed or deleted in the meantime.');
    return found;
  }

  /** Finds the passwords in a text. One that was deleted stays in it, since an open page may still show it. */
  matcher(): SavedPasswordMatcher {
    const logins = this.all();
    if (this.#masked?.logins !== logins)
      this.#masked = { logins, matcher: new SavedPasswordMatcher([...logins, ...this.#removed.values()]) };
    return this.#masked.matcher;
  }

  /** Adds and removes in one transaction. `plan` gets the profile's passwords as they are inside it. */
  change(profile: string, plan: (saved: SavedLogin[]) => { add?: Login[]; remove?: number[] }): void {
    let removed = 0;
    const write = (): void => {
      this.#justRead = false;
      const { add = [], remove = [] } = plan(this.of(profile));
      this.#justRead = false;
      for (const id of remove) removed += this.database.run('DELETE FROM passwords WHERE id = ?', id);
      for (const { origin, user, password, name, note } of add) {
        const sealed = this.cipher.encrypt({ origin, user, password, name, note } satisfies Login);
        this.database.run('INSERT INTO passwords (profile, login) VALUES (?, ?)', profile, sealed);
      }
    };
    this.database.durably(() => this.database.transaction(write));
    if (removed > 0) this.database.compactLog();
  }

  /** The origins where the person wants no offer to save. */
  neverSaved(profile: string): string[] {
    const sql = 'SELECT unseal(origin) AS origin FROM never_saved_origins WHERE profile = ? ORDER BY 1';
    return this.database.all<{ origin: string }>(sql, profile).map(({ origin }) => origin);
  }

  setNeverSaved(profile: string, origin: string, never: boolean): void {
    this.database.run('DELETE FROM never_saved_origins WHERE profile = ? AND unseal(origin) = ?', profile, origin);
    if (never) this.database.run('INSERT INTO never_saved_origins VALUES (?, seal(?))', profile, origin);
  }

  /** Decrypts only the rows that are new. */
  #reopen(): SavedLogin[] {
    const before = new Map(this.#opened?.logins.map((login) => [login.id, login]));
    const logins = this.database
      .all<{ id: number; profile: string; login: Buffer }>('SELECT id, profile, login FROM passwords ORDER BY id')
      .flatMap(({ id, profile, login }) => {
        const opened = before.get(id) ?? this.cipher.decrypt<Login>(login);
        before.delete(id);
        return opened ? { ...opened, id, profile } : [];
      });
    for (const [id, login] of before) this.#removed.set(id, login);
    return logins;
  }
}
