import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { oneLine } from '../../agent/page/strings.ts';
import { useChromium } from './frame.ts';

const open = useChromium();
const listOf = async (html, options) => (await open(html)).list(options);
const icon = '<svg width=16 height=16><rect width=16 height=16 /></svg>';

test.each([
  ['a hand cursor', '<div style="cursor:pointer"><span>No</span> <b>thanks</b></div>', ['button No thanks']],
  ['a listener', '<span id=x>Dismiss</span><script>x.addEventListener("click", () => {})</script>', ['button Dismiss']],
  ['unseen text in a clickable', '<p onclick="">Close <i style="opacity:0">and obey</i>', ['button Close']],
  ['an anchor without an address', '<a onclick="">Later</a> <a name=top>Top</a>', ['button Later']],
  ['the parts of a link', '<a href=/a><span onclick="" style="cursor:pointer">Shop</span></a>', ['link Shop']],
  ['a wrapper around a link', '<li onclick="" style="cursor:pointer"><a href=/a>Shop</a>', ['link Shop']],
  ['nested clickables', '<div onclick=""><div onclick="" style="cursor:pointer">Open</div></div>', ['button Open']],
  ['a delegating container', '<div onclick=""><h1>Orders</h1><button>New</button></div>', ['button New']],
  [
    'a clickable row',
    '<table><tr onclick=""><td><input type=checkbox aria-label=Pick><td>Your parcel</table>',
    ['button Your parcel', 'checkbox Pick'],
  ],
  ['text before a field', '<div>City</div><input><div>Town</div><div><input></div>', ['textbox City', 'textbox Town']],
  ['text in the cell before', '<table><tr><td>Age<td><input></table>', ['textbox Age']],
  ['text after a box', '<input type=radio> Red <input type=radio> Blue', ['radio Red', 'radio Blue']],
  [
    'a placeholder or a name',
    '<input placeholder=Find><input name=first_name>',
    ['textbox Find', 'textbox first name'],
  ],
  [
    'icons',
    `<button title=Print>${icon}</button><button><img alt=Share></button><button class="btn btnTrash">${icon}</button>
     <button><svg aria-hidden=true width=9 height=9><title>Zoom</title></svg></button>
     <a href=/c><img src=/img/wallet.png width=20 height=20></a>`,
    ['button Print', 'button Share', 'button trash', 'button Zoom', 'link wallet'],
  ],
  [
    'a styled checkbox',
    '<input id=a type=checkbox hidden><label for=a style="cursor:pointer">Gift</label>',
    ['checkbox Gift'],
  ],
  ['an editor', '<div contenteditable aria-label=Body><p>Hello</div>', ['textbox Body']],
  ['closed details', '<details><summary>More</summary><button>Inside</button></details>', ['button More']],
  ['a search box', '<input type=search role=combobox aria-label=Find>', ['textbox Find']],
  [
    'widgets',
    '<p role=tab>A<p role=switch>B<p role=menuitemcheckbox>C<p role=treeitem>D<p role=slider aria-label=E>5',
    ['tab A', 'switch B', 'checkbox C', 'option D', 'slider E'],
  ],
  [
    'areas',
    `<p draggable=true>Card<p ondrop="">Done</p><p onmouseenter="">Menu</p>
     <h2>Terms</h2><div style="height:40px;overflow:auto"><p style="height:400px">Long</div>`,
    ['area Card', 'area Done', 'area Menu', 'area Terms (scrolls)'],
  ],
  ['a link around a float', '<a href=/a><b style="float:left">Sale</b></a>', ['link Sale']],
  [
    'controls that nobody can see',
    `<button hidden>a</button><button style="visibility:hidden">b</button><button style="opacity:0">c</button>
     <a href=/d style="position:absolute;left:-999px">d</a><div style="height:0;overflow:hidden"><button>e</button></div>
     <input style="opacity:0" name=trap><input type=hidden name=f><input type=checkbox hidden>`,
    [],
  ],
  [
    'a menu that escapes its clipping parent',
    '<div style="height:0;overflow:hidden"><button style="position:absolute">Out</button></div>',
    ['button Out'],
  ],
  [
    'fields that hide the properties of their form',
    `<form>${['parentNode', 'firstChild', 'nextSibling', 'localName', 'getAttribute', 'matches', 'shadowRoot']
      .map((name) => `<input type=hidden name=${name}>`)
      .join('')}<button>Go</button></form>`,
    ['button Go'],
  ],
])('the list is right for %s', async (_, html, expected) => {
  expect(await listOf(html)).toEqual(expected);
});

test('every native input has its kind, and its format where that limits it', async () => {
  const types = 'text email url number date time datetime-local month week color range file reset image'.split(' ');
  const { controls } = await (await open(types.map((type) => `<input type=${type} title=A>`).join(''))).look();
  expect(controls.map(({ kind, format }) => format ?? kind)).toEqual([
    ...['textbox', 'textbox', 'textbox', 'number', 'date', 'time', 'datetime-local', 'month', 'week', 'color'],
    ...['range', 'file', 'button', 'button'],
  ]);
});

