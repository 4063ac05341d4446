import { expect, test } from 'vitest';
import { matchesOrigin, parseOrigins } from '../../agent/gate/origins.ts';

test.for([
  ['https://example.com', 'https://example.com/a?b', true],
  ['https://example.com', 'https://EXAMPLE.com.:443/', true],
  ['https://example.com:443/', 'https://example.com/', true],
  ['https://example.com', 'http://example.com/', false],
  ['https://example.com', 'https://example.com:8443/', false],
  ['https://example.com', 'https://www.example.com/', false],
  ['https://example.com', 'https://example.com.evil.example/', false],
  ['https://example.com', 'https://example.com@evil.example/', false],
  ['https://*.example.com', 'https://a.b.example.com/', true],
  ['https://*.example.com', 'https://example.com/', false],
  ['https://*.example.com', 'https://badexample.com/', false],
  ['example.com', 'http://example.com/', true],
  ['example.com', 'https://example.com/', true],
  ['example.com', 'https://example.com:80/', false],
  ['example.com:80', 'http://example.com/', true],
  [' a.example , HTTP://*.Localhost:* ,', 'http://shop.localhost:3000/', true],
  ['bücher.example', 'https://xn--bcher-kva.example/', true],
  ['http://[::1]:*', 'http://[0:0:0:0:0:0:0:1]:81/', true],
  ['example.com:*', 'ftp://example.com/', false],
  ['', 'https://example.com/', false],
])('"%s" matches %s: %s', ([list, url, matches]) => expect(matchesOrigin(url, parseOrigins(list))).toBe(matches));

test.for([
  '*',
  'ftp://example.com',
  'https://example.com/path',
  'https://a.*.com',
  'https://*example.com',
  '.example.com',
  'a.example b.example',
  'a.example;b.example',
  'example.com:70000',
  'user@example.com',
  '*.10.0.0.1',
])('%s is refused by name, with the right form', (entry) => {
  expect(() => parseOrigins(`good.example,${entry}`)).toThrow(`"${entry}" is not an origin. Write it without a path`);
});
