import type { SiteChoice } from '../../agent/contract/calls/page.ts';
import { type ProfileRef, profileKey } from '../../agent/contract/profiles.ts';
import type { Database } from '../../agent/store/database.ts';

const where = 'WHERE profile = ? AND site = seal_text(?) AND name = ?';

/** Permissions and zoom, for each profile and site. A fresh profile's never reach the store. */
export class SiteChoices {
  readonly #database: Database | undefined;
  readonly #unstored = new Map<string, number>();

  constructor(database?: Database) {
    this.#database = database;
  }

  get(profile: ProfileRef, site: string, name: string): number | undefined {
    const key = [profileKey(profile), site, name];
    if (profile.kind === 'fresh' || !this.#database) return this.#unstored.get(key.join(' '));
    return this.#database.all<SiteChoice>(`SELECT value FROM site_choices ${where}`, ...key)[0]?.value;
  }

  set(profile: ProfileRef, site: string, name: SiteChoice['name'], value: number): void {
    const key = [profileKey(profile), site, name];
    if (profile.kind === 'fresh' || !this.#database) this.#unstored.set(key.join(' '), value);
    else this.#database.run('INSERT OR REPLACE INTO site_choices VALUES (?, seal_text(?), ?, ?)', ...key, value);
  }

  forget(profile: string, site: string, name: string): void {
    this.#unstored.delete([profile, site, name].join(' '));
    this.#database?.run(`DELETE FROM site_choices ${where}`, profile, site, name);
  }

  stored(): SiteChoice[] {
    const query = 'SELECT profile, unseal_text(site) AS site, name, value FROM site_choices ORDER BY 2, 1, 3';
    return this.#database?.all<SiteChoice>(query) ?? [];
  }
}
