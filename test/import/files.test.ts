import { createCipheriv, randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import Sqlite from 'better-sqlite3';
import * as fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { ChromiumKeys } from '../../agent/import/chromium-keys.ts';
import { findAllProfiles, findProfiles } from '../../agent/import/find-profiles.ts';
import { unpackMozLz4 } from '../../agent/import/mozlz4.ts';
import { readDatabase } from '../../agent/import/source-database.ts';
import { readSourceFile } from '../../agent/import/source-files.ts';
import { encrypted, scratchFolder } from './profiles.ts';

const format = { query: 'PRAGMA user_version', tested: 0 };

test.for(['WAL', 'TRUNCATE', 'PERSIST'])(
  'a database in use with a %s journal is read as of its last commit',
  async (mode) => {
    const step = fc.record({ rows: fc.nat(40), removes: fc.boolean(), checkpoints: fc.boolean() });
    const rowsOf = (database) => database.prepare('SELECT rowid, hex(substr(body, 1, 8)) FROM notes').raw().all();
    const property = fc.property(fc.array(step, { maxLength: 5 }), (steps) => {
      const file = path.join(scratchFolder(), 'in-use');
      const database = new Sqlite(file);
      // With so small a cache, the open transaction spills into the file or its log.
      database.exec(
        `PRAGMA journal_mode = ${mode}; PRAGMA cache_size = 1; PRAGMA synchronous = OFF; CREATE TABLE notes (body)`,
      );
      const add = (rows) => {
        for (let row = 0; row < rows; row++) database.exec('INSERT INTO notes VALUES (randomblob(3000))');
      };
      for (const { rows, removes, checkpoints } of steps) {
        database.transaction(add)(rows);
        if (removes) database.exec('DELETE FROM notes WHERE rowid % 2; VACUUM');
        if (checkpoints) database.pragma('wal_checkpoint');
      }
      const committed = rowsOf(database);
      database.exec('PRAGMA synchronous = NORMAL; BEGIN; UPDATE notes SET body = randomblob(2000)');
      add(20);
      const read = readDatabase(file, format, rowsOf);
      database.close();
      expect(read).toEqual(committed);
    });
    await fc.assert(property, { seed: 1, numRuns: 8 });
  },
);

test('a file that its browser has locked is named', () => {
  const file = path.join(scratchFolder(), 'Cookies');
  fs.writeFileSync(file, '');
  // Only Windows locks files against reading.
  const read = vi.spyOn(fs, 'readFileSync').mockImplementationOnce(() => {
    throw Object.assign(new Error('busy'), { code: 'EBUSY' });
  });
  onTestFinished(() => read.mockRestore());
  expect(() => readSourceFile(file)).toThrow(/Cookies is locked by its browser. Quit/);
});

test('an LZ4 match may overlap what it writes, and none may reach outside', () => {
  const packed = (distance) =>
    Buffer.from([...Buffer.from('mozLz40\0'), 24, 0, 0, 0, 0x2f, 97, 98, distance, 0, 2, 0x10, 33]);
  expect(String(unpackMozLz4(packed(2)))).toBe(`${'ab'.repeat(11)}a!`);
  expect(() => unpackMozLz4(packed(3))).toThrow('cannot be unpacked');
});

test("each system's key store is asked once for Chromium's key, and its refusal is explained", async () => {
  const folder = path.join(scratchFolder(), 'Default');
  fs.writeFileSync(
    path.join(folder, '../Local State'),
    JSON.stringify({ os_crypt: { encrypted_key: btoa('DPAPIwrapped') } }),
  );
  const [key, nonce] = [randomBytes(32), randomBytes(12)];
  const cipher = createCipheriv('aes-256-gcm', key, nonce);
  const onWindows = Buffer.concat([
    Buffer.from('v10'),
    nonce,
    cipher.update('ada'),
    cipher.final(),
    cipher.getAuthTag(),
  ]);
  for (const [platform, value, answer, question, refusal] of [
    [
      'linux',
      encrypted('ada', { scheme: 'v11', password: 'pw' }),
      'pw',
      /^secret-tool .* brave$/,
      /Unlock the keyring/,
    ],
    [
      'darwin',
      encrypted('ada', { password: 'pw', rounds: 1003 }),
      'pw',
      /^security .* Brave Safe Storage$/,
      /did not release/,
    ],
    ['win32', onWindows, key.toString('base64'), new RegExp(`^powershell .*'${btoa('wrapped')}'`), /did not release/],
  ]) {
    const source = { browser: 'brave', name: '', folder };
    const asked = [];
    const keys = new ChromiumKeys(
      source,
      platform,
      async (...command) => asked.push(command.flat().join(' ')) && answer,
    );
    expect([await keys.decrypt(value, String), await keys.decrypt(value, String)]).toEqual(['ada', 'ada']);
    expect(asked).toEqual([expect.stringMatching(question)]);
    await expect(new ChromiumKeys(source, platform, async () => {}).decrypt(value, String)).rejects.toThrow(refusal);
  }
});

test('without secret-tool, the key is asked of KWallet', async () => {
  const wallet = 'kwallet-query --read-password Chrome Safe Storage --folder Chrome Keys kdewallet';
  const ask = async (...command) => (command.flat().join(' ') === wallet ? 'pw' : undefined);
  const keys = new ChromiumKeys({ browser: 'chrome', name: '', folder: '' }, 'linux', ask);
  expect(await keys.decrypt(encrypted('ada', { scheme: 'v11', password: 'pw' }), String)).toBe('ada');
});

function homeWith(files) {
  const home = scratchFolder();
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(home, name)), { recursive: true });
    fs.writeFileSync(path.join(home, name), text);
  }
  return home;
}

