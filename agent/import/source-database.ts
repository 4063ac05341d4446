import fs from 'node:fs';
import Sqlite from 'better-sqlite3';
import { asDamage, damaged, newer, readSourceFile, SourceError } from './source-files.ts';
import { withJournalUndone, withWriteAheadLog } from './sqlite-logs.ts';

export interface DatabaseFormat {
  /** Gives the number of the file's format. */
  query: string;
  /** The latest that Belay has been tested on. */
  tested: number;
}

/** Browsers raise the number every few releases for changes that matter little here, so some years' worth is let through. */
const formatsAhead = 20;

/** Runs `read` on a copy in memory, which nothing can leave behind. Nothing, if the browser has not made the file yet. */
export function readDatabase<T>(
  file: string,
  { query, tested }: DatabaseFormat,
  read: (database: Sqlite.Database, format: number) => T,
): T | undefined {
  return asDamage(file, () => {
    const bytes = steadyCopy(file);
    if (!bytes?.length) return undefined;
    // These two bytes ask for a write-ahead log, which a database in memory cannot have.
    if (bytes.length > 20) bytes.fill(1, 18, 20);
    const database = new Sqlite(bytes, { readonly: true });
    let format = 0;
    try {
      format = Number(database.prepare(query).pluck().get());
      if (format > tested + formatsAhead) throw newer(file, format);
      if (database.pragma('quick_check(1)', { simple: true }) !== 'ok') throw damaged(file, 'it fails its own check');
      return read(database, format);
    } catch (error) {
      throw format > tested && /^no such/.test((error as Error).message) ? newer(file, format) : error;
    } finally {
      database.close();
    }
  });
}

/** The file and its logs as of one moment. A running browser may write between the reads, and then they are repeated. */
function steadyCopy(file: string): Buffer | undefined {
  for (let attempt = 0; attempt < 20; attempt++) {
    const before = stampOf(file);
    const [database, log, journal] = ['', '-wal', '-journal'].map((suffix) => readSourceFile(file + suffix));
    if (!database) return undefined;
    // The log may grow meanwhile: what it has committed stays valid until the file itself is written.
    if (stampOf(file) !== before) continue;
    if (database.length === 0 && !log && !journal) throw damaged(file, 'it is empty');
    const whole = log ? withWriteAheadLog(database, log) : database;
    return journal ? withJournalUndone(whole, journal) : whole;
  }
  throw new SourceError(`${file} keeps changing. Quit its browser and try again.`);
}

function stampOf(file: string): string {
  try {
    const { mtimeNs, size } = fs.statSync(file, { bigint: true });
    return `${mtimeNs} ${size}`;
  } catch {
    // Reading it says why.
    return '';
  }
}
