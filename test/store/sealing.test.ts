import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import Sqlite from 'better-sqlite3';
import { describe, expect, vi } from 'vitest';
import { z } from 'zod';
import { StoreCipher } from '../../agent/store/cipher.ts';
import { Database } from '../../agent/store/database.ts';
import { migrations } from '../../agent/store/migrations.ts';
import { Store } from '../../agent/store/store.ts';
import { SiteChoices } from '../../electron/tabs/site-choices.ts';
import { test as served } from '../cli/fixtures.ts';
import { test } from '../library/store.ts';
import { read, say, script } from '../support/script.ts';
import { install } from './released/install.ts';

const filesIn = (home) =>
  fs
    .readdirSync(home, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => fs.readFileSync(path.join(entry.parentPath, entry.name), 'latin1'))
    .join();

/** From a conversation and a page; the names of a vault entry, a file and a routine; the history and a bookmark. */
const words =
  /Find the total|Tidy my mail|The total is|Place order|Delete account|Shop token|list\.txt|billing|acme\.test|[Rr]ecipes/;

function withStore(home, use) {
  const store = new Store(home);
  try {
    return use(store);
  } finally {
    store.close();
  }
}

function expectWhole(store) {
  expect(store.conversations.list('total is $12')).toMatchObject([{ title: 'Find the total' }]);
  const { run } = store.runs.list().find(({ task }) => task.startsWith('Order on'));
  expect(store.runs.load(run).resumePoint.waiting).toMatchObject({ kind: 'approval' });
}

describe.for([1, 2])('the upgrade from format %i', (format) => {
  test('leaves no plain text in free pages or the log, and no key', ({ home }) => {
    install(format, home);
    const earlier = new Sqlite(path.join(home, 'belay.db')).exec(`PRAGMA journal_mode = WAL; PRAGMA secure_delete = OFF;
      CREATE TABLE copies AS SELECT message FROM messages; DROP TABLE copies`);
    expect(filesIn(home)).toMatch(words);
    withStore(home, (store) => {
      expectWhole(store);
      expect(filesIn(home)).not.toMatch(words);
    });
    earlier.close();
    expect(fs.readdirSync(home)).toEqual(['belay.db']);
  });

  test('waits for a seal.key that is missing or wrong, and changes nothing', ({ home }) => {
    install(format, home);
    const [file, database] = ['seal.key', 'belay.db'].map((name) => path.join(home, name));
    new Sqlite(database).exec('PRAGMA journal_mode = WAL').close();
    const [key, before] = [file, database].map((name) => fs.readFileSync(name));
    fs.rmSync(file);
    expect(() => new Store(home)).toThrow(`${file} is missing`);
    for (const wrong of [randomBytes(32), 'short']) {
      fs.writeFileSync(file, wrong);
      expect(() => new Store(home)).toThrow(`${file} is not the key`);
    }
    expect(fs.readFileSync(database).equals(before)).toBe(true);
    fs.writeFileSync(file, key);
    withStore(home, expectWhole);
  });

  test('is finished by the next opening if it was cut short after its commit', ({ home }) => {
    install(format, home);
    const purge = vi.spyOn(Database.prototype, 'purge').mockImplementation(() => {
      throw new Error('cut short');
    });
    expect(() => new Store(home)).toThrow('cut short');
    purge.mockRestore();
    expect(fs.readdirSync(home)).toContain('seal.key');
    withStore(home, expectWhole);
    expect(fs.readdirSync(home)).toEqual(['belay.db']);
    expect(filesIn(home)).not.toMatch(words);
  });
});

test('the upgrade from format 3 waits for its key, and then seals what was browsed', ({ home }) => {
  install(2, home);
  const file = path.join(home, 'belay.db');
  const earlier = new Sqlite(file);
  migrations[2](earlier);
  earlier.exec(`PRAGMA journal_mode = WAL; PRAGMA user_version = 3; UPDATE seal SET leftovers = 0;
    INSERT INTO icons VALUES ('named-personal', 'http://acme.test', 'data:,walrus');
    INSERT INTO downloads VALUES ('d', 'named-personal', 1, '{"name":"walrus.pdf"}');
    INSERT INTO settings VALUES ('open-tabs', '["http://walrus.test/"]')`);
  const { id } = earlier.prepare('SELECT id FROM seal').get();
  earlier.exec("UPDATE seal SET id = 'away', file = '/nowhere/away.key'");
  expect(() => new Store(home)).toThrow('Nothing was lost');
  expect(earlier.prepare('SELECT title FROM pages').all()).toEqual([{ title: 'Acme' }]);
  earlier.prepare('UPDATE seal SET id = ?').run(id);
  earlier.close();
  withStore(home, ({ history, bookmarks, settings, database }) => {
    expect(history.find('named-personal', 'acme', 9)).toMatchObject([{ title: 'Acme', icon: 'data:,walrus' }]);
    expect(bookmarks.find('recipes', 9)).toEqual([bookmarks.at('http://recipes.test/')]);
    expect(settings.read({ name: 'open-tabs', shape: z.unknown(), isSealed: true })).toEqual(['http://walrus.test/']);
    expect(database.all('SELECT unseal_text(entry) AS entry FROM downloads')[0].entry).toContain('walrus.pdf');
    expect(filesIn(home)).not.toMatch(/walrus|acme\.test|recipes/i);
  });
});

