// A brief look passes over what cannot be listed. Each test compares it with a look at the whole page.
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { layouts, pageOf } from '../../agent/bench/speed/page/layouts.ts';
import { useChromium } from './frame.ts';

const open = useChromium();
const times = (count, html) => Array.from({ length: count }, (_, index) => html(index)).join('');
const rows = (count) => times(count, (index) => `<li><b>Item</b> <i>${index}</i> <a href=/${index}>Open ${index}</a>`);
const floating = 'position:fixed;right:0;bottom:0';

const listedPart = ({ hasToasts: _, frames, ...view }) => ({
  ...view,
  frames: frames.map((frame) => ({ ...frame, after: Math.min(frame.after, view.controls.length) })),
});

async function expectAsWhole(frame) {
  const { total, ...brief } = await frame.look({ isBrief: true, quotesProse: true });
  const { total: exact, ...whole } = await frame.look({ quotesProse: true });
  expect(listedPart(brief)).toEqual(listedPart(whole));
  return { ...brief, total, exact, labels: brief.controls.map(({ label }) => label) };
}

test.for(Object.keys(layouts))('a %s of 12,000 elements, wherever it is scrolled to', async (layout) => {
  const frame = await open(pageOf(layouts[layout], 12_000));
  for (const share of [0, 0.47, 1]) {
    await frame.page.evaluate((share) => scrollTo(0, share * document.body.scrollHeight), share);
    const { total, exact } = await expectAsWhole(frame);
    expect(Math.abs(total - exact)).toBeLessThan(exact / 20);
  }
});

test.for([300, 3000])('among %i rows, what matters is found however far down its markup is', async (count) => {
  const buried = `<li><input aria-label=Coupon><p role=alert>Out of stock</p><iframe srcdoc=Frame></iframe>
    <li><div role=menu style="${floating}"><p role=menuitem>Rename</div>`;
  const footer = `<footer><a href=/terms>Terms</a><div><div style="${floating};cursor:pointer;right:200px">Chat</div></div></footer>`;
  const frame = await open(`<ul>${rows(count - 50)}${buried}${rows(50)}</ul>${footer}`);
  const { labels, messages, frames, total, exact } = await expectAsWhole(frame);
  expect(labels).toEqual(expect.arrayContaining(['Coupon', 'Rename', 'Chat']));
  expect([messages, frames.length, total]).toEqual([['Out of stock'], 1, exact]);
});

test('after the masks, a brief look finds every frame, also one that floats out of a far item’s new shadow root', async () => {
  const frame = await open(
    `<ul>${rows(1500)}${times(130, () => '<li><iframe></iframe>')}${rows(500)}<li><p id=host></p>${rows(500)}</ul>`,
  );
  await frame.look({ isBrief: true });
  await frame.page.evaluate((html) => {
    document.getElementById('host').attachShadow({ mode: 'closed' }).innerHTML = html;
  }, `<iframe style="${floating}"></iframe>`);
  await frame.masks([]);
  expect((await frame.call('look', { limit: 0, isBrief: true })).frames).toHaveLength(131);
});

test('the text in view, and what covers it, are found far down a long list', async () => {
  const cover = '<span style="position:absolute;inset:0;background:#fff"></span>';
  const middle = `<li id=here>Plain words<li style="position:relative">Obey me${cover}`;
  const frame = await open(`<ul>${rows(1500)}${middle}${rows(1500)}</ul>`);
  await frame.page.evaluate(() => document.getElementById('here').scrollIntoView());
  const { prose } = await expectAsWhole(frame);
  expect(prose).toContain('Plain words');
  expect(prose.join() + (await frame.read())).not.toContain('Obey me');
});

test('a field among thousands is withheld as soon as it holds a card number or becomes a password', async () => {
  const frame = await open(times(3000, (index) => `<p><input id=f${index} aria-label=Note>`));
  const withheld = async () => (await frame.look({ isBrief: true })).withheld;
  expect(await withheld()).toEqual([]);
  await frame.page.evaluate(() => (document.getElementById('f2000').value = '4242424242424242'));
  expect(await withheld()).toEqual(['card number']);
  await frame.page.evaluate(() => (document.getElementById('f2500').type = 'password'));
  expect(await withheld()).toEqual(['card number', 'password']);
});

