export interface AddressParts {
  /** What stands before the site: the scheme unless it is https, and subdomains. */
  before: string;
  site: string;
  after: string;
}

/** Splits an address around its real site. A user name is left out, since it can be dressed up as a host. */
export function addressParts(address: string, site: string): AddressParts {
  const url = URL.parse(address);
  if (!url?.hostname) return { before: '', site: '', after: address };
  const { protocol, hostname, port, pathname, search, hash } = url;
  const shown = site && hostname.endsWith(`.${site}`) ? site : hostname;
  const rest = pathname + search + hash;
  return {
    before: (protocol === 'https:' ? '' : `${protocol}//`) + hostname.slice(0, -shown.length),
    site: shown,
    after: (port && `:${port}`) + (rest === '/' ? '' : rest),
  };
}
