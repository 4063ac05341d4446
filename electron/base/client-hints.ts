import type { BeforeSendResponse, OnBeforeSendHeadersListenerDetails } from 'electron';
import { isLoopback } from '../../agent/contract/addresses.ts';
import { major } from './user-agent.ts';

/** Chromium's name and a made-up one, which it derives from its version: https://wicg.github.io/ua-client-hints/#grease */
function brands(): string {
  const mark = (offset: number): string => ' (:-./);=?_'.charAt((major + offset) % 11);
  const both = [`"Not${mark(0)}A${mark(1)}Brand";v="${[8, 99, 24][major % 3]}"`, `"Chromium";v="${major}"`];
  return (major % 2 ? both.toReversed() : both).join(', ');
}

const platforms: Partial<Record<NodeJS.Platform, string>> = { darwin: 'macOS', win32: 'Windows' };
const hints = {
  'sec-ch-ua': brands(),
  'sec-ch-ua-mobile': '?0',
  'sec-ch-ua-platform': `"${platforms[process.platform] ?? 'Linux'}"`,
};

/** Electron sends client hints with a page's own requests, but not with the page's. Chrome does, to secure origins. */
export function withClientHints({
  url,
  resourceType,
  requestHeaders,
}: OnBeforeSendHeadersListenerDetails): BeforeSendResponse {
  if ((resourceType !== 'mainFrame' && resourceType !== 'subFrame') || 'sec-ch-ua' in requestHeaders) return {};
  const { protocol, hostname = '' } = URL.parse(url) ?? {};
  const isSecure = protocol === 'https:' || isLoopback(hostname) || hostname.endsWith('.localhost');
  return isSecure ? { requestHeaders: { ...hints, ...requestHeaders } } : {};
}