test.for([
  ['linux', 'chrome', '.config/google-chrome/Default/History'],
  ['linux', 'chromium', 'snap/chromium/common/chromium/Default/History'],
  ['linux', 'brave', '.var/app/com.brave.Browser/config/BraveSoftware/Brave-Browser/Profile 1/Bookmarks'],
  ['linux', 'firefox', '.mozilla/firefox/a.default/places.sqlite'],
  ['darwin', 'edge', 'Library/Application Support/Microsoft Edge/Default/History'],
  ['darwin', 'firefox', 'Library/Application Support/Firefox/Profiles/a.default/places.sqlite'],
  ['win32', 'chrome', 'AppData/Local/Google/Chrome/User Data/Default/History'],
  ['win32', 'firefox', 'AppData/Roaming/Mozilla/Firefox/Profiles/a.default/places.sqlite'],
])('on %s, %s is found by %s', ([platform, browser, file]) => {
  const home = homeWith({ [file]: '' });
  expect(findAllProfiles({ platform, home, env: {} })).toMatchObject([
    { browser, folder: path.dirname(path.join(home, file)) },
  ]);
});

test('the profile that the browser opens by itself comes first, under the name that it has there', () => {
  const state = {
    profile: { last_used: 'Profile 1', info_cache: { Default: { name: 'Ada' }, 'Profile 1': { name: 'Job' } } },
  };
  const home = homeWith({
    'Profile 1/History': '',
    'Default/History': '',
    'System Profile/History': '',
    'Local State': JSON.stringify(state),
    'b.new/places.sqlite': '',
    'a.old/places.sqlite': '',
    'profiles.ini':
      '[Profile0]\r\nName=old\r\nPath=a.old\r\nDefault=1\r\n[Profile1]\r\nName=new\r\nPath=b.new\r\n[Install4F]\r\nDefault=b.new',
  });
  const names = (browser, folder = '') => findProfiles(browser, path.join(home, folder)).map(({ name }) => name);
  expect([names('chrome'), names('chrome', 'Default'), names('firefox')]).toEqual([
    ['Job', 'Ada'],
    ['Ada'],
    ['new', 'old'],
  ]);
  expect(() => names('firefox', 'Default')).toThrow(/no Firefox profile in .*about:support/);
  expect(() => names('firefox', 'missing')).toThrow('is not a folder');
});
