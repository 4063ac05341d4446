import { withoutCredentials } from '../contract/addresses.ts';
import type { PageLink, Visit } from '../contract/calls/library.ts';
import { siteOf } from '../gate/sites.ts';
import { searchableText } from '../library/search.ts';
import { SearchIndex } from './search-index.ts';
import { Table } from './table.ts';

/** How a page was reached: by a page's own doing, after the person's click or key, or by an address that they gave. */
const weights = { led: 0, followed: 1, chosen: 4 } as const;
export type VisitOrigin = keyof typeof weights;

/** A page from another browser's history. */
export interface ImportedPage {
  url: string;
  title: string;
  visits: { at: number; arrival: VisitOrigin }[];
}

type SealedPage = ImportedPage & { origin: string; site: string; words: string };

/** Some hundredths of a second of writing. */
const visitsAtOnce = 2000;

const iconColumn =
  '(SELECT unseal_text(icon) FROM icons WHERE icons.profile = pages.profile AND icons.origin = pages.origin) AS icon';
const linkColumns = `unseal_text(url) AS url, unseal_text(title) AS title, ${iconColumn}`;
const recount = `UPDATE pages SET (score, chosen) =
  (SELECT total(weight), total(weight = ${weights.chosen}) FROM visits WHERE page = pages.id)`;

/** The pages that the person has visited. Addresses, titles and icons are sealed. `profile` is always a profile's key. */
export class BrowsingHistory extends Table {
  readonly words = new SearchIndex(this.database, 'page_words');

  add(profile: string, address: string, arrival: VisitOrigin, at = Date.now()): void {
    const url = withoutCredentials(address);
    const weight = weights[arrival];
    this.database.transaction(() => {
      const [page] = this.database.all<{ id: number; title: string }>(
        `INSERT INTO pages (profile, url, origin, site, title, score, chosen)
         VALUES (?, seal_text(?), seal_text(?), seal_text(?), '', ?, ?)
         ON CONFLICT DO UPDATE SET score = score + excluded.score, chosen = chosen + excluded.chosen RETURNING id, title`,
        ...[profile, url, new URL(url).origin, siteOf(url), weight, Number(arrival === 'chosen')],
      );
      if (page && !page.title) this.words.set(page.id, searchableText(url));
      this.#addVisit(profile, page?.id ?? null, at, weight);
    });
  }

  /**
   * Adds the visits that are not there yet, and returns their number. It writes a few at a time and seals them in between,
   * since the window and every run wait while another process writes.
   */
  merge(profile: string, pages: ImportedPage[], onProgress: (visitsDone: number) => void): number {
    const seal = (text: string): string => this.cipher.encryptComparable(text);
    const hosts = new Map<string, Pick<SealedPage, 'origin' | 'site'>>();
    // In the order of their index, of which each step then rewrites only a small part.
    const sorted = pages
      .map((page) => ({ page, url: seal(page.url) }))
      .sort((one, other) => (one.url < other.url ? -1 : 1));
    let [added, done, stepEnd] = [0, 0, visitsAtOnce];
    const step: SealedPage[] = [];
    for (const [index, { page, url }] of sorted.entries()) {
      const { origin } = new URL(page.url);
      const host = hosts.get(origin) ?? { origin: seal(origin), site: seal(siteOf(origin)) };
      hosts.set(origin, host);
      const words = seal(searchableText(page.url, page.title));
      step.push({ url, title: seal(page.title), words, visits: page.visits, ...host });
      done += page.visits.length;
      if (done < stepEnd && index < sorted.length - 1) continue;
      added += this.database.transaction(() =>
        step.splice(0).reduce((sum, one) => sum + this.#mergePage(profile, one), 0),
      );
      stepEnd = done + visitsAtOnce;
      onProgress(done);
    }
    return added;
  }

  /** With an upsert or RETURNING, SQLite would keep a journal for each statement, which doubles the time. */
  #mergePage(profile: string, { url, origin, site, title, words, visits }: SealedPage): number {
    const sql = 'SELECT id, title FROM pages WHERE profile = ? AND url = ?';
    const [known] = this.database.all<{ id: number; title: string }>(sql, profile, url);
    const times = known ? this.database.all<{ at: number }>('SELECT at FROM visits WHERE page = ?', known.id) : [];
    const seen = new Set(times.map(({ at }) => at));
    const fresh = visits.filter(({ at }) => !seen.has(at) && seen.add(at));
    if (fresh.length === 0) return 0;
    const score = fresh.reduce((sum, { arrival }) => sum + weights[arrival], 0);
    const chosen = fresh.filter(({ arrival }) => arrival === 'chosen').length;
    const insert = 'INSERT INTO pages (profile, url, origin, site, title, score, chosen) VALUES (?, ?, ?, ?, ?, ?, ?)';
    const id = known?.id ?? this.database.insert(insert, profile, url, origin, site, title, score, chosen);
    if (known) {
      const update = 'UPDATE pages SET score = score + ?, chosen = chosen + ?, title = ? WHERE id = ?';
      this.database.run(update, score, chosen, known.title || title, id);
      if (title && !known.title) this.words.set(id, this.cipher.decryptComparable(words) ?? '');
    } else this.words.addSealed(id, words);
    for (const { at, arrival } of fresh) this.#addVisit(profile, id, at, weights[arrival]);
    return fresh.length;
  }

