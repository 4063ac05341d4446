import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Secrets } from '../../agent/secrets/secrets.ts';

const handle = '{{password_1}}';
const knowing = (value) => new Secrets([{ handle, kind: 'password', value }]);
const holds = (...parts) => fc.assert(fc.property(...parts), { seed: 1, numRuns: 200 });

const characters = (from, limits) => fc.string({ unit: fc.constantFrom(...from), ...limits });
const letters = characters('abcdefxyzABCXYZ0123456789éüßж密', { minLength: 4, maxLength: 40, size: 'max' });
const marks = characters(' !"#$%&\'+/<>\\_-*🔑', { maxLength: 3 });
const password = fc.tuple(letters, marks, letters).map((parts) => parts.join(''));

const each = (text, change) => [...text].map(change).join('');
const percentEncoded = (text) => Buffer.from(text).toString('hex').replace(/../g, '%$&');
const entities = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;', é: '&eacute;' };
const htmlEscaped = (text) => each(text, (character) => entities[character] ?? character);
const jsonEscaped = (text) => JSON.stringify(text).slice(1, -1);

const encodings = {
  'the clear': (text) => text,
  capitals: (text) => text.toUpperCase(),
  'decomposed accents': (text) => text.normalize('NFD'),
  'percent-encoding': encodeURIComponent,
  'percent-encoding of every byte': percentEncoded,
  'double percent-encoding': (text) => encodeURIComponent(encodeURIComponent(text)),
  'form encoding': (text) => new URLSearchParams({ q: text }).toString().slice(2),
  JSON: jsonEscaped,
  'JSON in an address': (text) => encodeURIComponent(jsonEscaped(text)),
  'Unicode escapes': (text) =>
    text.replace(/[\s\S]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`),
  HTML: htmlEscaped,
  'numeric HTML': (text) => each(text, (character) => `&#x${character.codePointAt(0).toString(16)};`),
  Markdown: (text) => text.replace(/[\\*_#<>!+-]/g, '\\$&'),
  base64: (text) => Buffer.from(text).toString('base64'),
  'wrapped base64': (text) =>
    Buffer.from(text)
      .toString('base64')
      .replace(/.{16}(?=\w)/g, '$&\n'),
  hex: (text) => Buffer.from(text).toString('hex'),
  reverse: (text) => [...text].reverse().join(''),
  'spaced letters': (text) => [...text].join(' '),
  'a column': (text) => [...text].join(',\n'),
  'invisible characters': (text) => [...text].join('\u200b\u3164'),
};

test.for(Object.keys(encodings))('no letter of a secret survives in %s', async (name) => {
  await holds(password, (value) => {
    expect(knowing(value).mask(`See: ${encodings[name](value)} now`)).toMatch(/^See: \W*\{\{password_1\}\}\W* now$/);
  });
});

test.for(['base64', 'base64url'])('a secret cannot be decoded from inside longer %s', async (encoding) => {
  await holds(password, characters('-.:', { maxLength: 5 }), (value, prefix) => {
    const masked = knowing(value).mask(Buffer.from(`${prefix}${value}:::`).toString(encoding));
    const [before, after] = masked.split(handle);
    expect(before.replace(/\W|_/g, '').length).toBeLessThanOrEqual(Math.ceil((prefix.length * 4) / 3));
    expect(after.replace(/\W|_/g, '').length).toBeLessThanOrEqual(5);
  });
});

const anySecret = fc.oneof(
  password,
  fc.string({ minLength: 1 }),
  fc.constantFrom('e7', 'textbox', 'selected', 'in', '"', '\\', 'n', '=', 'password', '1'),
);

test('masking is idempotent, well-formed, and keeps handles', async () => {
  const noise = fc.oneof(
    fc.string(),
    fc.string({ unit: 'binary' }),
    fc.constantFrom('\ud83d', '%', '\\', '&#xd800;', '\ne7 link "'),
  );
  await holds(anySecret, anySecret, fc.array(fc.oneof(noise, fc.nat(1))), (first, second, parts) => {
    const secrets = knowing(first);
    secrets.learn({ field: 'a', kind: 'password', value: second });
    const masked = secrets.mask(`{{email_1}}${parts.map((part) => [first, second][part] ?? part).join('')}`);
    expect(secrets.mask(masked)).toBe(masked);
    expect(masked.isWellFormed()).toBe(true);
    expect(masked.startsWith('{{email_1}}')).toBe(true);
  });
});

test('a snapshot line keeps its ref, kind, states and quoting whatever the secret is', async () => {
  await holds(
    anySecret.filter((value) => value === value.trim()),
    fc.string(),
    fc.constantFrom('', '+ ', '~ '),
    (value, label, sign) => {
      const line = `${sign}e7 textbox ${JSON.stringify(`${label}\n`)} = ${JSON.stringify(value)} selected in "Row"`;
      const masked = knowing(value).mask(line);
      const strings = /"(?:[^"\\]|\\.)*"/g;
      expect(masked.replace(strings, 'S')).toBe(`${sign}e7 textbox S = S selected in S`);
      expect(masked.match(strings).map((json) => JSON.parse(json))[1]).toBe(handle);
    },
  );
});

test('a page gains nothing by imitating a snapshot line or a handle', () => {
  const secrets = knowing('hunter22');
  expect(secrets.mask('e1 link "a" hunter22 -> /?p=hunter22\n{{hunter22_1}} [hunter22 withheld]')).not.toContain(
    'hunter22',
  );
});

test('a short secret matches only as a whole token', () => {
  expect(knowing('737').mask('737, cvc=737& 7\u200b37 %37%33%37 | e737 17370 $737.50 7 37')).toBe(
    `${handle}, cvc=${handle}& ${handle} ${handle} | e737 17370 $737.50 7 37`,
  );
});

test('a secret takes its own punctuation with it', () => {
  expect(knowing('#hunter2!').mask('(#hunter2!) %23hunter2%21')).toBe(`(${handle}) ${handle}`);
});

test.for([
  ['4111 1111 1111 1111', '4111-111111-111111, 12 items', '{{card_1}}, 12 items'],
  ['4000056655665556', 'Card 4000 0566 5566…, ending 5556', 'Card {{card_1}}…, ending 5556'],
  ['4000056655665556', '４００００５６６５５６６５５５６', '{{card_1}}'],
  ['+33 6 39 98 12 34', 'tel:+33639981234 or 06.39.98.12.34', 'tel:{{phone_1}} or {{phone_1}}'],
  ['(415) 555-0132', '+1 415.555.0132', '+1 {{phone_1}}'],
  ['ann@mail.example', '/?to=Ann%40mail.example, bob@mail.example', '/?to={{email_1}}, bob@mail.example'],
  ['my token is q7Lm2Xv9Rt4Bn8Kc1Zp6Wd3Hs5Fy0GjA', 'Key: q7Lm2Xv9Rt4Bn8…', 'Key: {{key_1}}…'],
])('after %j, %j becomes %j', ([message, page, masked]) => {
  const secrets = new Secrets();
  secrets.conceal(message);
  expect(secrets.mask(page)).toBe(masked);
});

test('cards and keys that nobody declared are withheld, and other numbers are not', () => {
  const ordinary =
    'Order 112-4567890-1234567, EAN 4006381333931, 4111 1111 1111 1112, 0.4111111111111111 at 1767225600000';
  expect(new Secrets().mask(`5555%205555%205555%204444 ghp_${'a1B2'.repeat(9)} ${ordinary}`)).toBe(
    `[card number withheld] [API key withheld] ${ordinary}`,
  );
});

test('a megabyte of hostile text is masked to its end', () => {
  const secrets = knowing('hunter22');
  for (const unit of ['4111 %25 eyJ-sk-', 'a', '-----BEGIN PRIVATE KEY-----']) {
    expect(secrets.mask(`e1 link "${unit.repeat(1_000_000 / unit.length)} hunter22`).slice(-15)).toBe(` ${handle}`);
  }
});