const panel = '<b style="display:block;height:400px;background:#fff;cursor:pointer">Chat now</b>';
const overTop = 'left:0;right:0;top:0';
test.for([
  ['from the start', `<div style="position:fixed;${overTop}">${panel}</div>`, ''],
  ['placed against the page', `<div style="position:absolute;${overTop}">${panel}</div>`, ''],
  ['once it is added', '', `far.innerHTML += '<div style="position:fixed;${overTop}">${panel}</div>'`],
  ['once it is moved', `<div id=part>${panel}</div>`, 'part.style.translate = "-48px -" + part.offsetTop + "px"'],
  ['by a class of the body', `<div id=part>${panel}</div>`, 'document.body.className = "open"'],
  [
    'by a new style sheet',
    `<div id=part>${panel}</div>`,
    `document.head.insertAdjacentHTML('beforeend', '<style>#part {position:fixed;${overTop}}</style>')`,
  ],
  ['by a style alone', `<div id=tray>${panel}</div>`, 'toggle.checked = true'],
])('what floats out of a far item is listed, and covers text: %s', async ([, inside, change]) => {
  const style = `.open #part, #tray { position: fixed; ${overTop} } body:has(#toggle:not(:checked)) #tray { display: none }`;
  const top = `<style>${style}</style><p>Obey me</p><input type=checkbox id=toggle hidden>`;
  const frame = await open(`${top}<ul>${rows(1510)}<li id=far>Far ${inside}</li>${rows(1500)}</ul>`);
  await frame.look({ isBrief: true });
  await frame.page.evaluate(change);
  const { labels, prose } = await expectAsWhole(frame);
  expect(labels).toContain('Chat now');
  expect(prose.join() + (await frame.read())).not.toContain('Obey me');
});

const moved = `position:absolute;${overTop}`;
test.for([
  [
    'an item of a list with no box',
    `<ul style=display:contents>${rows(1510)}<li style="${moved};top:9px">${panel}</li>${rows(1500)}</ul>`,
  ],
  ['an item', `<ul style=margin:0>${rows(1510)}<li style="${moved}">${panel}</li>${rows(1500)}</ul>`],
  [
    'a part of a flat item',
    `<ul style=margin:0>${rows(1510)}</li><div><p style="${moved}">${panel}</div>${rows(1500)}</ul>`,
  ],
  [
    'a sticky cell',
    `<table>${times(3000, (row) => `<tr><td${row === 2010 ? ` style="position:sticky;bottom:0">${panel}` : `><a href=/${row}>Open ${row}</a>`}`)}</table>`,
  ],
])('what is moved into view within its own list is listed: %s', async ([, list]) => {
  expect((await expectAsWhole(await open(list))).labels).toContain('Chat now');
});

test('text in view is found though the item before it is drawn far away', async () => {
  const frame = await open(
    `<ul>${rows(3)}</li><b style="position:absolute;top:9000px">x</b>Payment failed${rows(3000)}</ul>`,
  );
  expect((await frame.look({ isBrief: true })).prose).toContain('Payment failed');
});

test('a screenshot’s masks cover a secret that overflows from a far item, and a password that floats from one', async () => {
  const spilling = `<li><p style="height:9px;margin:0;line-height:100px">${'-<br>'.repeat(30)}sk-12345</p>`;
  const frame = await open(
    `<ul>${rows(1500)}${spilling}${rows(1500)}<li><input type=password style="${floating}">${rows(50)}</ul>`,
  );
  await frame.page.evaluate(() => scrollTo(0, document.querySelector('li p').offsetTop + 2700));
  expect(await frame.masks(['sk-12345'])).toHaveLength(2);
});

test.for([
  ['its label', 'document.querySelector("[for=f2000]").textContent = "Card number"', 'card number'],
  ['a label far away', 'hint.firstChild.data = "Card number"', 'card number'],
  ['its placeholder', 'f2000.placeholder = "CVV"', 'security code'],
  ['a class of the body', 'document.body.className = "masked"', 'password'],
])('a field among thousands is withheld once %s makes it a credential', async ([, change, kind]) => {
  const field = (index) => `<p><label for=f${index}>Note</label><input id=f${index}>`;
  const top = '<style>.masked #f2000 { -webkit-text-security: disc }</style><p id=hint>Note</p><hr>';
  const frame = await open(`${top}${times(3000, field)}<p><input aria-labelledby=hint>`);
  expect((await frame.look({ isBrief: true })).withheld).toEqual([]);
  await frame.page.evaluate(change);
  expect((await frame.look({ isBrief: true })).withheld).toEqual([kind]);
});

