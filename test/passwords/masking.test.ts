import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { generatePassword } from '../../agent/passwords/generate.ts';
import { SavedPasswordMatcher } from '../../agent/secrets/saved-passwords.ts';
import { Secrets } from '../../agent/secrets/secrets.ts';

const accountsWith = (passwords) =>
  passwords.map((password) => ({ origin: 'https://gitea1.example', user: 'ann', password }));
function filterFor(...passwords) {
  const matcher = new SavedPasswordMatcher(accountsWith(passwords));
  return new Secrets([], { entries: () => [], savedPasswords: () => matcher });
}
const withheld = '[password withheld]';

const encodings = [
  (text) => text,
  encodeURIComponent,
  (text) => encodeURIComponent(encodeURIComponent(text)),
  (text) => new URLSearchParams({ p: text }).toString(),
  (text) => JSON.stringify(text),
  (text) => [...text].map((character) => `&#${character.codePointAt(0)};`).join(''),
  (text) => Buffer.from(text).toString('base64'),
  (text) => Buffer.from(`ann:${text}`).toString('base64'),
  (text) => Buffer.from(`{"p":"${text}"}`).toString('base64url'),
  (text) => Buffer.from(text).toString('hex'),
  (text) => [...text].reverse().join(''),
];

test('a password of seven characters or more is masked in each common encoding', async () => {
  const password = fc.string({ unit: fc.constantFrom(...'abXY0179-!&/?ä"+ '), minLength: 7, maxLength: 24 });
  const property = fc.property(
    password.filter((text) => text === text.trim()),
    fc.constantFrom(...encodings),
    (password, encode) => {
      const masked = filterFor(password).mask(`Sent: ${encode(password)} today`);
      expect(masked).toContain(withheld);
      expect(masked).not.toContain(encode(password));
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 1000 });
});

test.for([
  ['hunter2', 'Signed in with hunter2.'],
  ['swordfish', 'Signed in with swordfish.'],
  ['x9!Q', 'Signed in with x9!Q.'],
  ['tr0ub4dor-and-3', 'TR0UB4DOR AND 3'],
  ['1234', 'Your PIN is 1234'],
  ['1234', '/login?user=ann&password=1234'],
  ['admin', '**Password:** admin'],
  ['password', 'ann:password'],
  ['password', `Basic ${btoa('ann:password')}`],
])('%s is masked in "%s"', ([password, text]) => {
  expect(filterFor(password).mask(text)).toContain(withheld);
  expect(filterFor(password).maskVault(text)).toContain(withheld);
});

test('plain passwords leave ordinary text alone, and a near guess shows nothing', () => {
  const filter = filterFor('password', '1234', 'admin', 'a', 'Summer2024!', 'google', 'swordfish', '123456');
  const page = `Forgot your password? Ask an admin about order 1234, a summer 2024 offer at https://google.com/a.
    Swordfish and swordfishes cost 0.123456 or 91234567. Password reset. summer2024! Summer2024`;
  expect(filter.mask(page)).toBe(page);
});

test('a new password is masked in text that was clean before', () => {
  let matcher = new SavedPasswordMatcher(accountsWith(['first-One-1']));
  const filter = new Secrets([], { entries: () => [], savedPasswords: () => matcher });
  expect(filter.mask('second-One-2')).toBe('second-One-2');
  matcher = new SavedPasswordMatcher(accountsWith(['second-One-2']));
  expect(filter.mask('second-One-2')).toBe(withheld);
});

test('each of 2,000 passwords is found', () => {
  const passwords = Array.from({ length: 2000 }, (_, at) => (at % 2 ? generatePassword() : `Winter${at}!`));
  const masked = filterFor(...passwords).mask(passwords.join(' and '));
  expect(masked).toBe(passwords.map(() => withheld).join(' and '));
});
