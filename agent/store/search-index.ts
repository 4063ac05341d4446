import { setTimeout as delay } from 'node:timers/promises';
import { searchTerms } from '../library/search.ts';
import type { Database } from './database.ts';

/** With this many matches, a query ends sooner by going through its rows in order than by looking each match up. */
const many = 1000;
/** A few milliseconds of decrypting. */
const rowsAtOnce = 500;

/** An SQL condition on a row's id, with its values. */
export interface SearchCondition {
  sql: string;
  values: string[];
  /** The condition lists the ids, so a query should start from them. */
  isFew: boolean;
}

/** The words by which pages or bookmarks are found. They are sealed on the disk, so a search runs on a copy in memory. */
export class SearchIndex {
  readonly #database: Database;
  readonly #table: string;
  /** It may still hold a deleted row's id, which then joins with nothing. */
  readonly #words = new Map<number, string>();
  /** Every write gets a higher revision, so those of another process are picked up too. */
  #revision = 0;
  #matches = new Set<number>();

  constructor(database: Database, table: 'page_words' | 'bookmark_words') {
    this.#database = database;
    this.#table = table;
    database.define(`matches_${table}`, (id: number) => Number(this.#matches.has(id)));
  }

  set(id: number, words: string): void {
    this.#database.run(`REPLACE INTO ${this.#table} (item, words) VALUES (?, seal_text(?))`, id, words);
  }

  /** Holds where `column` is the id of a row with every word of the query. It is good until the next search. */
  condition(column: string, query: string): SearchCondition {
    const terms = searchTerms(query);
    if (terms.length === 0) return { sql: 'true', values: [], isFew: false };
    while (this.#readMore());
    this.#matches = new Set();
    for (const [id, words] of this.#words) if (terms.every((term) => words.includes(term))) this.#matches.add(id);
    if (this.#matches.size >= many) return { sql: `matches_${this.#table}(${column})`, values: [], isFew: false };
    const ids = JSON.stringify([...this.#matches]);
    return { sql: `${column} IN (SELECT value FROM json_each(?))`, values: [ids], isFew: true };
  }

  /** Reads the words a few at a time, so that the first search need not. */
  async preload(): Promise<void> {
    do await delay(1, undefined, { ref: false });
    while (this.#readMore());
  }

  #readMore(): boolean {
    const rows = this.#database.all<{ revision: number; item: number; words: string }>(
      `SELECT revision, item, unseal_text(words) AS words FROM ${this.#table} WHERE revision > ? ORDER BY revision LIMIT ?`,
      ...[this.#revision, rowsAtOnce],
    );
    for (const { item, words } of rows) this.#words.set(item, words);
    this.#revision = rows.at(-1)?.revision ?? this.#revision;
    return rows.length === rowsAtOnce;
  }
}