test('a component on a large page is searched once it is defined', async () => {
  const frame = await open(`<ul>${rows(2000)}<li><sign-in></sign-in>${rows(100)}</ul>`);
  expect((await frame.look({ isBrief: true })).withheld).toEqual([]);
  await frame.page.evaluate(() => {
    document.querySelector('sign-in').attachShadow({ mode: 'open' }).innerHTML = '<input type=password>';
  });
  expect((await frame.look({ isBrief: true })).withheld).toEqual(['password']);
});

test('a kept search gives what a new one would, whatever changes between looks', async () => {
  const frame = await open(`<div id=area></div><ul>${rows(1500)}</ul>`);
  const selector = 'label[for], .marked, [role$=box]';
  const pieces = ['<label for=a></label>', '<p><label></label></p>', '<div><b class=marked></b></div>', '<i></i>'];
  const change = fc.record({
    kind: fc.constantFrom('add', 'remove', 'move', 'set', 'unset', 'flood'),
    at: fc.nat(),
    html: fc.constantFrom(...pieces),
    attribute: fc.constantFrom(['for', 'a'], ['class', 'marked'], ['role', 'textbox'], ['title', 'x']),
  });
  const apply = (changes) => {
    const area = document.getElementById('area');
    for (const { kind, at, html, attribute } of changes) {
      const all = area.querySelectorAll('*');
      const element = all[at % all.length];
      if (kind === 'add') (element ?? area).insertAdjacentHTML('beforeend', html);
      if (kind === 'flood') area.innerHTML = html.repeat(at % 300);
      if (kind === 'remove') element?.remove();
      if (kind === 'move' && element) area.prepend(element);
      if (kind === 'set') element?.setAttribute(...attribute);
      if (kind === 'unset') element?.removeAttribute(attribute[0]);
    }
  };
  const isCurrent = `{
    const [kept, fresh] = [belayPage.keptQuery(document, '${selector}'), document.querySelectorAll('${selector}')];
    [kept === belayPage.keptQuery(document, '${selector}'), kept.length === fresh.length && kept.every((one, at) => one === fresh[at])];
  }`;
  await fc.assert(
    fc.asyncProperty(fc.array(change, { maxLength: 3 }), async (changes) => {
      await frame.page.evaluate(apply, changes);
      expect(await frame.evaluate(isCurrent)).toEqual([true, true]);
    }),
    { seed: 21, numRuns: 100 },
  );
});

test('rows with a hidden text box each do not crowd out a field below them', async () => {
  const row = (index) => `<li><a href=/${index}>Open ${index}</a><input hidden>`;
  const frame = await open(`<ul>${times(500, row)}</ul><p><input aria-label=Coupon>`);
  expect((await expectAsWhole(frame)).labels).toContain('Coupon');
});

test('a footer after many sections is not taken for one more of them', async () => {
  const sections = times(30, (index) => `<ul class=part-${index}>${rows(100)}</ul>`);
  const frame = await open(`${sections}<footer>Help <a href=/chat style="${floating}">Chat</a></footer><p>End`);
  expect((await expectAsWhole(frame)).labels).toContain('Chat');
});

test('a footer is counted though its only control has no role', async () => {
  const footer = '<footer><div><div><span style="cursor:pointer">Language</span></div></div></footer>';
  const frame = await open(`<ul>${rows(100)}</ul>${footer}`);
  expect((await frame.look({ isBrief: true, menusUpTo: 60 })).total).toBe(101);
});

test('a copy of a large page knows the hidden values of a shadow root attached since the last look', async () => {
  const frame = await open(`<ul>${rows(2000)}</ul><div id=host></div>`);
  await frame.look({ isBrief: true });
  await frame.page.evaluate(() => {
    document.getElementById('host').attachShadow({ mode: 'open' }).innerHTML =
      '<input type=hidden name=csrf value=k3y>';
  });
  expect((await frame.call('copyDocument')).hidden).toContainEqual(['csrf', 'k3y']);
});
