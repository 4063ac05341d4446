import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { roots } from '../../agent/contract/bookmarks.ts';
import { describeImport } from '../../agent/contract/import.ts';
import { importProfile, listSites } from '../../agent/import/import.ts';
import { Store } from '../../agent/store/store.ts';
import {
  chromiumProfile,
  day,
  encrypted,
  fingerprint,
  firefoxProfile,
  manyVisits,
  now,
  scratchFolder,
} from './profiles.ts';

const work = 'named-work';

function setUp(browser, content) {
  const folder = (browser === 'firefox' ? firefoxProfile : chromiumProfile)(scratchFolder(), content);
  const store = new Store(scratchFolder());
  onTestFinished(() => store.close());
  const source = { browser, name: 'Theirs', folder };
  const progress = [];
  const run = (...sites) => importProfile({ source, profile: 'Work', sites }, store, (step) => progress.push(step));
  const names = () =>
    store.signIns
      .cookies(work)
      .map(({ name }) => name)
      .sort();
  return { store, source, folder, progress, run, names };
}

const outline = (nodes) =>
  nodes.map(({ kind, title, children }) => (kind === 'folder' ? { [title]: outline(children) } : title || kind));

test("a running Firefox's bookmarks and history come once, in order of time, and its files stay as they are", async () => {
  const { store, folder, run } = setUp('firefox', {
    bookmarks: [
      [10, 2, 3, 'Garden'],
      [11, 1, 10, '<b>Pumps</b>', 'https://ada:secret@pumps.example/'],
      [12, 3, 3, null],
      [13, 1, 3, 'Most visited', 'place:sort=8'],
      [14, 1, 2, 'In the menu', 'https://menu.example/'],
      [15, 1, 6, 'On the phone', 'https://phone.example/'],
      [16, 2, 4, 'water'],
      [17, 1, 16, null, 'https://menu.example/'],
    ],
    visits: [
      { url: 'https://old.example/', title: 'Old', at: now - 9 * day },
      { url: 'https://ada:secret@typed.example/', title: 'Typed', at: now - day, type: 2 },
      { url: 'https://old.example/', at: now - 3 * day },
      { url: 'https://typed.example/', at: now - day, type: 2 },
      { url: 'https://frame.example/', type: 8 },
      { url: 'javascript:alert(1)' },
      { url: 'file:///etc/hosts' },
    ],
  });
  const before = fingerprint(folder);
  store.history.add(work, 'https://today.example/', 'followed');
  store.history.add(work, 'https://between.example/', 'followed', now - 2 * day);
  expect(await run()).toMatchObject({ bookmarks: { found: 3, added: 3 }, visits: { found: 4, added: 3 } });
  const { bar, other } = store.bookmarks.all();
  expect(outline(bar)).toEqual([{ Garden: ['<b>Pumps</b>'] }, 'separator']);
  expect(outline(other)).toEqual(['In the menu', { 'Mobile bookmarks': ['On the phone'] }]);
  expect(store.bookmarks.find('water', 9)).toMatchObject([{ title: 'In the menu' }]);
  const listed = store.history.list(work, '', 9);
  expect(listed.map(({ url }) => url)).toEqual(
    ['today', 'typed', 'between', 'old', 'old'].map((name) => `https://${name}.example/`),
  );
  expect(store.history.list(work, '', 9, listed[1])).toEqual(listed.slice(2));
  expect(store.history.find(work, 'typed', 9)).toMatchObject([{ title: 'Typed' }]);
  expect(store.history.chosenOrigins(work, '')).toEqual(['https://typed.example']);

  const { id } = store.bookmarks.at('https://pumps.example/');
  store.bookmarks.edit(id, { parent: roots.other, title: 'Moved' });
  const tidied = store.bookmarks.all();
  expect(describeImport(await run()).slice(0, 2)).toEqual([
    'Imported 0 bookmarks and 0 visits from Firefox into Work.',
    'You had 3 bookmarks and 4 visits already.',
  ]);
  expect([store.bookmarks.all(), store.history.list(work, '', 9)]).toEqual([tidied, listed]);
  expect(fingerprint(folder)).toEqual(before);
});

