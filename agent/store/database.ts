import fs from 'node:fs';
import path from 'node:path';
import Sqlite from 'better-sqlite3';
import { migrations } from './migrations.ts';
import { StoreError } from './store-error.ts';

export { StoreError };

type Value = string | number | Buffer | null;

/** "BLAY", in the file's header, tells Belay's database from another program's. */
const applicationId = 0x424c4159;

/** Rows in one INSERT. More gain nothing. */
const rowsAtOnce = 50;

/** SQLite, migrated to this version, with its errors put in the person's words. */
export class Database {
  readonly file: string;
  readonly #sqlite: Sqlite.Database;
  readonly #statements = new Map<string, Sqlite.Statement<Value[]>>();

  constructor(file: string) {
    this.file = file;
    this.#sqlite = this.#explained(() => {
      fs.mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
      if (!fs.existsSync(file)) fs.writeFileSync(file, '', { mode: 0o600, flag: 'a' });
      return new Sqlite(file, { timeout: 5000 });
    });
    try {
      this.#explained(() => this.#prepare());
    } catch (error) {
      this.close();
      throw error;
    }
  }

  /** Returns the number of rows changed. */
  run(sql: string, ...values: Value[]): number {
    return this.#explained(() => this.#statement(sql).run(...values).changes);
  }

  /** Returns the id of the new row. */
  insert(sql: string, ...values: Value[]): number {
    return this.#explained(() => Number(this.#statement(sql).run(...values).lastInsertRowid));
  }

  /** Many rows to a statement. `target` is a table with its columns. Call it in a transaction, which a failure undoes. */
  insertAll(target: string, rows: Value[][]): void {
    const marks = `(${rows[0]?.map(() => '?')})`;
    for (let at = 0; at < rows.length; ) {
      const count = rows.length - at < rowsAtOnce ? 1 : rowsAtOnce;
      const values = ([] as Value[]).concat(...rows.slice(at, at + count));
      // Without OR FAIL, SQLite would keep a journal for each statement.
      this.run(`INSERT OR FAIL INTO ${target} VALUES ${Array(count).fill(marks)}`, ...values);
      at += count;
    }
  }

  all<Row>(sql: string, ...values: Value[]): Row[] {
    return this.#explained(() => this.#statement(sql).all(...values) as Row[]);
  }

  transaction<T>(work: () => T): T {
    return this.#explained(() => this.#sqlite.transaction(work).immediate());
  }

  /** Every commit survives a crash of Belay. One made in here also survives a power cut. */
  durably(work: () => void): void {
    this.#sqlite.pragma('synchronous = FULL');
    try {
      work();
    } finally {
      this.#sqlite.pragma('synchronous = NORMAL');
    }
  }

  /** For a process that is about to write much: it spends memory to write each page to the disk fewer times. */
  expectBulkWrites(): void {
    for (const setting of ['temp_store = MEMORY', 'cache_size = -128000', 'wal_autocheckpoint = 16000'])
      this.#sqlite.pragma(setting);
  }

  /** In bytes, on the disk that holds the database. */
  freeSpace(): number {
    try {
      const { blocks, bavail, bsize } = fs.statfsSync(this.file);
      if (blocks > 0) return bavail * bsize;
    } catch {
      // Not every network drive tells.
    }
    return Number.POSITIVE_INFINITY;
  }

  /** Moves the log into the main file, so that no copy of deleted rows stays behind in it. False if a reader is in the way. */
  compactLog(): boolean {
    return this.#explained(() => this.#sqlite.pragma('wal_checkpoint(TRUNCATE)', { simple: true })) === 0;
  }

  /** SQLite blanks a deleted row, but not the copies left where it once moved the row. Rewriting the file does. */
  purge(): boolean {
    this.run('VACUUM');
    return this.compactLog();
  }

  /** For work that a migration shares, and that therefore takes SQLite itself. It runs in one transaction. */
  withSqlite<T>(work: (sqlite: Sqlite.Database) => T): T {
    return this.transaction(() => work(this.#sqlite));
  }

  /** Makes a function callable from SQL. A query calls one that `isPure` only once for a constant. */
  define<Input>(name: string, work: (input: Input) => Value, isPure = false): void {
    this.#sqlite.function(name, { deterministic: isPure }, (input) => work(input as Input));
  }

  close(): void {
    this.#sqlite.close();
  }

  #prepare(): void {
    // Checked before anything is written, the journal mode included.
    const upToDate = this.#version() === migrations.length;
    for (const setting of ['journal_mode = WAL', 'synchronous = NORMAL', 'foreign_keys = ON', 'secure_delete = ON'])
      this.#sqlite.pragma(setting);
    this.#sqlite.function('fold', { deterministic: true }, (text) => String(text).toLowerCase());
    if (upToDate) return;
    this.transaction(() => {
      for (const migration of migrations.slice(this.#version())) {
        if (typeof migration === 'string') this.#sqlite.exec(migration);
        else migration(this.#sqlite);
      }
      this.#sqlite.pragma(`application_id = ${applicationId}`);
      this.#sqlite.pragma(`user_version = ${migrations.length}`);
    });
  }

  #version(): number {
    const [header] = this.all<{ version: number; owner: number; tables: number }>(
      `SELECT user_version AS version, application_id AS owner, (SELECT count(*) FROM sqlite_schema) AS tables
       FROM pragma_user_version, pragma_application_id`,
    );
    if (!header || (header.tables > 0 && header.owner !== applicationId))
      throw new StoreError(`${this.file} is not Belay's database. Move it away, or choose another BELAY_HOME.`);
    if (header.version > migrations.length)
      throw new StoreError(`${this.file} was written by a newer Belay. Update Belay to open it; nothing was changed.`);
    return header.version;
  }

  #statement(sql: string): Sqlite.Statement<Value[]> {
    const statement = this.#statements.get(sql) ?? this.#sqlite.prepare<Value[]>(sql);
    this.#statements.set(sql, statement);
    return statement;
  }

  #explained<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      const advice = adviceFor(String((error as { code?: unknown }).code), this.file);
      throw advice ? new StoreError(advice, { cause: error }) : error;
    }
  }
}

function adviceFor(code: string, file: string): string | undefined {
  if (/^(SQLITE_FULL|SQLITE_IOERR|ENOSPC|EDQUOT|EFBIG)/.test(code))
    return `Belay cannot write to ${file}: the disk is full or failing. Free some space and try again; what was saved is kept.`;
  if (/^SQLITE_(BUSY|LOCKED)/.test(code))
    return `${file} is locked by another program. Close that program and try again.`;
  if (/^SQLITE_(CORRUPT|NOTADB)/.test(code))
    return `${file} is damaged, and Belay has left it as it is. Restore it from a backup, or move it away to start afresh.`;
  if (/^(SQLITE_CANTOPEN|SQLITE_READONLY|EACCES|EPERM|EROFS|ENOTDIR|EEXIST|ENOENT)/.test(code))
    return `Belay cannot write to ${file}. Check the folder and its permissions, or choose another BELAY_HOME.`;
  return undefined;
}
