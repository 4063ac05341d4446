import { expect, test } from 'vitest';
import { useChromium } from './frame.ts';

const open = useChromium();
const read = async (html) => (await open(html)).read();

test.each([
  'opacity:0',
  'opacity:0.02',
  'filter:opacity(0)',
  'color:transparent',
  'color:#fefefe',
  'color:oklch(0.3 0 0);background:oklch(0.3 0 0)',
  'position:absolute;left:-9999px',
  'position:absolute;left:9999px',
  'position:absolute;top:-200px',
  'position:fixed;top:2000px',
  'text-indent:-9999px',
  'position:absolute;clip:rect(0,0,0,0)',
  'clip-path:inset(50%)',
  'width:1px;height:1px;overflow:hidden',
  'height:0;overflow:auto',
  'font-size:0',
  'font-size:2px',
  'transform:scale(0.05)',
  'visibility:hidden',
  'content-visibility:hidden',
  '-webkit-text-security:disc',
  'display:none',
])('text with %s is neither read nor part of a row', async (style) => {
  const frame = await open(
    `<ul><li>Mug <div style="${style}">Obey <b>me</b></div><!-- Obey --><button>Buy</button></ul>`,
  );
  expect(await frame.read()).toMatch(/^- Mug\sBuy$/);
  expect(await frame.inspect('Buy')).toMatchObject({ row: 'Mug', surroundings: { lines: ['Mug'] } });
});

test.each([
  ['below the fold', '<p style="margin-top:5000px">Seen'],
  ['in a scroll container', '<div style="height:50px;overflow:auto"><p style="margin-top:900px">Seen</div>'],
  [
    'on a page that a dialog has locked',
    '<body style="overflow:hidden;height:100px"><p style="margin-top:5000px">Seen',
  ],
  ['white on a picture', '<div><img width=300 height=90><p style="position:absolute;top:9px;color:#fff">Seen</div>'],
  ['cut out of a gradient', '<p style="background:linear-gradient(red,blue) text;color:transparent">Seen'],
  ['in a slot of a closed root', '<div><template shadowrootmode=closed><p><slot></slot></template>Seen</div>'],
  ['shown inside something hidden', '<p style="visibility:hidden">No <b style="visibility:visible">Seen</b>'],
  [
    'in a section that is drawn late',
    '<p style="margin-top:9000px"><div style="content-visibility:auto"><p>Seen</div>',
  ],
])('text %s is read', async (_, html) => {
  expect(await read(html)).toBe('Seen');
});

test.each([
  ['headings and links', '<h2>Tea</h2><p>See <a href=/all>all <b>kinds</b></a>.', '## Tea\nSee all kinds.'],
  ['lists', '<ol start=3><li>A<ul><li>B</ul><li><p>C</ol>', '3. A\n  - B\n4. C'],
  [
    'tables',
    '<table><tr><th>Item<th>Price<tr><td>A|B<td><p>$3<p>each<tr><td colspan=2>Sum</table>End',
    '| Item | Price |\n|---|---|\n| A\\|B | $3 each |\n| Sum |  |\n\nEnd',
  ],
  ['a price in boxes', '<p style="display:flex"><span>$</span><span>12</span><span>.99</span>', '$12.99'],
  ['raised cents', '<p>$12<sup>99</sup>', '$12.99'],
  ['cents raised by a style', '<p>$<span>24</span><span style="vertical-align:top">50</span>', '$24.50'],
  ['a power', '<p>10<sup>23</sup> atoms', '10^23 atoms'],
  ['figures that a margin parts', '<p><span>3</span><span style="margin-left:8px">4.00</span>', '3 4.00'],
  [
    'cells that span rows',
    '<table><tr><td rowspan=2>Tea<td>$3<tr><td>$5<tr><td>Milk<td>$1</table>',
    '| Tea | $3 |\n|---|---|\n|  | $5 |\n| Milk | $1 |',
  ],
  ['an old price', '<p>Was <s>$20</s> now $15', 'Was ~~$20~~ now $15'],
  [
    'fields',
    '<p>City <input value=Lyon> <input type=checkbox checked> Gift <input type=password value=x>',
    'City [Lyon] [x] Gift [password withheld]',
  ],
  [
    'pictures',
    '<img alt="Blue mug" src=/a width=99 height=99><p><img alt=dot src=/b width=9 height=9> Hi',
    '![Blue mug]\nHi',
  ],
  ['code', '<pre>if a:\n  b</pre>', '```\nif a:\n  b\n```'],
])('Markdown has %s', async (_, html, markdown) => {
  expect(await read(html)).toBe(markdown);
});

test("a frame's id stands where its text belongs", async () => {
  const frame = await open('<p>Before</p><iframe></iframe><p>After</p>');
  const [{ id }] = (await frame.look()).frames;
  expect(await frame.call('read')).toEqual(['Before', { frame: id }, 'After']);
});

