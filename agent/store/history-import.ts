import { siteOf } from '../gate/sites.ts';
import { searchableText } from '../library/search.ts';
import { Table } from './table.ts';
import { dayOf, type VisitOrigin, weights } from './visits.ts';

/** A page from another browser's history. `url` is a parsed web address without credentials, and no other page's. */
export interface ImportedPage {
  url: string;
  title: string;
  visits: { at: number; arrival: VisitOrigin }[];
}

type SealedPage = ImportedPage & { origin: string; site: string; words: string };

/** The ids that one step gave its visits: above `after`, up to `last`. */
export interface WrittenVisits {
  after: number;
  last: number;
}

/** A few tenths of a second of writing. Each commit rewrites most of two indexes, so smaller steps cost more in all. */
const visitsAtOnce = 10_000;

/** Writes another browser's history a little at a time, since the window and every run wait while a process writes. */
export class HistoryImport extends Table {
  /** Adds the visits that are not there yet. Each step is committed when it is yielded. */
  *steps(profile: string, pages: ImportedPage[]): Iterable<WrittenVisits & { done: number }> {
    const { cipher } = this;
    // No query compares titles or words, and a random nonce costs less.
    const seal = (text: string): string => text && cipher.encryptText(text).toString('base64');
    const hosts = new Map<string, Pick<SealedPage, 'origin' | 'site'>>();
    // In the order of their index, of which each step then reads and rewrites only a small part.
    const sorted = pages
      .map((page) => ({ page, url: cipher.encryptComparable(page.url) }))
      .sort((one, other) => (one.url < other.url ? -1 : 1));
    let [done, stepEnd] = [0, visitsAtOnce];
    const step: SealedPage[] = [];
    for (const [index, { page, url }] of sorted.entries()) {
      const name = page.url.slice(0, page.url.indexOf('/', 'https://'.length));
      const { origin, site } = hosts.get(name) ?? {
        origin: cipher.encryptComparable(name),
        site: cipher.encryptComparable(siteOf(name)),
      };
      hosts.set(name, { origin, site });
      const words = seal(searchableText(page.url, page.title));
      step.push({ url, origin, site, title: seal(page.title), words, visits: page.visits });
      done += page.visits.length;
      if (done < stepEnd && index < sorted.length - 1) continue;
      yield { ...this.database.transaction(() => this.#write(profile, step.splice(0))), done };
      stepEnd = done + visitsAtOnce;
    }
  }

  #write(profile: string, step: SealedPage[]): WrittenVisits {
    const sql = 'SELECT id, url, title FROM pages WHERE profile = ? AND url BETWEEN ? AND ?';
    const range = [step[0]?.url ?? '', step.at(-1)?.url ?? ''];
    const stored = this.database.all<{ id: number; url: string; title: string }>(sql, profile, ...range);
    const byAddress = new Map(stored.map((page) => [page.url, page]));
    const rows: Record<'pages' | 'words' | 'visits', (string | number)[][]> = { pages: [], words: [], visits: [] };
    let lastPage = this.#lastId('pages');
    for (const { url, origin, site, title, words, visits } of step) {
      const known = byAddress.get(url);
      const times = known ? this.database.all<{ at: number }>('SELECT at FROM visits WHERE page = ?', known.id) : [];
      const seen = new Set(times.map(({ at }) => at));
      const fresh = visits.filter(({ at }) => !seen.has(at) && seen.add(at));
      if (fresh.length === 0) continue;
      const score = fresh.reduce((sum, { arrival }) => sum + weights[arrival], 0);
      const chosen = fresh.filter(({ arrival }) => arrival === 'chosen').length;
      const id = known?.id ?? ++lastPage;
      if (known) {
        const update = 'UPDATE pages SET score = score + ?, chosen = chosen + ?, title = ? WHERE id = ?';
        this.database.run(update, score, chosen, known.title || title, id);
        if (title && !known.title) this.database.run('REPLACE INTO page_words (item, words) VALUES (?, ?)', id, words);
      } else {
        rows.pages.push([id, profile, url, origin, site, title, score, chosen]);
        rows.words.push([id, words]);
      }
      for (const { at, arrival } of fresh) rows.visits.push([profile, id, at, dayOf(at), weights[arrival]]);
    }
    const after = this.#lastId('visits');
    this.database.insertAll('pages (id, profile, url, origin, site, title, score, chosen)', rows.pages);
    this.database.insertAll('page_words (item, words)', rows.words);
    this.database.insertAll('visits (profile, page, at, day, weight)', rows.visits);
    return { after, last: this.#lastId('visits') };
  }

  #lastId(table: 'pages' | 'visits'): number {
    return this.database.all<{ id: number | null }>(`SELECT max(id) AS id FROM ${table}`)[0]?.id ?? 0;
  }
}