test("Chromium's bookmarks and history come too, and a site that a redirect led to does not count as typed", async () => {
  const link = (name) => ({ type: 'url', name, url: `https://${name}.example/`, date_added: '13443542435353441' });
  const { store, folder, run } = setUp('edge', {
    roots: {
      bookmark_bar: { children: [{ name: 'Empty', children: [] }, link('a')] },
      other: { children: [link('b')] },
      synced: { name: 'Mobile', children: [link('c')] },
    },
    visits: [
      { url: 'https://typed.example/', type: 0x10000001, at: now - 2 * day },
      { url: 'https://led.example/', type: 0xa0000001 },
      { url: 'https://frame.example/', type: 3 },
    ],
  });
  const inAccount = JSON.stringify({ version: 1, roots: { bookmark_bar: { children: [link('d')] } } });
  fs.writeFileSync(path.join(folder, 'EncryptedAccountBookmarks2'), encrypted(inAccount));
  await run();
  const { bar, other } = store.bookmarks.all();
  expect([outline(bar), outline(other), bar[1].added]).toEqual([
    [{ Empty: [] }, 'a', 'd'],
    ['b', { Mobile: ['c'] }],
    1799068835,
  ]);
  expect(store.history.list(work, '', 9).map(({ at }) => now - at)).toEqual([day, 2 * day]);
  expect(store.history.chosenOrigins(work, '')).toEqual(['https://typed.example']);
});

const jar = ['example.com', '.example.com', 'mail.example.com', '.eu.mail.example.com', 'docs.example.com']
  .concat('notexample.com', 'example.com.evil.test', 'ada.github.io', 'localhost', 'shop.localhost', '127.0.0.1')
  .map((host) => ({ host, name: host }));

test.for([
  [[], []],
  [['example.com'], ['.eu.mail.example.com', '.example.com', 'docs.example.com', 'example.com', 'mail.example.com']],
  [['mail.example.com'], ['.eu.mail.example.com', '.example.com', 'mail.example.com']],
  [['com', 'github.io', 'ample.com'], []],
  [
    ['localhost', '127.0.0.1'],
    ['127.0.0.1', 'localhost'],
  ],
])('naming %j brings the cookies of %j', async ([sites, wanted]) => {
  for (const browser of ['firefox', 'brave']) {
    const { run, names } = setUp(browser, { cookies: jar });
    await run(...sites);
    expect(names()).toEqual(wanted);
  }
});

test("Firefox's cookies keep their terms, and those of containers and of other sites' partitions stay behind", async () => {
  const host = 'shop.example';
  const inSeconds = Math.floor((now + day) / 1000);
  const { store, source, run } = setUp('firefox', {
    cookies: [
      { host, name: 'milliseconds', sameSite: 2, httpOnly: 1, path: '/cart' },
      { host, name: 'seconds', expiry: inSeconds, sameSite: 0 },
      { host, name: 'expired', expiry: now - day },
      { host, name: 'contained', origin: '^userContextId=2' },
      { host, name: 'own', secure: 1, sameSite: 0, origin: '^partitionKey=%28https%2Cshop.example%29' },
      { host, name: 'embedded', secure: 1, origin: '^partitionKey=%28https%2Cnews.example%29' },
      { host: 'tracker.example', name: 'tracker', secure: 1, origin: '^partitionKey=%28https%2Cshop.example%29' },
    ],
    session: [
      { host, name: 'session', value: 's', httponly: true, originAttributes: { userContextId: 0, partitionKey: '' } },
      { host, name: 'private', originAttributes: { privateBrowsingId: 1 } },
    ],
  });
  expect(listSites(source)).toEqual([{ site: host }]);
  const { notes } = await run(host, 'none.example');
  expect(notes).toEqual([
    expect.stringContaining('containers'),
    expect.stringContaining('no cookies for none.example'),
  ]);
  const usual = { domain: host, value: 'v', path: '/', expires: inSeconds, httpOnly: false, secure: false };
  expect(store.signIns.cookies(work)).toEqual([
    { ...usual, name: 'session', value: 's', expires: -1, httpOnly: true },
    { ...usual, name: 'milliseconds', sameSite: 'Strict', httpOnly: true, path: '/cart' },
    { ...usual, name: 'seconds' },
    {
      ...usual,
      name: 'own',
      secure: true,
      sameSite: 'None',
      partitionKey: `https://${host}`,
      _crHasCrossSiteAncestor: false,
    },
  ]);
});

test.for([23, 24])(
  "Chromium's cookies of format %i are decrypted, and only for the named site",
  async (cookieFormat) => {
    const cookies = [
      { host: 'shop.example', name: 'session', value: 'x'.repeat(40), expiry: 0, sameSite: 1 },
      { host: 'shop.example', name: 'embedded', top: 'https://news.example' },
      { host: 'bank.example', name: 'unreadable', password: 'another' },
    ];
    const { store, run } = setUp('chrome', { cookies, cookieFormat });
    await run('shop.example');
    expect(store.signIns.cookies(work)).toMatchObject([
      { value: 'x'.repeat(40), expires: -1, sameSite: 'Lax', httpOnly: true },
    ]);
  },
);

