import { expect, test } from 'vitest';
import { hostOf, isPrivateAddress, siteOf } from '../../agent/gate/sites.ts';

test.for([
  ['https://www.shop.example.co.uk/a', 'example.co.uk'],
  ['https://WWW.Example.com.:8443/', 'example.com'],
  ['https://alice.github.io/', 'alice.github.io'],
  ['https://github.io/', 'github.io'],
  ['https://good.example@evil.example/', 'evil.example'],
  ['https://a_b.-c.example.com/', 'example.com'],
  ['https://www.bücher.de/', 'xn--bcher-kva.de'],
  ['http://a.localhost:3000/', 'a.localhost'],
  ['http://x.a.localhost/', 'a.localhost'],
  ['http://localhost/', 'localhost'],
  ['http://10.0.0.1:81/', '10.0.0.1'],
  ['http://[::1]/', '[::1]'],
  ['file:///etc/hosts', ''],
  ['blob:https://example.com/1', ''],
  ['example.com', ''],
])('the site of %s is "%s"', ([url, site]) => expect(siteOf(url)).toBe(site));

test('a host keeps its subdomain and loses its port', () => {
  expect(hostOf('https://Mail.example.com.:8443/a')).toBe('mail.example.com');
});

const privateHosts = `localhost localhost. a.localhost 127.1 2130706433 0x7f.0.0.1 0.0.0.0 10.1.2.3 172.31.0.1 192.168.1.1
  169.254.1.1 100.64.0.1 [::1] [::] [fd00::1] [fe80::1] [::ffff:10.0.0.1] [64:ff9b::10.0.0.1] printer.local db.internal wiki`;
const publicHosts = `example.com localhost.example.com 10.0.0.1.example.com 172.32.0.1 100.128.0.1 203.0.113.5
  [2001:db8::1] [::ffff:203.0.113.5] [64:ff9b::203.0.113.5]`;

test.for(privateHosts.split(/\s+/))('%s is private', (host) => expect(isPrivateAddress(`http://${host}/`)).toBe(true));
test.for(publicHosts.split(/\s+/))('%s is public', (host) => expect(isPrivateAddress(`http://${host}/`)).toBe(false));
