/** Without its user name and password. What is not an address stays as it is. */
export function withoutCredentials(address: string): string {
  const url = URL.parse(address);
  if (!url || !(url.username || url.password)) return address;
  url.username = '';
  url.password = '';
  return url.href;
}

/** An address as a list shows it. Its host stays in punycode and its path escaped, so neither can mislead. */
export function shortAddress(address: string): string {
  const url = URL.parse(address.includes('@') ? withoutCredentials(address) : address);
  return url ? url.href.replace(/^https?:\/\/(?:www\.(?=[^/]+\.))?/, '').replace(/^([^/]+)\/$/, '$1') : address;
}

/** For the host name of a parsed address. `localhost` is the one name that never reaches DNS. */
export const isLoopback = (hostname: string): boolean => /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/.test(hostname);