test('the sites in choices, sign-ins and lists of visited origins are sealed, old and new', ({ home }) => {
  install(2, home);
  const [old, added, work] = ['http://walrus.test', 'http://narwhal.test', { kind: 'named', name: 'Work' }];
  const earlier = new Sqlite(path.join(home, 'belay.db'));
  migrations[2](earlier);
  earlier.exec(`PRAGMA user_version = 3; UPDATE seal SET leftovers = 0;
    INSERT INTO site_choices VALUES ('named-work', '${old}', 'zoom', 2);
    INSERT INTO sign_ins VALUES (7, 'named-work', 'copy', '${old}', x'00')`);
  earlier.close();
  const folders = ['chromium', 'electron/Partitions'].map((engine) => path.join(home, engine, 'named-work'));
  for (const folder of folders) {
    fs.mkdirSync(folder, { recursive: true });
    fs.writeFileSync(path.join(folder, 'visited-origins'), `${old}\n`);
  }
  withStore(home, ({ database, signIns }) => {
    expect(filesIn(home)).not.toMatch(/walrus/);
    const choices = new SiteChoices(database);
    choices.set(work, added, 'zoom', 3);
    signIns.keepStorage('named-work', added, [['token', 'ada']]);
    for (const folder of folders) signIns.visitedIn(folder).add(added);
    expect(filesIn(home)).not.toMatch(/narwhal/);
    for (const folder of folders) expect(signIns.visitedIn(folder).all).toEqual([old, added]);
    expect(choices.stored().map(({ site }) => site)).toEqual([added, old]);
    expect([choices.get(work, old, 'zoom'), signIns.revision('named-work', old)]).toEqual([2, 7]);
    signIns.forgetStorage('named-work', [added]);
    expect(signIns.storage('named-work', added)).toEqual([]);
  });
});

test('the names of new vault entries, routines and attached files are sealed', ({ home }) => {
  install(2, home);
  withStore(home, ({ vault, routines, attachments, runs }) => {
    const [{ conversation }] = runs.list();
    const [{ routine }] = routines.list();
    const [entry] = vault.entries();
    for (const name of ['walrus', 'WALRUS'])
      vault.put({ kind: entry.kind, origins: entry.origins, value: 'kestrel-9911', name });
    for (const id of ['first', 'second']) routines.save({ ...routine, id, name: 'Walrus' }, undefined);
    attachments.add(conversation, 'walrus.txt', Buffer.from('Tusks'));
    expect(vault.list().map(({ name }) => name)).toEqual(['Shop token', 'WALRUS']);
    expect(routines.list().map(({ routine }) => routine.id)).toEqual([routine.id, 'second']);
    expect(String(attachments.read(conversation, 'walrus.txt'))).toBe('Tusks');
    expect(filesIn(home)).not.toMatch(/walrus/i);
  });
});

test('a seal.key that an earlier version replaced still brings back what it sealed', ({ home }) => {
  install(2, home);
  const file = path.join(home, 'seal.key');
  const [first, second] = [fs.readFileSync(file), randomBytes(32)];
  const database = new Sqlite(path.join(home, 'belay.db'));
  database.prepare('UPDATE steps SET step = ?').run(new StoreCipher(second).encrypt({}));
  database.close();
  fs.writeFileSync(file, second);
  expect(withStore(home, ({ routines }) => routines.list())).toEqual([]);
  fs.writeFileSync(file, first);
  expect(withStore(home, ({ routines }) => routines.list())).toHaveLength(1);
  expect(fs.existsSync(file)).toBe(false);
});

served(
  'a run leaves none of its words in the data folder, and its key lies elsewhere',
  async ({ belay, site, model }) => {
    const user = path.join(belay.folder, 'user');
    const env = { HOME: user, XDG_STATE_HOME: undefined };
    model.play(script(read(), say('You owe the osprey.')));
    const url = site.page('<p>Statement for the heron');
    const { stderr } = await belay.run(['run', 'Ask the walrus', '--url', url, '--headless', '--json'], { env });
    expect(model.received).toContain('heron');
    const [file] = fs.globSync(path.join(user, '.local/state/belay/keys/*.key'));
    expect(stderr.split(file)).toHaveLength(2);
    expect([file, path.dirname(file)].map((name) => fs.statSync(name).mode & 0o777)).toEqual([0o600, 0o700]);
    expect(filesIn(belay.home)).not.toMatch(RegExp(`walrus|heron|osprey|${fs.readFileSync(file, 'utf8').trim()}`));

    const again = await belay.run(['runs', '--json'], { env: { HOME: user } });
    expect(again).toMatchObject({ stderr: '', events: [{ task: 'Ask the walrus' }] });
    const stranger = await belay.run(['runs'], { env: { ...env, HOME: path.join(belay.folder, 'stranger') } });
    expect(stranger).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining('is missing') });
  },
);

served('a user with no folder to write in gets a key beside the data folder', async ({ belay }) => {
  const { status, stderr } = await belay.run(['runs'], { env: { HOME: '/dev/null', XDG_STATE_HOME: undefined } });
  expect({ status, stderr }).toEqual({
    status: 0,
    stderr: expect.stringContaining(path.join(belay.folder, '.belay-keys')),
  });
});
