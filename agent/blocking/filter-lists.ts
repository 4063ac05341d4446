import fs from 'node:fs';
import path from 'node:path';
import type { FiltersEngine, RequestType } from '@ghostery/adblocker';
import { lazyRequire } from '../base/lazy-require.ts';
import { root } from '../programs/electron.ts';

const adblocker = lazyRequire<typeof import('@ghostery/adblocker')>('@ghostery/adblocker');

/** Change the date along with the lists in `resources/filters`. */
const shipped = { file: path.join(root, 'out', 'filters', 'engine.bin'), date: Date.UTC(2025, 9, 31) };

/** The compiled lists: those that the build holds, or newer ones that were downloaded. They load on first use. */
export class FilterLists {
  readonly #downloaded: string;
  #loaded: { engine?: FiltersEngine; date?: number } | undefined;

  constructor(home: string) {
    this.#downloaded = path.join(home, 'filters.bin');
  }

  /** When the lists in use were fetched. Nothing, if none can be read. */
  get date(): number | undefined {
    return this.load().date;
  }

  /** `sourceUrl` is the document that asks. */
  matches(request: { url: string; sourceUrl: string; type: RequestType }): boolean {
    return this.load().engine?.match(adblocker().Request.fromRawDetails(request)).match ?? false;
  }

  /** Another process reads either the old file or the whole of the new one. */
  replace(bytes: Uint8Array): void {
    const unfinished = `${this.#downloaded}.part`;
    fs.writeFileSync(unfinished, bytes);
    fs.renameSync(unfinished, this.#downloaded);
    this.#loaded = undefined;
  }

  load(): { engine?: FiltersEngine; date?: number } {
    this.#loaded ??= this.#readNewest();
    return this.#loaded;
  }

  #readNewest() {
    const date = fs.statSync(this.#downloaded, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    for (const list of date > shipped.date ? [{ file: this.#downloaded, date }, shipped] : [shipped]) {
      try {
        return { engine: adblocker().FiltersEngine.deserialize(fs.readFileSync(list.file)), date: list.date };
      } catch (error) {
        // It is damaged, or another version of the engine wrote it.
        console.error(`belay: the filter lists in ${list.file} are not used. ${(error as Error).message}`);
      }
    }
    return {};
  }
}
