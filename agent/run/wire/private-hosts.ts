import { isIPv6 } from 'node:net';
import { withTimeout } from '../../base/timeout.ts';
import { hostOf, isPrivateAddress } from '../../gate/sites.ts';

const freshMs = 60_000;

/** Every address that a host name has. */
export type HostLookup = (host: string) => Promise<string[]>;

export const systemLookup: HostLookup = async (host) => {
  const { default: dns } = await import('node:dns/promises');
  return (await dns.lookup(host, { all: true })).map(({ address }) => address);
};

/** Finds the public names that lead to the person's own computer or network. */
export class PrivateHosts {
  /** A name that has once led there stays private. */
  readonly found = new Set<string>();
  readonly #lookup: HostLookup;
  readonly #checks = new Map<string, Promise<unknown>>();

  constructor(lookup: HostLookup) {
    this.#lookup = lookup;
  }

  /**
   * Looking a name up tells its owner the name, so do it only for an address that would load anyway. A name that does
   * not resolve here is a proxy's to resolve, or leads nowhere.
   */
  async isPrivate(url: string): Promise<boolean> {
    const host = hostOf(url);
    if (isPrivateAddress(url)) return true;
    if (!this.#checks.has(host)) {
      this.#checks.set(host, this.#check(host));
      setTimeout(() => this.#checks.delete(host), freshMs).unref();
    }
    await this.#checks.get(host);
    return this.found.has(host);
  }

  async #check(host: string): Promise<void> {
    const addresses = (await withTimeout(this.#lookup(host), 10_000)) ?? [];
    if (addresses.some((address) => isPrivateAddress(`http://${isIPv6(address) ? `[${address}]` : address}`)))
      this.found.add(host);
  }
}
