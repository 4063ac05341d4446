// What is stored of watches. Changing a shape here takes a migration.
import type { Schedule } from '../contract/routines.ts';
import type { WatchChange, WatchProblem } from '../contract/watches.ts';
import { Table } from './table.ts';

export interface Watch {
  id: string;
  name: string;
  url: string;
  /** Its key, which outlasts a change of name. */
  profile?: string;
  schedule?: Schedule;
  task?: string;
}

export interface WatchStatus {
  checkedAt?: number;
  problem?: WatchProblem;
  change?: WatchChange;
}

/** What one load says about whether it shows the page that was meant. */
export interface PageSigns {
  url: string;
  asksForPassword: boolean;
  offersSignIn: boolean;
  hasCaptcha: boolean;
  isLoading: boolean;
  /** The site's own data requests that failed. A status of 0 is no answer at all. */
  failedRequests: { path: string; status: number }[];
}

/** The page as it was last reported. Its text has passed the secrets filter. */
export interface Baseline {
  at: number;
  /** The lines that every load had. */
  lines: string[];
  /** Lines that were seen to come and go from one load to the next. */
  varying: string[];
  signs: PageSigns;
  /** How long after its load the page was still filling in. */
  lateMs: number;
}

export interface SavedWatch {
  watch: Watch;
  status: WatchStatus;
  dueAt?: number;
}

/** Watches, and the page text that they compare. All but their times and profiles is sealed. */
export class Watches extends Table {
  /** Oldest first. */
  list(): SavedWatch[] {
    return this.#select('TRUE');
  }

  load(id: string): SavedWatch | undefined {
    return this.#select('id = ?', id)[0];
  }

  dueBy(time: number): SavedWatch[] {
    return this.#select('due_at <= ?', time);
  }

  save(watch: Watch, dueAt: number | undefined): void {
    this.database.run(
      `INSERT INTO watches (id, profile, due_at, watch, status) VALUES (?, ?, ?, seal(?), seal('{}'))
       ON CONFLICT DO UPDATE SET due_at = excluded.due_at, watch = excluded.watch`,
      watch.id,
      watch.profile ?? null,
      dueAt ?? null,
      JSON.stringify(watch),
    );
  }

  setDue(id: string, dueAt: number | undefined): void {
    this.database.run('UPDATE watches SET due_at = ? WHERE id = ?', dueAt ?? null, id);
  }

  setStatus(id: string, status: WatchStatus): void {
    this.database.run('UPDATE watches SET status = seal(?) WHERE id = ?', JSON.stringify(status), id);
  }

  baselineOf(id: string): Baseline | undefined {
    const query = 'SELECT unseal(baseline) AS baseline FROM watches WHERE id = ? AND baseline IS NOT NULL';
    return this.database.all<{ baseline: string }>(query, id).map(({ baseline }) => JSON.parse(baseline))[0];
  }

  setBaseline(id: string, baseline: Baseline): void {
    this.database.run('UPDATE watches SET baseline = seal(?) WHERE id = ?', JSON.stringify(baseline), id);
  }

  delete(id: string): void {
    this.database.run('DELETE FROM watches WHERE id = ?', id);
    this.database.purge();
  }

  /** Erases what the profile's watches have read. Each starts again with a first look. */
  forgetPages(profile: string): void {
    this.database.run("UPDATE watches SET status = seal('{}'), baseline = NULL WHERE profile = ?", profile);
  }

  #select(where: string, ...values: (string | number)[]): SavedWatch[] {
    const columns = 'unseal(watch) AS watch, unseal(status) AS status, due_at AS dueAt';
    return this.database
      .all<{ watch: string; status: string; dueAt: number | null }>(
        `SELECT ${columns} FROM watches WHERE ${where} ORDER BY rowid`,
        ...values,
      )
      .map(({ watch, status, dueAt }) => ({
        watch: JSON.parse(watch),
        status: JSON.parse(status),
        dueAt: dueAt ?? undefined,
      }));
  }
}
