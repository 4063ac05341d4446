import path from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect } from 'vitest';
import { roots } from '../../agent/contract/bookmarks.ts';
import { namedSites } from '../../agent/gate/named-sites.ts';
import { bookmarkNode } from '../../agent/library/bookmark-tree.ts';
import { migrations } from '../../agent/store/migrations.ts';
import { Store } from '../../agent/store/store.ts';
import { sealedTraces, storedBytes, test } from './store.ts';

const me = 'named-personal';
const day = 86_400_000;

function visit({ history }, url, title = '', at = Date.now(), profile = me) {
  history.add(profile, url, 'chosen', at);
  history.describe(profile, { url, title, icon: `data:image/png,${new URL(url).host}` });
}

test('a database of format 1 keeps its counts, conversations and settings', ({ home }) => {
  new Sqlite(path.join(home, 'belay.db'))
    .exec(`${migrations[0]}; PRAGMA user_version = 1; PRAGMA application_id = ${0x424c4159};
      INSERT INTO visited_sites VALUES ('rare.example', 1), ('often.example', 9);
      INSERT INTO conversations VALUES ('c', 'Find a mug', 1, '{}', NULL);
      INSERT INTO events VALUES (1, 'c', '{"type":"start","task":"Find a mug"}');
      INSERT INTO settings VALUES ('model', '"mine"');`)
    .close();
  const store = new Store(home);
  for (const _ of [1, 2]) visit(store, 'https://new.example/');
  expect(store.history.familiarSites()).toEqual(['often.example', 'new.example', 'rare.example']);
  expect(store.conversations.list()).toMatchObject([{ title: 'Find a mug' }]);
  expect(store.database.all("SELECT value FROM settings WHERE name = 'model'")).toEqual([{ value: '"mine"' }]);
  store.history.clear(me, 0);
  expect(store.history.familiarSites()).toEqual([]);
  expect(storedBytes(home)).not.toContain('often.example');
  expect(sealedTraces(store, ['often.example'])).toEqual([]);
  store.close();
});

test('a search ignores case and accents, takes its words as text, and keeps to its profile', ({ store }) => {
  visit(store, 'https://www.a.example/men%C3%BC', 'CAFÉ prices');
  visit(store, 'https://b.example/', "50% off O'Clock");
  visit(store, 'https://c.example/', 'Café at work', Date.now(), 'named-work');
  const found = (query) => store.history.list(me, query, 9).map(({ site }) => site[0]);
  const queries = ['prices cafe', 'menü', 'https://www.a.ex', '%', "o'c", '_', "' OR 1 --", ''];
  expect(queries.map((query) => found(query).join(''))).toEqual(['a', 'a', 'a', 'b', 'b', '', '', 'ba']);
});

test('a page is listed once a day, and a time range takes only its own visits', ({ store }) => {
  const noon = new Date(2025, 5, 10, 12).getTime();
  for (const at of [noon - day, noon, noon + 1000, noon + 2000]) visit(store, 'https://a.example/', 'A', at);
  const times = () => store.history.list(me, '', 9).map(({ at }) => at - noon);
  expect(times()).toEqual([2000, -day]);
  store.history.clear(me, noon + 1500);
  expect(times()).toEqual([1000, -day]);
  store.history.removeVisit(store.history.list(me, '', 1)[0].id);
  expect(times()).toEqual([-day]);
});

test.for([
  ['a time range', (history) => history.clear(me, 2)],
  ['a site', (history) => history.removeSite(me, 'private.example')],
  ['a profile', (history) => history.forgetProfile(me)],
])('%s that is cleared leaves nothing in the files', ([, clear], { store }) => {
  store.database.transaction(() => {
    for (let n = 0; n < 600; n++) {
      const mixed = (n * 7919) % 600;
      visit(store, `https://kept.example/${mixed}`, 'Kept', 1, n % 2 ? me : 'named-work');
      visit(store, `https://www.private.example/${mixed}`, `A private errand ${'.'.repeat(mixed % 90)}`, 2);
    }
  });
  const texts = [
    'private.example',
    'https://www.private.example',
    'https://www.private.example/7',
    'A private errand .',
  ];
  expect(sealedTraces(store, texts)).toEqual(texts);
  clear(store.history);
  expect(sealedTraces(store, texts)).toEqual([]);
  expect(store.history.list('named-work', 'kept', 2000)).toHaveLength(300);
});

test('history and bookmarks are not in the files as text', ({ store, home }) => {
  visit(store, 'https://walrus.example/walrus', 'Walrus');
  const link = { url: 'https://walrus.example/', title: 'Walrus', note: 'walrus', extras: { tags: 'walrus' } };
  const id = store.bookmarks.add(roots.bar, bookmarkNode('link', link));
  store.bookmarks.setIcon(link.url, 'data:,walrus');
  store.bookmarks.edit(id, { parent: roots.other, title: 'Walrus tusks' });
  expect(store.bookmarks.find('tusks', 9)).toMatchObject([{ url: link.url, note: 'walrus', icon: 'data:,walrus' }]);
  expect(storedBytes(home)).not.toMatch(/walrus/i);
});

test('a search sees what another process adds, renames and removes, among few matches or many', ({ store, home }) => {
  const other = new Store(home);
  const found = (query) => [store.history.find(me, query, 2), store.history.list(me, query, 2)];
  const titles = (query) => found(query).map((pages) => pages.map(({ title }) => title).join());
  expect(titles('mug')).toEqual(['', '']);
  other.database.transaction(() => {
    for (let n = 0; n < 1200; n++) visit(other, `https://a.example/${n}`, `Mug ${n}`);
  });
  expect(titles('mug')).toEqual(['Mug 1199,Mug 1198', 'Mug 1199,Mug 1198']);
  other.history.removePage(me, 'https://a.example/1199');
  // This page takes the id of the one that was removed.
  visit(other, 'https://b.example/', 'Lamp');
  other.history.describe(me, { url: 'https://a.example/1198', title: 'Lamp oil', icon: null });
  expect(titles('mug')).toEqual(['Mug 1197,Mug 1196', 'Mug 1197,Mug 1196']);
  expect(titles('lamp')).toEqual(['Lamp,Lamp oil', 'Lamp,Lamp oil']);
  other.close();
});

test('bookmarks and chosen sites are familiar, and those that a page led to are not', ({ store }) => {
  store.bookmarks.add(roots.other, bookmarkNode('link', { url: 'https://www.marked.example/a' }));
  for (const arrival of ['chosen', 'followed', 'led']) store.history.add(me, `https://${arrival}.example/`, arrival);
  expect(store.history.familiarSites()).toEqual(['marked.example', 'chosen.example']);
});

test.for(['paypal.shop', 'paypal.github.io', 'pay-pal.de'])('%s never takes a well-known name', (site) => {
  expect(namedSites('Look on PayPal', [site])).toEqual(['paypal.com']);
});