  #addVisit(profile: string, page: number | null, at: number, weight: number): void {
    this.database.run(
      'INSERT INTO visits (profile, page, at, day, weight) VALUES (?, ?, ?, ?, ?)',
      ...[profile, page, at, new Date(at).toDateString(), weight],
    );
  }

  /** Never adds a page, so a tab that stays open cannot bring back what was cleared. */
  describe(profile: string, { url, title, icon }: PageLink): void {
    this.database.transaction(() => {
      const sql = 'UPDATE pages SET title = seal_text(?) WHERE profile = ? AND url = seal_text(?) RETURNING id, origin';
      const [page] = this.database.all<{ id: number; origin: string }>(sql, title, profile, url);
      if (!page) return;
      this.words.set(page.id, searchableText(url, title));
      if (icon) this.database.run('REPLACE INTO icons VALUES (?, ?, seal_text(?))', profile, page.origin, icon);
    });
  }

  /** The latest first, and each page once a day. */
  list(profile: string, query: string, most: number, before = { at: Number.MAX_SAFE_INTEGER, id: 0 }): Visit[] {
    const { sql, values, isFew } = this.words.condition('page', query);
    const source = isFew ? 'visits INDEXED BY visits_of_page' : 'visits';
    return this.database.all(
      `SELECT visits.id, ${linkColumns}, unseal_host(site) AS site, at FROM ${source} CROSS JOIN pages ON pages.id = page
       WHERE visits.profile = ? AND (visits.at, visits.id) < (?, ?) AND ${sql} AND NOT EXISTS
         (SELECT 1 FROM visits later WHERE later.page = pages.id AND later.day = visits.day AND (later.at, later.id) > (visits.at, visits.id))
       ORDER BY visits.at DESC, visits.id DESC LIMIT ?`,
      ...[profile, before.at, before.id, ...values, most],
    );
  }

  /** The most used first. */
  find(profile: string, query: string, most: number): PageLink[] {
    const { sql, values, isFew } = this.words.condition('id', query);
    const order = 'ORDER BY score DESC, id DESC';
    return this.database.all(
      `SELECT ${linkColumns} FROM pages WHERE id IN
         (SELECT id FROM pages ${isFew ? 'NOT INDEXED' : ''} WHERE profile = ? AND ${sql} ${order} LIMIT ?) ${order}`,
      ...[profile, ...values, most],
    );
  }

  /** The front pages of the most visited hosts. */
  top(profile: string, most: number): PageLink[] {
    return this.database.all(
      `SELECT unseal_host(origin) || '/' AS url, ${iconColumn},
         (SELECT unseal_text(title) FROM pages AS best WHERE best.profile = pages.profile AND best.origin = pages.origin
          ORDER BY best.url = seal_text(unseal_host(origin) || '/') DESC, best.score DESC LIMIT 1) AS title FROM
         (SELECT profile, origin, sum(score) AS score FROM pages WHERE profile = ? AND score > 0
          GROUP BY origin ORDER BY score DESC LIMIT ?) AS pages ORDER BY score DESC`,
      ...[profile, most],
    );
  }

  /** The origins that contain `text` and whose address the person has given, the most used first. */
  chosenOrigins(profile: string, text: string): string[] {
    const sql = `SELECT unseal_host(origin) AS name FROM pages INDEXED BY pages_chosen WHERE chosen > 0 AND profile = ?
      GROUP BY site, origin HAVING instr(name, ?) ORDER BY sum(chosen) DESC, name`;
    return this.database.all<{ name: string }>(sql, profile, text).map(({ name }) => name);
  }

  originsOf(profile: string, site: string): string[] {
    const sql = 'SELECT DISTINCT unseal_host(origin) AS name FROM pages WHERE profile = ? AND site = seal_text(?)';
    return this.database.all<{ name: string }>(sql, profile, site).map(({ name }) => name);
  }

  /**
   * The sites that the person has bookmarked or opened by their address, the most used first. They give "on Acme" its
   * meaning, so a site that a page led to is not among them.
   */
  familiarSites(): string[] {
    const sql = `SELECT unseal_host(site) AS name FROM (
        SELECT site, sum(chosen) AS uses FROM pages WHERE chosen > 0 GROUP BY site
        UNION ALL SELECT site, visits FROM earlier_sites
        UNION ALL SELECT DISTINCT site, 3 FROM bookmarks WHERE site > ''
      ) GROUP BY site ORDER BY sum(uses) DESC, name LIMIT 1000`;
    return this.database.all<{ name: string }>(sql).map(({ name }) => name);
  }

  removeVisit(id: number): void {
    this.#erase(() => this.#removeVisits('(page, day) = (SELECT page, day FROM visits WHERE id = ?)', id));
  }

  removePage(profile: string, url: string): void {
    this.#erase(() => this.database.run('DELETE FROM pages WHERE profile = ? AND url = seal_text(?)', profile, url));
  }

  removeSite(profile: string, site: string): void {
    this.#purge(() => {
      for (const table of ['pages', 'earlier_sites'])
        this.database.run(`DELETE FROM ${table} WHERE profile = ? AND site = seal_text(?)`, profile, site);
    });
  }

  clear(profile: string, since: number): void {
    this.#purge(() => {
      this.#removeVisits('profile = ? AND at >= ?', profile, since);
      this.database.run('DELETE FROM earlier_sites WHERE profile = ? AND at >= ?', profile, since);
    });
  }

  forgetProfile(profile: string): void {
    this.clear(profile, 0);
  }

  #removeVisits(condition: string, ...values: (string | number)[]): void {
    const rows = this.database.all<{ page: number }>(`DELETE FROM visits WHERE ${condition} RETURNING page`, ...values);
    const pages = JSON.stringify(rows.map(({ page }) => page));
    const touched = 'id IN (SELECT value FROM json_each(?))';
    this.database.run(
      `DELETE FROM pages WHERE ${touched} AND NOT EXISTS (SELECT 1 FROM visits WHERE page = pages.id)`,
      pages,
    );
    this.database.run(`${recount} WHERE ${touched}`, pages);
  }

  #purge(work: () => void): void {
    this.#erase(work);
    this.database.purge();
  }

  #erase(work: () => void): void {
    this.database.transaction(() => {
      work();
      this.database.run(
        'DELETE FROM icons WHERE NOT EXISTS (SELECT 1 FROM pages WHERE profile = icons.profile AND origin = icons.origin)',
      );
    });
    this.database.compactLog();
  }
}
