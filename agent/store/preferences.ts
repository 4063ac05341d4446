import type { Permission } from '../contract/messages.ts';
import { personalProfile, profileKey } from '../contract/profiles.ts';
import type { Database } from './database.ts';

/** What belongs to the person rather than to a conversation. No tool writes any of it. */
export class Preferences {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  model(): string | undefined {
    return this.#database.all<{ value: string }>("SELECT value FROM settings WHERE name = 'model'")[0]?.value;
  }

  setModel(id: string): void {
    this.#database.run("INSERT OR REPLACE INTO settings VALUES ('model', ?)", id);
  }

  permissions(): Permission[] {
    return this.#database.all('SELECT kind, target FROM permissions ORDER BY target, kind');
  }

  permit({ kind, target }: Permission): void {
    this.#database.run('INSERT OR IGNORE INTO permissions VALUES (?, ?)', kind, target);
  }

  revoke({ kind, target }: Permission): void {
    this.#database.run('DELETE FROM permissions WHERE kind = ? AND target = ?', kind, target);
  }

  profiles(): string[] {
    const others = this.#database.all<{ name: string }>(
      'SELECT name FROM profiles WHERE key != ? ORDER BY name',
      profileKey(personalProfile),
    );
    return [personalProfile.name, ...others.map(({ name }) => name)];
  }

  addProfile(name: string): void {
    this.#database.run('INSERT OR IGNORE INTO profiles VALUES (?, ?)', profileKey({ kind: 'named', name }), name);
  }

  /** The sites that the person opens themselves, most visited first. They give "on Acme" its meaning. */
  familiarSites(): string[] {
    return this.#database
      .all<{ site: string }>('SELECT site FROM visited_sites ORDER BY visits DESC LIMIT 1000')
      .map(({ site }) => site);
  }

  countVisit(site: string): void {
    this.#database.run('INSERT INTO visited_sites VALUES (?, 1) ON CONFLICT DO UPDATE SET visits = visits + 1', site);
  }
}