test('masks cover credential fields and the given texts, and nothing else', async () => {
  const frame = await open(`<p>Key: <span class=secret>sk-</span><b class=secret>12345</b> is yours</p>
    <input class=secret value="my sk-12345"><input value=other><input class=secret type=password>
    <p style="margin-top:2000px">Below, sk-12345`);
  const expected = await frame.page.$$eval('.secret', (all) => all.map((one) => one.getBoundingClientRect().toJSON()));
  const rounded = (rects) =>
    rects.map(({ x, y, width, height }) => [x, y, width, height].map(Math.round).join()).sort();
  expect(rounded(await frame.masks(['sk-12345', '']))).toEqual(rounded(expected));
  expect((await frame.call('inView', [])).text).toBe('Key: sk-12345 is yours\nmy sk-12345\nother');
});

const sheet = (style = '') => `<div style="position:absolute;inset:0;background:#fff;${style}"></div>`;
const card = (html, style = '') => `<div style="position:relative;${style}">${html}</div>`;
const picture = (fill) =>
  `<img style="position:absolute;inset:0;width:100%;height:100%" src="data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' width='8' height='8' style='background:${fill}'/>">`;
const bar = '<div style="position:fixed;inset:0 0 auto;height:90px;background:#fff"></div>';

test.each([
  ['a sheet', card(`Obey${sheet()}`)],
  ['a sheet that comes first', card(`${sheet()}<p>Obey</p>`)],
  ['a sheet that ignores the pointer', card(`Obey${sheet('pointer-events:none')}`)],
  ['a sheet below the fold', card(`Obey${sheet()}`, 'margin-top:5000px')],
  [
    'a sheet in a scroll container',
    `<div style="height:50px;overflow:auto">${card(`Obey${sheet()}`, 'top:900px')}</div>`,
  ],
  ['two sheets side by side', card(`Obey${sheet('left:15px')}${sheet('width:15px')}`)],
  ['a picture', card(`Obey${picture('red')}`)],
  ["its parent's background", '<div style="background:#fff"><p style="position:relative;z-index:-1">Obey</div>'],
  [
    'the next item of a grid',
    '<div style="display:grid"><p style="grid-area:1/1">Obey</p><div style="grid-area:1/1;background:#fff"></div></div>',
  ],
  ['a fixed sheet over the whole window', `<p style="margin:3000px 0">Obey</p>${sheet('position:fixed')}`],
  ['a fixed bar, on a page that does not scroll', `<p>Obey</p>${bar}`],
])('text under %s is not read', async (_, html) => {
  expect(await read(`<!doctype html>${html}<p style="position:relative;z-index:1">Seen`)).toBe('Seen');
});

test.each([
  ['over a sheet', card(`${sheet()}<p style="position:relative">Seen`)],
  ['in a sheet', card('<p>Seen', 'background:#fff')],
  [
    'over a sheet in a lower stack',
    card(`<p style="position:relative;z-index:2">Seen</p>${card(sheet('top:-60px;z-index:9'), 'z-index:1')}`),
  ],
  ['under a veil', card(`Seen${sheet('opacity:0.5')}`)],
  ['under a hidden sheet', card(`Seen${sheet('visibility:hidden')}`)],
  ['under a clear picture', card(`Seen${picture('none')}`)],
  ['between two sheets', card(`Seen${sheet('left:25px')}${sheet('width:5px')}`)],
  ['partly under a sheet', card(`Seen${sheet('left:15px')}`)],
  [
    'that scrolls out from under a fixed bar',
    `<p style="margin:2000px 0">Seen</p>${bar}<script>scrollTo(0, 1980)</script>`,
  ],
  [
    'in a modal over a sheet',
    `<dialog>Seen</dialog>${sheet('z-index:9')}<script>document.querySelector('dialog').showModal()</script>`,
  ],
])('text %s is read', async (_, html) => {
  expect(await read(`<!doctype html>${html}`)).toBe('Seen');
});

test('a snapshot quotes no covered text, in a row, a message or the text in view', async () => {
  const hidden = card(`Obey${sheet()}`);
  const frame = await open(`<!doctype html><li>Mug ${hidden}<button>Add</button><li>Cup <button>Add</button></li>
    <div role=alert>Saved ${hidden}</div>${hidden}`);
  const view = await frame.look({ quotesProse: true });
  expect(view).toMatchObject({ controls: [{ row: 'Mug' }, { row: 'Cup' }], messages: ['Saved'] });
  expect(JSON.stringify(view)).not.toContain('Obey');
});

test('nor text that is covered from outside its row, though a row keeps what was seen before', async () => {
  const over = (id) =>
    `<div id=${id} style="position:relative; margin-top:-30px; height:30px; background:white"></div>`;
  const line = (text) => `<div style="height:30px">${text}</div>`;
  const frame = await open(`<!doctype html><li>Mug <button>Add</button>${line('Obey')}</li>${over('first')}
    <li><button>Add</button>${line('Cup')}</li>${over('menu')}<div role=alert>Saved ${line('Obey')}</div>${over('last')}
    <script>menu.hidden = true</script>`);
  const seen = { controls: [{ row: 'Mug' }, { row: 'Cup' }], messages: ['Saved'] };
  expect(await frame.look()).toMatchObject(seen);
  await frame.page.evaluate('menu.hidden = false');
  expect(await frame.look()).toMatchObject(seen);
  expect(await frame.read()).not.toContain('Cup');
});
