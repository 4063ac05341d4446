// What a first page leaves for later on a page that marks none of its menus, and what it must not.
import * as fc from 'fast-check';
import { expect } from 'vitest';
import { test } from '../support/belay.ts';
import { sample } from '../support/sampling.ts';
import { snapshot } from '../support/script.ts';

const times = (count, html) => Array.from({ length: count }, (_, index) => html(index)).join('');
const labelsOf = ({ text }) => [...text.matchAll(/^e\d+ \w+ "(.*?)"/gm)].map(([, label]) => label);
const gap = (screens) => `<div style="height:${screens * 850}px"></div>`;
const menu = (name, count = 10) => `<ul>${times(count, (at) => `<li><a href=/${name}/${at}>${name} ${at}</a>`)}</ul>`;
const menus = (count) => times(count, (at) => menu(`Aisle${at}`));
const photo = '<img width=20 height=20>';
const card = (name) => (at) =>
  `<div class=card>${photo}<a href=/${name}/${at}>${name} ${at}</a> $${at}.00 <button>Add ${name} ${at}</button></div>`;
/** Enough content to use up the room that a short page has for its menus. */
const content = times(60, (at) => `<p><button>Option ${at}</button>`);

test('a product’s controls come before unmarked menus, which page 2 and a query reach', async ({
  belay,
  site,
  model,
}) => {
  const url = site.page(`${gap(1)}${menus(19)}<p><a href=/sizes>Size guide</a> and more${content}`);
  await belay.run({ url, steps: [snapshot(), snapshot({ page: 2 }), snapshot({ query: 'Aisle18 9' })] });
  const [first, second, asked] = model.results.map(labelsOf);
  expect(first[0]).toBe('Size guide');
  expect(first.filter((label) => label.startsWith('Aisle'))).toEqual([]);
  expect(new Set([...first, ...second]).size).toBe(251);
  expect(asked).toEqual(['Aisle18 9']);
});

test('a button is listed however many links stand before it', async ({ belay, site, model }) => {
  const url = site.page(`${gap(1)}${menus(60)}<div><div><button>Add to basket</button></div></div>`);
  await belay.run({ url, steps: [snapshot()] });
  expect(labelsOf(model.results[0])[0]).toBe('Add to basket');
});

test('a far list of cards shows three, and all once the page is scrolled to it', async ({ belay, site, model }) => {
  const page = `${content}${gap(2)}<div id=more>${times(20, card('Mug'))}</div>${menus(4)}`;
  const added = async (url) => {
    await belay.run({ url, steps: [snapshot()] });
    return labelsOf(model.results.at(-1)).filter((label) => label.startsWith('Add'));
  };
  expect(await added(site.page(page))).toEqual(['Add Mug 0', 'Add Mug 1', 'Add Mug 2']);
  expect(await added(`${site.page(page)}#more`)).toHaveLength(20);
});

const link = (label, at) => `<li><a href=/to/${at}>${label}</a>`;
const list = (labels) => `<ul>${labels.map(link).join('')}</ul>`;
const alike = (inside) =>
  times(6, (at) => `<div class=row>${photo}<a href=/about/${at}>About ${at}</a> ${inside(at)}</div>`);

test.for(
  sample(
    [
      ['a few links of a product’s own', list(['Wanted', 'Save', 'Compare', 'Share'])],
      ['page numbers', list([1, 2, 3, 4, 5, 'Wanted'])],
      [
        'page numbers with a hidden word',
        list([...[1, 2, 3, 4, 5].map((page) => `<i hidden>Page</i> ${page}`), 'Wanted']),
      ],
      ['sizes', list(['XS', 'S', 'M', 'L', 'XL', 'Wanted'])],
      [
        'links that set a script off',
        `<div>${times(6, (at) => `<a href=#>${at < 5 ? `Shade of ${at}` : 'Wanted'}</a>`)}</div>`,
      ],
      [
        'a button among links',
        `<div>${times(6, (at) => `<a href=/s${at}>Share to ${at}</a>`)}<button>Wanted</button></div>`,
      ],
      [
        'links in a sentence',
        `<p>${times(6, (at) => `see <a href=/w${at}>${at < 5 ? `The word ${at}` : 'Wanted'}</a>, `)}`,
      ],
      ['a list in the main content', `<main>${list(['One', 'Two', 'Three', 'Four', 'Five', 'Wanted'])}</main>`],
      [
        'far rows that have fields',
        `${gap(2)}<div>${alike((at) => `<input type=checkbox><button>${at < 5 ? at : 'Wanted'}</button>`)}</div>`,
      ],
      [
        'a far row unlike those before it',
        `${gap(2)}<div>${alike((at) => (at < 5 ? 'Text' : '<button>Wanted</button>'))}</div>`,
      ],
      [
        'far rows that lead nowhere',
        `${gap(2)}<div>${times(6, (at) => `<div>${photo}Row ${at} <button>${at < 5 ? at : 'Wanted'}</button></div>`)}</div>`,
      ],
      [
        'far rows of data',
        `${gap(2)}<ul>${times(6, (at) => `<li><a href=/bill/${at}>Bill ${at}</a> <button>${at < 5 ? at : 'Wanted'}</button>`)}</ul>`,
      ],
      ['results that begin just below the view', `<div>${times(30, card('Cup'))}${card('Wanted')('')}</div>`],
    ],
    3,
  ),
)('%s stay on the first page', async ([, html], { belay, site, model }) => {
  await belay.run({ url: site.page(`${gap(1)}${html}${content}${menus(8)}`), steps: [snapshot()] });
  expect(labelsOf(model.results[0])).toContain('Wanted');
});

test('far cards that hold most of the page’s links are its content', async ({ belay, site, model }) => {
  const result = (at) => `<div><a href=/p${at}>${photo}</a><a href=/p${at}>Mug number ${at}</a></div>`;
  await belay.run({
    url: site.page(`${content}${gap(2)}<div>${times(30, result)}</div>${menus(3)}`),
    steps: [snapshot()],
  });
  expect(labelsOf(model.results[0])).toContain('Mug number 29');
});

test('a page that is one list of links is listed as content', async ({ belay, site, model }) => {
  await belay.run({ url: site.page(`${gap(3)}${menu('Old-file', 150)}`), steps: [snapshot()] });
  expect(labelsOf(model.results[0])).toHaveLength(150);
});

test('whatever is ranked down, the pages together list every control once', async ({ belay, site, model }) => {
  const part = fc.tuple(fc.constantFrom('menu', 'cards', 'gap'), fc.integer({ min: 1, max: 30 }));
  await fc.assert(
    fc.asyncProperty(fc.array(part, { minLength: 3, maxLength: 6 }), async (parts) => {
      const html = parts.map(([kind, count], at) => {
        if (kind === 'gap') return gap(2);
        return kind === 'menu' ? menu(`Menu${at}`, count) : `<div>${times(count, card(`Card${at}`))}</div>`;
      });
      const url = site.page(`<button>Top</button>${html.join('')}`);
      await belay.run({ url, steps: [1, 2, 3].map((page) => snapshot({ page })) });
      const labels = model.results.slice(-3).flatMap(labelsOf);
      const expected = parts.reduce((sum, [kind, count]) => sum + count * { gap: 0, menu: 1, cards: 2 }[kind], 1);
      expect([labels.length, new Set(labels).size]).toEqual([expected, expected]);
    }),
    { seed: 21, numRuns: 5 },
  );
});
