import path from 'node:path';
import { Conversations } from './conversations.ts';
import { Database } from './database.ts';
import { Owners } from './owners.ts';
import { Preferences } from './preferences.ts';
import { Runs } from './runs.ts';
import { Seal } from './seal.ts';

/** Everything that Belay remembers. The app and any number of commands can have it open at once. */
export class Store {
  readonly database: Database;
  readonly conversations: Conversations;
  readonly runs: Runs;
  readonly preferences: Preferences;
  readonly #owners: Owners;

  constructor(home: string) {
    const seal = new Seal(path.join(home, 'seal.key'));
    this.#owners = new Owners(path.join(home, 'locks'));
    this.database = new Database(path.join(home, 'belay.db'));
    this.conversations = new Conversations(this.database, seal);
    this.runs = new Runs(this.database, seal, this.#owners);
    this.preferences = new Preferences(this.database);
    try {
      this.runs.expireBookmarks();
    } catch (error) {
      this.close();
      throw error;
    }
  }

  close(): void {
    this.#owners.close();
    this.database.close();
  }
}