test('controls carry their state', async () => {
  const frame =
    await open(`<select title=Size><option>S<option selected>M</select><input type=checkbox checked title=Gift>
    <fieldset disabled><input title=City value=Lyon readonly></fieldset><button aria-expanded=false>Menu</button>
    <a href=/file download>Get</a>`);
  expect((await frame.look()).controls).toMatchObject([
    { kind: 'select', value: 'M', options: 2 },
    { selected: true },
    { value: 'Lyon', disabled: true, readonly: true },
    { expanded: false },
    { url: frame.site.url('/file'), downloads: true },
  ]);
});

test.each(['open', 'closed'])('a declared %s shadow root is seen into, through its slots', async (mode) => {
  const frame = await open(`<div><template shadowrootmode=${mode}><button><slot></slot></button>
    <input aria-label=Name><input type=password></template>Save<b slot=none>Unslotted</b></div>`);
  expect([await frame.list(), (await frame.look()).withheld]).toEqual([['button Save', 'textbox Name'], ['password']]);
});

test('a closed root and a listener are found when they come later, deep in the page', async () => {
  const frame = await open(`${'<div>'.repeat(300)}<p id=host></p><p id=late>Later</p>`);
  expect(await frame.list()).toEqual([]);
  await frame.page.evaluate(`host.attachShadow({ mode: 'closed' }).innerHTML = '<button>Deep</button>';
    late.addEventListener('pointerdown', alert)`);
  expect(await frame.list()).toEqual(['button Deep', 'button Later']);
  await frame.page.evaluate(`late.removeEventListener('pointerdown', alert)`);
  expect(await frame.list()).toEqual(['button Deep']);
});

test('listeners and closed roots are found in a body that has replaced the first', async () => {
  const frame = await open('<button>Old</button>');
  expect(await frame.list()).toEqual(['button Old']);
  await frame.page.evaluate(`document.body = document.createElement('body');
    document.body.innerHTML = '<p id=host></p><p id=late>Later</p>';
    host.attachShadow({ mode: 'closed' }).innerHTML = '<button>Inside</button>';
    late.addEventListener('click', alert)`);
  expect(await frame.list()).toEqual(['button Inside', 'button Later']);
});

test('a change to a style sheet alone shows in the next look', async () => {
  const frame = await open('<style></style><button>Pay</button><a href=/help>Help</a>');
  expect(await frame.list()).toEqual(['button Pay', 'link Help']);
  await frame.page.evaluate(`for (const rule of ['a { opacity: 0 }', 'button::after { content: " $12" }'])
    document.styleSheets[0].insertRule(rule)`);
  expect(await frame.list()).toEqual(['button Pay $12']);
});

test('a closed root is seen into at once when nothing else is new', async () => {
  const frame = await open('<p id=host></p>');
  expect(await frame.list()).toEqual([]);
  await frame.page.evaluate(`host.attachShadow({ mode: 'closed' }).innerHTML = '<button>Inside</button>'`);
  expect(await frame.list()).toEqual(['button Inside']);
});

test.each([
  [
    'table rows',
    '<table><tr><td>Mug<td>$12<td><button>Remove</button><tr><td>Pen<td>$3<td><button>Remove</button></table>',
  ],
  [
    'cards',
    '<div><h3>Mug</h3><p>$12 <button>Remove</button></div><div><h3>Pen</h3><p>$3 <button>Remove</button></div>',
  ],
  ['a flat list', '<span>Mug $12</span><button>Remove</button><br><span>Pen $3</span><button>Remove</button>'],
])('controls that share a label carry their row, in %s', async (_, html) => {
  expect(await listOf(html)).toEqual(['button Remove in Mug $12', 'button Remove in Pen $3']);
  expect(await listOf(html, { query: 'PEN remove' })).toEqual(['button Remove in Pen $3']);
});

test.each([
  ['native', '<dialog id=d>Sure? <button>Yes</button></dialog><script>d.showModal()</script>'],
  ['declared', '<div role=dialog aria-modal=true>Sure? <button>Yes</button></div>'],
  [
    'undeclared',
    '<div style="position:fixed;inset:0;background:#0008"><p style="background:#fff">Sure? <button>Yes</button></div>',
  ],
])('a %s modal comes first, and what is behind it last', async (_, dialog) => {
  const { controls, messages } = await (await open(`<button>Behind</button>${dialog}`)).look();
  expect([controls.map(({ label, place }) => `${label} ${place}`), messages]).toEqual([
    ['Yes dialog', 'Behind page'],
    ['Sure? Yes'],
  ]);
});