test("imported cookies outlast the window's copy of its own, until it has taken them", async () => {
  const { store, run, names } = setUp('firefox', { cookies: [{ host: 'shop.example', name: 'imported' }] });
  await run('shop.example');
  store.signIns.keepCookies(work, [], true);
  expect(names()).toEqual(['imported']);
  store.signIns.noteTaken(work, store.signIns.importedCookies(work));
  store.signIns.keepCookies(work, [], false);
  expect(names()).toEqual([]);
});

const overwrite = (name, change) => (folder) => {
  const file = path.join(folder, name);
  fs.writeFileSync(file, change(fs.readFileSync(file)));
};
const shop = (more) => ({ cookies: [{ host: 'shop.example', name: 'id', ...more }] });

test.for([
  ['firefox', /places.sqlite comes from a newer browser.*999/, { format: 999 }],
  ['chrome', /Cookies comes from a newer browser/, { cookieFormat: 99 }],
  ['chrome', /Bookmarks comes from a newer/, {}, overwrite('Bookmarks', () => '{"version":2}')],
  ['chrome', /Bookmarks is damaged/, {}, overwrite('Bookmarks', (bytes) => bytes.subarray(0, 9))],
  ['chrome', /History is damaged/, {}, overwrite('History', (bytes) => bytes.subarray(0, 9000))],
  ['chrome', /History is damaged \(it is empty/, {}, overwrite('History', () => '')],
  ['chrome', /Cookies is damaged/, {}, overwrite('Network/Cookies', (bytes) => bytes.fill('junk'))],
  [
    'firefox',
    /recovery.jsonlz4 is damaged/,
    {},
    overwrite('sessionstore-backups/recovery.jsonlz4', (bytes) => bytes.subarray(0, 20)),
  ],
  ['chrome', /shop.example. Windows releases Chrome's cookies to Chrome alone \(app-bound/, shop({ scheme: 'v20' })],
  ['chrome', /cannot be decrypted/, shop({ password: 'another' })],
])('a bad profile of %s imports nothing, and says %s', async ([browser, message, content, spoil]) => {
  const { store, folder, run } = setUp(browser, {
    visits: manyVisits(3),
    bookmarks: [[10, 1, 3, 'A', 'https://a.example/']],
    roots: { other: { children: [{ url: 'https://a.example/' }] } },
    ...content,
  });
  spoil?.(folder);
  await expect(run('shop.example')).rejects.toThrow(new RegExp(`${message.source}.*Nothing was imported`));
  expect([store.profiles.names(), store.history.list(work, '', 9), store.bookmarks.find('', 9)]).toEqual([
    ['Personal'],
    [],
    [],
  ]);
});

test('a long history comes in reported steps, and with no room or a failure on the way, none of it stays', async () => {
  const pages = manyVisits(503);
  const visits = Array.from({ length: 10_060 }, (_, index) => ({ ...pages[index % 503], at: now - day - index }));
  const { store, run, progress } = setUp('firefox', { visits, bookmarks: [[10, 1, 3, 'A', 'https://a.example/']] });
  store.history.add(work, visits[0].url, 'chosen');
  const stored = () =>
    store.database.all('SELECT url, score, chosen, at FROM pages LEFT JOIN visits ON page = pages.id');
  const before = stored();

  vi.spyOn(fs, 'statfsSync').mockReturnValueOnce({ blocks: 9000, bavail: 100, bsize: 4096 });
  await expect(run()).rejects.toThrow(/needs about \d+ MB.*Nothing was imported/);
  expect(progress).toEqual([]);

  store.database.run("CREATE TRIGGER fails BEFORE INSERT ON bookmarks BEGIN SELECT raise(ABORT, 'It failed.'); END");
  await expect(run()).rejects.toThrow('It failed. Nothing was imported.');
  expect(stored()).toEqual(before);

  store.database.run('DROP TRIGGER fails');
  expect((await run()).visits.added).toBe(10_060);
  expect(progress.slice(2)).toEqual([10_000, 10_060].map((done) => ({ done, total: 10_060 })));
  for (const { url, title } of [pages[0], pages[377]])
    expect(store.history.find(work, `${url} gardens`, 9)).toMatchObject([{ url, title }]);
});
