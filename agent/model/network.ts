// Node's own `fetch` knows neither the system's proxy nor its certificates, and company networks need both.
import type { SecureContext } from 'node:tls';
import type { Dispatcher } from 'undici';
import { isLoopback } from '../contract/addresses.ts';

/** Answers as a PAC script does: `PROXY host:port; DIRECT`. */
type ProxyResolver = (url: string) => Promise<string>;

const proxySchemes: Record<string, string> = { PROXY: 'http', HTTPS: 'https', SOCKS5: 'socks5' };
/** A model on a laptop's processor can take minutes over a long request. */
export const longestSilenceMs = 600_000;

const dispatchers = new Map<string, Dispatcher>();
let resolveSystemProxy: ProxyResolver | undefined;

/** Only the app can ask the system. A proxy that the environment names comes first. */
export function useSystemProxy(resolver: ProxyResolver): void {
  resolveSystemProxy = resolver;
}

/** Empty for a direct connection. */
async function proxyFor({ href, protocol, hostname }: URL): Promise<string> {
  if (isLoopback(hostname) || hostname === '0.0.0.0' || hostname.endsWith('.localhost')) return '';
  const names = [protocol.replace(':', '_proxy'), 'all_proxy'].flatMap((name) => [name, name.toUpperCase()]);
  const named = names.map((name) => process.env[name]?.trim()).find(Boolean);
  if (named) return named.includes('://') ? named.replace(/^socks5h/, 'socks5') : `http://${named}`;
  const [kind = '', address] = (await resolveSystemProxy?.(href))?.split(/[\s;]+/) ?? [];
  return proxySchemes[kind] ? `${proxySchemes[kind]}://${address}` : '';
}

/** For Belay's own requests to a service. It follows no redirect, since such a request carries a key. */
export async function fetchService(url: URL, init: RequestInit): Promise<Response> {
  const [{ fetch, EnvHttpProxyAgent }, tls, proxy] = await Promise.all([
    import('undici'),
    import('node:tls'),
    proxyFor(url),
  ]);
  const isSecure = url.protocol === 'https:' || proxy.startsWith('https:');
  const route = `${isSecure} ${proxy}`;
  let dispatcher = dispatchers.get(route);
  if (!dispatcher) {
    const trust = isSecure ? { secureContext: trustingTheSystem(tls) } : {};
    // This agent also obeys NO_PROXY.
    dispatcher = new EnvHttpProxyAgent({
      httpProxy: proxy,
      httpsProxy: proxy,
      connect: trust,
      proxyTls: trust,
      headersTimeout: longestSilenceMs,
      bodyTimeout: longestSilenceMs,
    });
    dispatchers.set(route, dispatcher);
  }
  // The package and Node each declare the same types.
  return fetch(url, { ...(init as object), dispatcher, redirect: 'manual' }) as unknown as Promise<Response>;
}

/** The default ones are Mozilla's and those in NODE_EXTRA_CA_CERTS. */
const trustingTheSystem = (tls: typeof import('node:tls')): SecureContext =>
  tls.createSecureContext({
    ca: [...new Set([...tls.getCACertificates('default'), ...tls.getCACertificates('system')])],
  });
