// The first part of a large page's text is read without the rest.
import { expect } from 'vitest';
import { continued } from '../../agent/browser/reading.ts';
import { unreadRestLine } from '../../agent/contract/page.ts';
import { test } from '../support/belay.ts';
import { read } from '../support/script.ts';

const rows = (count, text) => Array.from({ length: count }, (_, at) => `<p><b>Row ${at}</b> ${text(at)}</p>`).join('');
const rowsIn = (text) => (text.match(/(?<=^Row )\d+/gm) ?? []).map(Number);

test('the first part of a large page fits the second, and a query reaches its end', async ({ belay, site, model }) => {
  const url = site.page(rows(3000, () => 'of the list of all mugs'));
  await belay.run({ url, steps: [read(), read({ page: 2 }), read({ query: 'Row 2999' })] });
  const [first, second, found] = model.results.map(({ text }) => text);
  expect(first).toContain('Page 1 of 3 or more: use query or page 2');
  expect(second).toContain('Page 2 of 9:');
  const both = rowsIn(first + second);
  expect(both.length).toBeGreaterThan(600);
  expect(both).toEqual(both.map((_, at) => at));
  expect(rowsIn(found)).toContain(2999);
});

test('no row is lost between the parts when rows leave the top', async ({ belay, site, model }) => {
  const drop =
    '<script>let left = 400; setInterval(() => left-- > 0 && document.querySelector("p").remove(), 10)</script>';
  const url = site.page(rows(3000, () => 'of the list of all mugs') + drop);
  await belay.run({ url, steps: [read(), read({ page: 2 }), read({ page: 3 })] });
  const all = model.results.flatMap(({ text }) => rowsIn(text));
  expect(all.length).toBeGreaterThan(900);
  expect(all).toEqual(all.map((_, at) => all[0] + at));
});

test('a start goes on only where its last lines stand once in the new text', () => {
  const lines = (letters) => [...letters].join('\n');
  const start = `${lines('abcdefgh')}\n\n${unreadRestLine}`;
  expect(continued(start, lines('cdefghij'))).toBe(lines('abcdefghij'));
  expect(continued(start, lines('xyabcdefghij'))).toBe(lines('abcdefghij'));
  for (const whole of ['efghij', 'cdefgxcdefgh']) expect(() => continued(start, lines(whole))).toThrow(/has changed/);
});

const field = '<input type=password value=walrus-tusk-42>';
for (const [place, html] of Object.entries({ field, frame: `<iframe srcdoc="${field}"></iframe>` }))
  test(`a password in a ${place} of the unread rest is still masked at the start`, async ({ belay, site, model }) => {
    const url = site.page(`<p>It was walrus-tusk-42</p>${rows(3000, () => 'of the list of all mugs')}${html}`);
    await belay.run({ url, steps: [read()] });
    expect(model.results[0].text).toMatch(/It was .*Page 1 of 3 or more/s);
    expect(model.results[0].text).not.toContain('walrus');
  });

test('where masks shorten the start, the whole page is read', async ({ belay, site, model }) => {
  const url = site.page(rows(3000, (at) => `sk-ant-api03-${`a1B2${at}`.repeat(18)}`));
  await belay.run({ url, steps: [read()] });
  expect(model.results[0].text).toMatch(/Page 1 of \d+: use query/);
  expect(model.results[0].text).not.toMatch(/a1B2|was not read/);
});
