import type { Cookie } from '../browser/port.ts';
import { VisitedOrigins } from '../chromium/visited-origins.ts';
import {
  type Carried,
  cookieId,
  cookiePlace,
  databasePlace,
  digestOf,
  type SignInCopies,
} from '../chromium/window-sign-ins.ts';
import { Table } from './table.ts';

type Kind = 'copy' | 'carried';
const where = 'WHERE profile = ? AND kind = ? AND place = seal_text(?)';
/** The place of imported cookies that the window has not taken yet. */
const importedPlace = 'imported';
/** Has an entry while the copy in `place` lacks something. */
const partialPlace = (place: string): string => `${place} partial`;
const placesOf = (origin: string): string[] => [origin, databasePlace(origin)];

/** Where both have a cookie, the one in `newer` counts. */
const overlaid = (older: Cookie[], newer: Cookie[]): Cookie[] => [
  ...new Map([...older, ...newer].map((cookie) => [cookieId(cookie), cookie])).values(),
];

/** An encrypted copy of each named profile's cookies, local storage and IndexedDB in the window, for headless runs. */
export class SignIns extends Table implements SignInCopies {
  revision(profile: string, place: string): number {
    const query = `SELECT revision FROM sign_ins ${where}`;
    return this.database.all<{ revision: number }>(query, profile, 'copy', place)[0]?.revision ?? 0;
  }

  cookies(profile: string): Cookie[] {
    return this.#read(profile, 'copy', cookiePlace);
  }

  /** `hasRestarted`: the app has dropped its session cookies since the last copy. */
  keepCookies(profile: string, inWindow: Cookie[], hasRestarted: boolean): void {
    this.database.transaction(() => {
      const cookies = overlaid(inWindow, this.importedCookies(profile));
      const digests = new Map(cookies.map((cookie) => [cookieId(cookie), digestOf(cookie.value)]));
      const hasRunOut = ({ expires }: Cookie): boolean => (expires < 0 ? hasRestarted : expires * 1000 < Date.now());
      const ranOut = new Set(this.cookies(profile).filter(hasRunOut).map(cookieId)).difference(digests);
      const carried = this.carried(profile, cookiePlace);
      for (const entry of carried) {
        if (ranOut.has(entry.id)) entry.ranOut = true;
        if (digests.get(entry.id) !== entry.digest) entry.renewed = undefined;
      }
      this.noteCarried(profile, cookiePlace, carried);
      this.#write(profile, 'copy', cookiePlace, cookies);
    });
  }

  /** Headless runs have these at once, in place of any of their own. The window takes them when it is next open. */
  importCookies(profile: string, cookies: Cookie[]): void {
    const ids = new Set(cookies.map(cookieId));
    this.database.transaction(() => {
      for (const place of [importedPlace, cookiePlace])
        this.#write(profile, 'copy', place, overlaid(this.#read(profile, 'copy', place), cookies));
      // No value has an empty digest, so each counts as changed.
      const carried = this.carried(profile, cookiePlace).map((one) =>
        ids.has(one.id) ? { id: one.id, digest: '' } : one,
      );
      this.noteCarried(profile, cookiePlace, carried);
    });
  }

  importedCookies(profile: string): Cookie[] {
    return this.#read(profile, 'copy', importedPlace);
  }

  /** Another import may have added more while the window was taking these. */
  noteTaken(profile: string, cookies: Cookie[]): void {
    const taken = new Set(cookies.map((cookie) => JSON.stringify(cookie)));
    this.database.transaction(() => {
      const left = this.importedCookies(profile).filter((cookie) => !taken.has(JSON.stringify(cookie)));
      this.#write(profile, 'copy', importedPlace, left);
    });
  }

  /** What headless runs have been given in place of cookies that the window still holds. */
  renewedCookies(profile: string): Cookie[] {
    return this.carried(profile, cookiePlace).flatMap(({ renewed }) => renewed ?? []);
  }

  storage(profile: string, place: string): [string, string][] {
    return this.#read(profile, 'copy', place);
  }

  keepStorage(profile: string, place: string, entries: [string, string][], isPartial = false): void {
    this.#write(profile, 'copy', place, entries);
    this.#write(profile, 'copy', partialPlace(place), isPartial ? [true] : []);
  }

  isPartial(profile: string, origin: string): boolean {
    return placesOf(origin).some((place) => this.revision(profile, partialPlace(place)) > 0);
  }

  carried(profile: string, place: string): Carried[] {
    return this.#read(profile, 'carried', place);
  }

  noteCarried(profile: string, place: string, carried: Carried[]): void {
    this.#write(profile, 'carried', place, carried);
  }

  visitedIn(folder: string): VisitedOrigins {
    return new VisitedOrigins(folder, this.cipher);
  }

  forgetStorage(profile: string, origins: string[]): void {
    const query = 'DELETE FROM sign_ins WHERE profile = ? AND place IN (SELECT seal_text(value) FROM json_each(?))';
    const places = origins.flatMap(placesOf);
    this.database.run(query, profile, JSON.stringify([...places, ...places.map(partialPlace)]));
  }

  forgetProfile(profile: string): void {
    this.database.run('DELETE FROM sign_ins WHERE profile = ?', profile);
  }

  #read<Entry>(profile: string, kind: Kind, place: string): Entry[] {
    const [row] = this.database.all<{ entries: Buffer }>(`SELECT entries FROM sign_ins ${where}`, profile, kind, place);
    return this.cipher.decrypt<Entry[]>(row?.entries ?? null) ?? [];
  }

  #write(profile: string, kind: Kind, place: string, entries: unknown[]): void {
    if (JSON.stringify(entries) === JSON.stringify(this.#read(profile, kind, place))) return;
    const row = [profile, kind, place];
    if (entries.length === 0) this.database.run(`DELETE FROM sign_ins ${where}`, ...row);
    else
      this.database.run(
        'REPLACE INTO sign_ins VALUES (NULL, ?, ?, seal_text(?), ?)',
        ...row,
        this.cipher.encrypt(entries),
      );
  }
}
