import { randomUUID } from 'node:crypto';
import { addressLine, isSameAddress, isWhole, PostalAddress } from '../../agent/contract/postal-addresses.ts';
import { readAbout } from '../../agent/store/about.ts';
import { putAddress, savedAddresses } from '../../agent/store/postal-addresses.ts';
import type { Store } from '../../agent/store/store.ts';
import type { PageStates } from '../page/states.ts';
import type { Tab } from '../tabs/tab.ts';

/** For one tab: offers to save the address that the person has just sent. Nothing is stored before they agree. */
export class AddressOffers {
  readonly #tab: Tab;
  readonly #store: Store;
  readonly #states: PageStates;
  #pending: { id: string; address: PostalAddress } | undefined;

  constructor(tab: Tab, store: Store, states: PageStates) {
    this.#tab = tab;
    this.#store = store;
    this.#states = states;
  }

  sent(sent: unknown): void {
    const { profile, activity, guard } = this.#tab;
    // Temporary and private tabs both have a fresh profile.
    if (profile.kind === 'fresh' || activity === 'driving' || guard?.personActedLast === false) return;
    const address = PostalAddress.safeParse(sent).data;
    if (!address || !isWhole(address)) return;
    this.#offer(this.#isKnown(address) ? undefined : address);
  }

  answer(id: string, saves: boolean): void {
    if (this.#pending?.id !== id) return;
    const { address } = this.#pending;
    // Another tab may have offered the same one.
    if (saves && !this.#isKnown(address)) putAddress(this.#store.settings, address);
    this.#offer(undefined);
  }

  #isKnown(address: PostalAddress): boolean {
    const known = [readAbout(this.#store), ...this.#store.settings.read(savedAddresses)];
    return known.some((other) => isSameAddress(other, address));
  }

  #offer(address: PostalAddress | undefined): void {
    const id = randomUUID();
    this.#pending = address && { id, address };
    this.#states.set(this.#tab, { addressOffer: address && { id, line: addressLine(address) } });
  }
}
