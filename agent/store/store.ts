import path from 'node:path';
import { Attachments } from './attachments.ts';
import { Bookmarks } from './bookmarks.ts';
import type { StoreCipher } from './cipher.ts';
import { Conversations } from './conversations.ts';
import { Database } from './database.ts';
import { BrowsingHistory } from './history.ts';
import { RunOwners } from './owners.ts';
import { Passwords } from './passwords.ts';
import { Pictures } from './pictures.ts';
import { Preferences } from './preferences.ts';
import { Profiles } from './profiles.ts';
import { Routines } from './routines.ts';
import { Runs } from './runs.ts';
import { ScheduledTasks } from './scheduled-tasks.ts';
import { openSeal } from './seal.ts';
import { Settings } from './settings.ts';
import { SignIns } from './sign-ins.ts';
import { Vault } from './vault.ts';
import { Watches } from './watches.ts';

/** Everything that Belay remembers. The app and any number of commands can have it open at once. */
export class Store {
  readonly database: Database;
  readonly conversations: Conversations;
  readonly runs: Runs;
  readonly preferences: Preferences;
  readonly settings: Settings;
  readonly history: BrowsingHistory;
  readonly bookmarks: Bookmarks;
  readonly profiles: Profiles;
  readonly signIns: SignIns;
  readonly pictures: Pictures;
  readonly routines: Routines;
  readonly scheduledTasks: ScheduledTasks;
  readonly passwords: Passwords;
  readonly vault: Vault;
  readonly watches: Watches;
  readonly attachments: Attachments;
  /** Encrypts what must not lie in the database as plain text. */
  readonly cipher: StoreCipher;
  /** Where the cipher's key is. Nothing, if it is in the system's keyring. */
  readonly keyFile: string | undefined;
  readonly #owners: RunOwners;

  constructor(home: string) {
    this.#owners = new RunOwners(path.join(home, 'locks'));
    this.database = new Database(path.join(home, 'belay.db'));
    let cipher: StoreCipher;
    try {
      ({ cipher, keyFile: this.keyFile } = openSeal(this.database, home));
    } catch (error) {
      this.database.close();
      throw error;
    }
    this.conversations = new Conversations(this.database, cipher);
    this.runs = new Runs(this.database, cipher, this.#owners);
    this.preferences = new Preferences(this.database, cipher);
    this.settings = new Settings(this.database, cipher);
    this.history = new BrowsingHistory(this.database, cipher);
    this.bookmarks = new Bookmarks(this.database, cipher);
    this.profiles = new Profiles(this.database, cipher);
    this.signIns = new SignIns(this.database, cipher);
    this.pictures = new Pictures(this.database, cipher);
    this.routines = new Routines(this.database, cipher);
    this.scheduledTasks = new ScheduledTasks(this.database, cipher);
    this.watches = new Watches(this.database, cipher);
    this.passwords = new Passwords(this.database, cipher);
    this.vault = new Vault(this.database, cipher, () => this.passwords.matcher());
    this.cipher = cipher;
    this.attachments = new Attachments(this.database, cipher);
    try {
      this.runs.expireAbandoned();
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
