import path from 'node:path';
import type { RequestType } from '@ghostery/adblocker';
import type { HeldRequest } from '../browser/port.ts';
import { hostOf, isPrivateAddress, siteOf } from '../gate/sites.ts';
import { type BlockingSettings, blockingSettings } from '../store/blocking-settings.ts';
import type { Store } from '../store/store.ts';
import { FilterLists } from './filter-lists.ts';

export type PageRequest = Pick<HeldRequest, 'url' | 'kind' | 'resourceType' | 'referrer'>;

const typeOfKind: Record<Exclude<HeldRequest['kind'], 'page'>, RequestType> = {
  frame: 'sub_frame',
  beacon: 'ping',
  socket: 'websocket',
  'socket-frame': 'websocket',
  resource: 'other',
  other: 'xhr',
};
const resourceTypes: RequestType[] = ['image', 'script', 'stylesheet', 'font', 'media'];

/** The lists are written for the public web. Their general rules would break intranets and sites under development. */
const isLocal = (url: string): boolean => isPrivateAddress(url) || hostOf(url).endsWith('.test');

/** Says which requests are adverts or trackers, by the lists and the person's choices. */
export class AdBlocker {
  static readonly #all = new WeakMap<Store, AdBlocker>();
  readonly lists: FilterLists;
  readonly #store: Store;

  /** The person's tabs and every conversation share one, so that the lists are in memory once. */
  static of(store: Store): AdBlocker {
    const blocker = AdBlocker.#all.get(store) ?? new AdBlocker(store);
    AdBlocker.#all.set(store, blocker);
    return blocker;
  }

  private constructor(store: Store) {
    this.#store = store;
    this.lists = new FilterLists(path.dirname(store.database.file));
  }

  /** Pages must still load when the choices cannot be read. Settings and `belay doctor` say what is wrong. */
  get choices(): BlockingSettings {
    try {
      return this.#store.settings.read(blockingSettings);
    } catch {
      return blockingSettings.usual;
    }
  }

  /** `page` is the address of the tab that asks. A top-level load is never blocked. */
  blocks({ url, kind, resourceType, referrer }: PageRequest, page: string): boolean {
    if (kind === 'page') {
      // The page's own requests will need the lists, which can load while it is on its way.
      if (!isLocal(url) && this.choices.on) setTimeout(() => this.lists.load(), 1);
      return false;
    }
    if (isLocal(url)) return false;
    const { on, exempt } = this.choices;
    // A page's first requests can come before its tab has the new address.
    if (!on || [page, referrer ?? ''].some((asker) => exempt.includes(siteOf(asker)))) return false;
    const type = resourceTypes.find((name) => name === resourceType) ?? typeOfKind[kind];
    // Rules name a socket by its own scheme.
    const address = type === 'websocket' ? url.replace(/^http/, 'ws') : url;
    return this.lists.matches({ url: address, sourceUrl: referrer || page, type });
  }
}
