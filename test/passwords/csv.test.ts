import fs from 'node:fs';
import path from 'node:path';
import * as fc from 'fast-check';
import Papa from 'papaparse';
import { expect } from 'vitest';
import { readPasswordCsv, writePasswordCsv } from '../../agent/passwords/csv.ts';
import { generatePassword } from '../../agent/passwords/generate.ts';
import { importPasswords, readPasswordFile } from '../../agent/passwords/import.ts';
import { test } from '../library/store.ts';
import { exportsOf, sampleAccounts } from './samples.ts';

const header = 'name,url,username,password,note\n';

test.for(Object.keys(exportsOf))('an export of %s is read, and the row that is no sign-in is named', (program) => {
  expect(readPasswordCsv(exportsOf[program])).toMatchObject({ logins: sampleAccounts, skipped: [4] });
});

test.for([
  ['', 'It is empty'],
  ['{"items": []}', 'no header'],
  ['name,username,password\na,b,hunter2', 'no "url" column'],
  ['url,username,password,password\na,b,c,hunter2', 'two "password" columns'],
  [`${header}a,a.example,u,p,\nb,b.example,u,"hunter2,\n`, 'Row 3 has a quotation mark'],
  [`${header}a,a.example,u,p,\nb,b.example,hunter2`, 'Row 3 has 3 fields'],
  [`${header}a,a.example,u,hunter2,x,y\n`, 'Row 2 has 6 fields'],
  [`${header}a,a.example,u,${'hunter2'.repeat(200)},\n`, 'password in row 2 has more than 1000'],
  ['url, username, password\na.example, u, hunter2', 'Row 2 has a space after a separator'],
  [header + 'a,a.example,u,hunter2,\n'.repeat(50_002), 'more than 50,000 rows'],
  [Buffer.from(`${header}a,a.example,u,hunter2\xe4,\n`, 'latin1'), 'not UTF-8'],
])('bad file %# is refused with its cause, and without a password', ([content, cause], { home }) => {
  const file = path.join(home, 'bad.csv');
  fs.writeFileSync(file, content);
  expect(() => readPasswordFile(file)).toThrow(cause);
  expect(() => readPasswordFile(file)).toThrow(/^(?!.*hunter2).*Nothing was imported/);
});

test('a line end of another kind does not become part of a password', () => {
  const { logins } = readPasswordCsv(
    'url;username;password\na.example;u;one\r\nb.example;u;"t\r\n""wo"\rc.example;u;3',
  );
  expect(logins.map(({ password }) => password)).toEqual(['one', 't\r\n"wo', '3']);
});

test('any export reads back the same, and only a password or a harmless user name can start like a formula', async () => {
  const pieces = [...'=+-@\'",;\t\r\n (|a1ä😀', '\r\n'];
  const text = fc.string({ unit: fc.constantFrom(...pieces), maxLength: 6 });
  const origin = fc.constantFrom('https://a.example', 'http://localhost:3000', 'https://[::1]:8443');
  const login = fc.record({ origin, user: text, password: text.filter(Boolean), name: text, note: text });
  const property = fc.property(fc.array(login, { maxLength: 4 }), (logins) => {
    const csv = writePasswordCsv(logins);
    expect(readPasswordCsv(csv).logins).toEqual(logins);
    const rows = Papa.parse(csv, { delimiter: ',', newline: '\r\n' }).data.slice(1, -1);
    expect(rows.map((row) => row[3])).toEqual(logins.map(({ password }) => password));
    for (const [name, , user, , note] of rows) {
      expect(`${name[0]}${note[0]}`).not.toMatch(/[=+\-@\t\r]/);
      expect(user).not.toMatch(/^=|^[+\-@].*[(|]/s);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 1000 });
  const phone = { origin: 'https://a.example', user: '+4915112345', password: '-x', name: '', note: '' };
  expect(writePasswordCsv([phone])).toBe(`${header.trim()}\r\n,https://a.example/,+4915112345,-x,\r\n`);
});

test('a second import adds nothing, and replaces a different password only when told to', ({ store, home }) => {
  const bring = (csv, replace?) => importPasswords(store.passwords, 'named-personal', readPasswordCsv(csv), replace);
  expect(bring(exportsOf.chrome)).toMatchObject({ added: 2 });
  for (const csv of Object.values(exportsOf)) expect(bring(csv)).toMatchObject({ added: 0, known: 2 });
  const changed = exportsOf.firefox.replace('=Kx7-blue-9', 'a-later-One-4');
  expect(bring(changed)).toMatchObject({ added: 0, differing: ['http://git.example:3000'] });
  expect(store.passwords.all()).toMatchObject(sampleAccounts);
  expect(bring(changed, true)).toMatchObject({ added: 0, replaced: 1 });
  expect(store.passwords.all()).toMatchObject([{}, { password: 'a-later-One-4', note: 'two\nlines' }]);

  store.passwords.setNeverSaved('named-personal', 'https://never.example', true);
  const files = fs.readdirSync(home).filter((name) => name.startsWith('belay.db'));
  const onDisk = files.map((name) => fs.readFileSync(path.join(home, name), 'latin1')).join();
  expect(onDisk).not.toMatch(/a-later-One|shop\.example|ann@|never\.example/);
});

test("a deleted profile's passwords go with it", ({ store }) => {
  const work = store.profiles.add('Work');
  for (const key of ['named-personal', 'named-work'])
    importPasswords(store.passwords, key, readPasswordCsv(exportsOf.chrome));
  store.profiles.delete(work);
  expect(store.passwords.all().map(({ profile }) => profile)).toEqual(['named-personal', 'named-personal']);
});

test('a generated password has every kind of character, and fits its field', () => {
  const many = Array.from({ length: 200 }, () => generatePassword());
  expect(new Set(many).size).toBe(200);
  for (const password of many) expect(password).toMatch(/^(?=.*[a-z])(?=.*[A-Z])(?=.*\d)(?=.*[-_!.]).{20}$/);
  expect(generatePassword(12)).toHaveLength(12);
});
