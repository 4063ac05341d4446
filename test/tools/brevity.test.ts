import * as fc from 'fast-check';
import { expect } from 'vitest';
import { controlRegions } from '../../agent/contract/page.ts';
import { paginate } from '../../agent/tools/snapshot-text.ts';
import { test } from '../support/belay.ts';
import { click, snapshot } from '../support/script.ts';

const times = (count, html) => Array.from({ length: count }, (_, index) => html(index)).join('');
const linesOf = ({ text }) => text.match(/(?<=^e\d+ ).*/gm) ?? [];
const long = '/products/kitchen/blue-mug-with-a-handle-0042';
const below = '<div style="height:900px"></div>';

test('a long address is shown only where the label needs it, or a query asks', async ({ belay, site, model }) => {
  const url = site.page(`<a href=${long}>Blue mug</a> <a href=/basket>Basket</a> <a href=${long}?page=2>2</a>
    <p><a href=${long}/care>More</a><p><a href=${long}/size>More</a><p><a href=https://deals.example${long}>Offer</a>`);
  await belay.run({ url, steps: [snapshot(), snapshot({ query: 'link blue' })] });
  const [brief, asked] = model.results.map(linesOf);
  expect(brief).toEqual([
    'link "Blue mug"',
    'link "Basket" -> /basket',
    `link "2" -> ${long}?page=2`,
    `link "More" -> ${long}/care`,
    `link "More" -> ${long}/size`,
    'link "Offer" -> deals.example (other site)',
  ]);
  expect(asked[0]).toBe(`link "Blue mug" -> ${long}`);
});

test('a link within the page gives only its fragment, unless a query asks', async ({ belay, site, model }) => {
  const url = site.page('<a href=#reviews>Reviews</a> <a href=#>Zoom</a> <a href=/other#top>Other</a>');
  await belay.run({ url, steps: [snapshot(), snapshot({ query: 'Reviews' })] });
  expect(model.results.map(linesOf)).toEqual([
    ['link "Reviews" -> #reviews', 'link "Zoom"', 'link "Other" -> /other#top'],
    [`link "Reviews" -> ${new URL(url).pathname}#reviews`],
  ]);
});

test('a row that the line before has given is cut short, unless that would make two rows alike', async ({
  belay,
  site,
  model,
}) => {
  const words = 'for the upkeep of the garden during the summer';
  const rows = [`INV-1 ${words}`, `Invoice ${words} 2025`, `Invoice ${words} 2026`];
  const url = site.page(
    `<ul>${rows.map((row) => `<li>${row} <button>View</button><button>Flag</button>`).join('')}</ul>`,
  );
  await belay.run({ url, steps: [snapshot()] });
  expect(linesOf(model.results[0]).filter((line) => line.includes('Flag'))).toEqual([
    'button "Flag" in "INV-1 for the upkeep of the garden duri…"',
    `button "Flag" in "${rows[1]}"`,
    `button "Flag" in "${rows[2]}"`,
  ]);
});

test('a footer and a card’s second link wait for page 2, and a footer’s field does not', async ({
  belay,
  site,
  model,
}) => {
  const card = (index) => `<p><a href=/p${index}>Photo ${index}</a><a href=/p${index}>Product number ${index}</a>`;
  const footer = `<footer>${times(100, (index) => `<p><a href=/f${index}>Legal ${index}</a>`)}<input aria-label=Country></footer>`;
  const url = site.page(`${below}<main>${times(70, card)}</main>${footer}`);
  await belay.run({ url, steps: [snapshot(), snapshot({ page: 2 }), snapshot({ query: 'Legal 99' })] });
  const [first, second, asked] = model.results.map(linesOf);
  expect(first).toEqual([
    'textbox "Country"',
    ...Array.from({ length: 70 }, (_, at) => `link "Product number ${at}" -> /p${at}`),
  ]);
  expect(model.results[0].text).toContain('170 more controls: use query or page 2');
  expect(new Set([...first, ...second]).size).toBe(241);
  expect(asked).toEqual(['link "Legal 99" -> /f99']);
});

test('a small page is listed whole, footer and all', async ({ belay, site, model }) => {
  const url = site.page(
    `<button>Top</button>${below}<footer>${times(30, (index) => `<a href=/${index}>Legal ${index}</a>`)}`,
  );
  await belay.run({ url, steps: [snapshot()] });
  expect(linesOf(model.results[0])).toHaveLength(31);
});

test('pages hold every line once, in order, within both caps', async () => {
  const line = fc.record({
    text: fc.nat(400).map((length) => 'x'.repeat(length + 10)),
    place: fc.constantFrom(...controlRegions),
  });
  await fc.assert(
    fc.property(
      fc.array(line, { maxLength: 600, size: 'max' }),
      fc.nat(3000),
      fc.boolean(),
      (lines, reserved, isBrief) => {
        const pages = paginate(lines, reserved, isBrief);
        expect(pages.flat()).toEqual(lines);
        for (const page of pages) {
          expect(page.length).toBeLessThanOrEqual(200);
          expect(page.map(({ text }) => text).join('\n').length + reserved).toBeLessThanOrEqual(11_300);
        }
      },
    ),
    { seed: 21, numRuns: 50 },
  );
});

test('page 2 has a control that a brief look has passed over, however it ranks', async ({ belay, site, model }) => {
  // The hidden boxes use up the number of form controls that a brief look goes after.
  const row = (index) => `<li><a href=/${index}>Open ${index}</a><input type=checkbox hidden>`;
  const url = site.page(`<ul>${times(300, row)}</ul><p><input type=checkbox aria-label=Agree>`);
  await belay.run({ url, steps: [snapshot(), snapshot({ page: 2 })] });
  const lines = model.results.flatMap(linesOf);
  expect(lines).toContain('checkbox "Agree"');
  expect(lines).toHaveLength(301);
});

test('a line is news when its control changes, and not when it is only cut otherwise', async ({
  belay,
  site,
  model,
}) => {
  const words = 'for the upkeep of the garden during the summer';
  const row = (index) => `<li>INV-${index} ${words} <button id=v${index}>View</button><button>Flag</button>`;
  const change = `v0.style.cssText = v1.style.cssText = 'position:fixed;top:99px'; v1.style.left = 0; mug.search = 'red'`;
  const links = times(8, (index) => `<p><a href=/${index}>Link ${index}</a>`);
  const url = site.page(
    `<button onclick="${change}">Go</button><a id=mug href=${long}>Mug</a>${below}${links}<ul>${times(2, row)}</ul>`,
  );
  await belay.run({ url, steps: [snapshot(), click('Go')] });
  expect(linesOf(model.results[1]).filter((line) => /Flag|Mug/.test(line))).toEqual([`link "Mug" -> ${long}?red`]);
});

test('a query for the site’s own name or port does not find every link, and a whole address finds its link', async ({
  belay,
  site,
  model,
}) => {
  const url = site.page('<p><a href=/mugs>Cups</a><p><a href=/plates>Dishes</a>');
  const { hostname, port, origin } = new URL(url);
  await belay.run({ url, steps: [hostname, port, `${origin}/`, `${origin}/mugs`].map((query) => snapshot({ query })) });
  expect(model.results.map(linesOf)).toEqual([[], [], [], ['link "Cups" -> /mugs']]);
});
