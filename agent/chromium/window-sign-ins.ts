import { hash } from 'node:crypto';
import { serialQueue } from '../base/serial-queue.ts';
import type { Cookie } from '../browser/port.ts';
import { profileKey } from '../contract/profiles.ts';
import { restoreDatabase } from '../page/restore-database.ts';
import type { StoredCookie } from './cookies.ts';
import type { HeadlessProfile } from './headless-profile.ts';
import type { VisitedOrigins } from './visited-origins.ts';

export const cookiePlace = 'cookies';
export const databasePlace = (origin: string): string => `${origin} databases`;

export const cookieId = ({ name, domain, path, partitionKey, _crHasCrossSiteAncestor }: StoredCookie): string =>
  JSON.stringify([name, domain, path, partitionKey, _crHasCrossSiteAncestor]);

/** A cookie or stored item that the headless profile has been given, with a digest of its value. */
export interface Carried {
  id: string;
  digest: string;
  /** It has left the window by running out, which is no sign-out. */
  ranOut?: boolean;
  /** What the site has since replaced the cookie with, in a headless run that has ended. */
  renewed?: Cookie;
}

/** What the window's profiles hold, by a profile's key. A place is `cookiePlace`, an origin or its `databasePlace`. */
export interface SignInCopies {
  revision(profile: string, place: string): number;
  cookies(profile: string): Cookie[];
  storage(profile: string, place: string): [string, string][];
  carried(profile: string, place: string): Carried[];
  noteCarried(profile: string, place: string, carried: Carried[]): void;
  visitedIn(folder: string): VisitedOrigins;
}

export const digestOf = (value: string): string => hash('sha256', value, 'base64');
const expired = (cookie: Cookie): Cookie => ({ ...cookie, expires: 1 });

// Each removes what is outdated, and then adds the entries that are missing.
const localStorageUpdate = `(entries, outdated) => {
  for (const key of outdated) localStorage.removeItem(key);
  for (const [key, value] of entries) if (localStorage.getItem(key) === null) localStorage.setItem(key, value);
}`;
// Another tab may hold a database open for good, and the load that waits for this must not wait with it.
const databaseUpdate = `(entries, outdated) => new Promise((resolve) => {
  const deletions = outdated.map((name) => Object.assign(indexedDB.deleteDatabase(name), { onblocked: resolve }));
  const deleted = deletions.map((deletion) => new Promise((done) => (deletion.onsuccess = deletion.onerror = done)));
  Promise.all([...deleted, ...entries.map((entry) => (${restoreDatabase})(...entry))]).then(resolve, resolve);
})`;

/**
 * Brings the window's sign-ins into a headless profile. Only what the window has changed since the last time replaces
 * or removes anything, so a newer sign-in made headless stays.
 */
export class WindowSignIns {
  readonly #profile: HeadlessProfile;
  readonly #key: string;
  readonly #copies: SignInCopies;
  readonly #enqueue = serialQueue();
  /** The revision of each place that this browser is up to date with. */
  readonly #seen = new Map<string, number>();

  constructor(profile: HeadlessProfile, copies: SignInCopies) {
    this.#profile = profile;
    this.#key = profileKey(profile.ref);
    this.#copies = copies;
  }

  carryCookies(): Promise<void> {
    return this.#ifRevised(cookiePlace, async () => {
      const cookies = this.#copies.cookies(this.#key);
      const values = cookies.map((cookie): [string, string] => [cookieId(cookie), cookie.value]);
      const { now, changed, gone } = this.#compare(cookiePlace, values);
      if (now.length + gone.size === 0) return;
      const own = await this.#profile.cookies();
      const held = new Set(own.map(cookieId));
      const isFirst = !this.#seen.has(cookiePlace);
      const isWanted = (id: string): boolean => changed.has(id) || (isFirst && !held.has(id));
      const removed = own.filter((cookie) => {
        const carried = gone.get(cookieId(cookie));
        return carried && (!carried.ranOut || carried.digest === digestOf(cookie.value));
      });
      await this.#setCookies([...removed.map(expired), ...cookies.filter((cookie) => isWanted(cookieId(cookie)))]);
      this.#copies.noteCarried(this.#key, cookiePlace, now);
    });
  }

  async carryStorage(origin: string): Promise<void> {
    await this.#carry(origin, origin, localStorageUpdate);
    await this.#carry(origin, databasePlace(origin), databaseUpdate);
  }

  /** For origins that a service worker may serve, with no request to wait for, or that must forget a sign-in. */
  async carryChangedStorage(origins: string[]): Promise<void> {
    const hasChanged = (place: string): boolean => {
      const { changed, gone } = this.#compare(place, this.#copies.storage(this.#key, place));
      return changed.size + gone.size > 0;
    };
    for (const origin of origins) if ([origin, databasePlace(origin)].some(hasChanged)) await this.carryStorage(origin);
  }

  #carry(origin: string, place: string, update: string): Promise<void> {
    return this.#ifRevised(place, async () => {
      const entries = this.#copies.storage(this.#key, place);
      const { now, changed, gone } = this.#compare(place, entries);
      if (now.length + gone.size === 0) return;
      await this.#profile.evaluateAt(
        origin,
        `(${update})(...${JSON.stringify([entries, [...changed, ...gone.keys()]])})`,
      );
      this.#copies.noteCarried(this.#key, place, now);
    });
  }

  /**
   * Chromium's folder is not encrypted with the person's key, so the window's cookies do not stay in it. Those that a
   * site has renewed are noted for the window, whose old value may no longer be good.
   */
  handCookiesBack(): Promise<void> {
    return this.#enqueue(async () => {
      const own = new Map((await this.#profile.cookies()).map((cookie) => [cookieId(cookie), cookie]));
      const carried = this.#copies.carried(this.#key, cookiePlace);
      const unchanged: Cookie[] = [];
      for (const entry of carried) {
        const cookie = own.get(entry.id);
        if (cookie && digestOf(cookie.value) === entry.digest) unchanged.push(cookie);
        else entry.renewed = cookie;
      }
      await this.#setCookies(unchanged.map(expired));
      this.#copies.noteCarried(this.#key, cookiePlace, carried);
    });
  }

  #ifRevised(place: string, carry: () => Promise<void>): Promise<void> {
    return this.#enqueue(async () => {
      const revision = this.#copies.revision(this.#key, place);
      if (revision === this.#seen.get(place)) return;
      await carry();
      this.#seen.set(place, revision);
    });
  }

  /** How the window's values differ from those that were last carried. */
  #compare(place: string, values: [id: string, value: string][]) {
    const before = new Map(this.#copies.carried(this.#key, place).map((carried) => [carried.id, carried]));
    const now = values.map(([id, value]): Carried => ({ id, digest: digestOf(value) }));
    const changed = new Set(now.filter(({ id, digest }) => before.get(id)?.digest !== digest).map(({ id }) => id));
    for (const { id } of now) before.delete(id);
    return { now, changed, gone: before };
  }

  /** Chromium refuses a whole list for one cookie that it finds invalid, which must not cost the others. */
  async #setCookies(cookies: Cookie[]): Promise<void> {
    const add = (some: Cookie[]): Promise<void> => this.#profile.addCookies(some);
    await add(cookies).catch(() => Promise.allSettled(cookies.map((cookie) => add([cookie]))));
  }
}