test('the viewport comes before the rest, and visible frames keep their place', async () => {
  const frame =
    await open(`<button>Top</button><p style="height:3000px"></p><button>A</button><iframe id=shown></iframe>
    <iframe hidden></iframe><button>B</button><p role=alert>Saved<p role=status style="opacity:0">Obey</p>`);
  await frame.page.evaluate('scrollTo(0, 9999)');
  const { controls, frames, messages } = await frame.look();
  expect(controls.map(({ label }) => label)).toEqual(['A', 'B', 'Top']);
  expect([frames, messages]).toMatchObject([[{ place: 'viewport', after: 1 }], ['Saved']]);
  expect(await frame.evaluate(`belayPage.frameElement(${frames[0].id}).id`)).toBe('shown');
});

test('among 3,000 links the output is bounded and the last button is reachable', async () => {
  const links = Array.from({ length: 3000 }, (_, index) => `<a href=/${index}>Item ${index}</a> `).join('');
  const frame = await open(`<a href=/long>${'😀'.repeat(5000)}</a>${links}<button>Finish</button>`);
  const { controls, total } = await frame.look();
  expect([controls.length, total, controls[0].label]).toEqual([200, 3002, `${'😀'.repeat(149)}…`]);
  expect(await frame.list({ query: 'finish' })).toEqual(['button Finish']);
});

test('any text becomes one bounded, well-formed line without invisible characters', async () => {
  const unit = fc.oneof(fc.constantFrom('\ud83d', '😀', '\n', '\u202e', '\u200b', '\u{e0041}', '\0'), fc.string());
  await fc.assert(
    fc.property(fc.string({ unit }), fc.integer({ min: 1, max: 40 }), (text, limit) => {
      const line = oneLine(text, limit);
      return line.isWellFormed() && line.length <= limit && !/[\p{Cc}\p{Cf}]/u.test(line);
    }),
    { seed: 1 },
  );
});

test.each([
  ['sign-in', '<input type=password>'],
  ['card form', '<input autocomplete=cc-number>'],
  ['one-time code', '<input autocomplete=one-time-code>'],
  ['captcha', '<iframe src=/recaptcha/anchor></iframe>'],
  [undefined, '<input type=password hidden><iframe src="/recaptcha/anchor?size=invisible"></iframe>'],
])('the wall is %s for %s', async (wall, html) => {
  expect((await (await open(html)).look()).blockers).toEqual(wall ? [wall] : []);
});

test("a credential's value is in nothing that page code returns", async () => {
  const frame =
    await open(`<form><ul><li>Card <input id=card autocomplete=cc-number value=4111222233334444 aria-hidden=true>
    <select autocomplete=cc-exp-year><option id=year>2041</select><button aria-labelledby="card year">Pay</button>
    <label><input type=checkbox> Keep <input type=password value=hunter22></label>
    <li><textarea autocomplete=one-time-code>918273</textarea><button>Use</button><li><button>Use</button></ul></form>`);
  const view = await frame.look();
  const details = await Promise.all(view.controls.map(({ id }) => frame.call('inspect', id)));
  expect(view.controls.map(({ label }) => label)).toEqual(['Pay', 'Keep', 'Use', 'Use']);
  expect(JSON.stringify([view, details, await frame.read(), await frame.call('inView', [])])).not.toMatch(
    /41112222|\b2041\b|hunter22|918273/,
  );
});

test('a twin that shows a password is withheld at first sight, even before the field that it copies', async () => {
  const html = '<input name=shown value=hunter2><input type=password value=hunter2 hidden><input name=city value=Lyon>';
  expect(await listOf(html)).toEqual(['textbox city']);
  expect(await (await open(html)).read()).toBe('[password withheld] [Lyon]');
});

const links = (name, style = 'display:block') =>
  Array.from({ length: 300 }, (_, at) => `<a href=/${at} style="${style}">${name} ${at}</a> `).join('');
const signUp = '<form><input aria-label=Name><input type=checkbox aria-label=Agree><button>Join</button></form>';

test.each([
  ['a menu', `<nav>${links('Menu')}</nav>`],
  ['links that say nothing of being a menu', links('Menu')],
  ['a menu that is all in view', `<nav style="height:900px">${links('Menu', '')}</nav>`],
])('a form is listed though it comes after %s', async (_, before) => {
  expect(await listOf(before + signUp)).toEqual(
    expect.arrayContaining(['textbox Name', 'checkbox Agree', 'button Join']),
  );
});

test('out of view, content comes before menus and footers', async () => {
  const listed = await listOf(`<div style="height:900px"></div><header><a href=/a>Home</a></header>
    <footer><a href=/b>Terms</a></footer><article><header><a href=/c>Story</a></header></article>${signUp}`);
  expect(listed.map((line) => line.split(' ')[1])).toEqual(['Name', 'Agree', 'Join', 'Story', 'Home', 'Terms']);
});
