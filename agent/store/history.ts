import { withoutCredentials } from '../contract/addresses.ts';
import type { PageLink, Visit } from '../contract/calls/library.ts';
import { siteOf } from '../gate/sites.ts';
import { searchableText } from '../library/search.ts';
import { HistoryImport, type ImportedPage, type WrittenVisits } from './history-import.ts';
import { SearchIndex } from './search-index.ts';
import { StoreError } from './store-error.ts';
import { Table } from './table.ts';
import { dayOf, type VisitOrigin, weights } from './visits.ts';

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
      const sql = 'INSERT INTO visits (profile, page, at, day, weight) VALUES (?, ?, ?, ?, ?)';
      this.database.run(sql, profile, page?.id ?? null, at, dayOf(at), weight);
    });
  }

  /**
   * Adds the visits that are not there yet, and then calls `finish` with their number. If either fails, the visits are
   * taken back.
   */
  merge<T>(
    profile: string,
    pages: ImportedPage[],
    onProgress: (visitsDone: number) => void,
    finish: (added: number) => T,
  ): T {
    const written: WrittenVisits[] = [];
    try {
      for (const step of new HistoryImport(this.database, this.cipher).steps(profile, pages)) {
        written.push(step);
        onProgress(step.done);
      }
      return finish(written.reduce((sum, { after, last }) => sum + last - after, 0));
    } catch (cause) {
      const outcome = this.#takeBack(profile, written)
        ? 'Nothing was imported.'
        : 'Part of the history was imported. Import again to add the rest.';
      throw new StoreError(`${(cause as Error).message} ${outcome}`, { cause });
    }
  }

  #takeBack(profile: string, written: WrittenVisits[]): boolean {
    try {
      for (const { after, last } of written)
        this.#erase(() => this.#removeVisits('id > ? AND id <= ? AND +profile = ?', after, last, profile));
      return true;
    } catch {
      // Deleting needs room on the disk too.
      return false;
    }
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
