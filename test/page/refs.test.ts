import { expect, test } from 'vitest';
import { useChromium } from './frame.ts';

const open = useChromium();
const rows = (first, second) =>
  `<div id=list><div><span id=text>${first}</span> <button id=it>Delete</button></div>
   <div><span>${second}</span> <button>Delete</button></div></div>`;

async function afterChange(html, change) {
  const frame = await open(html);
  const [{ id }] = (await frame.look()).controls;
  await frame.page.evaluate(change);
  return { frame, id, outcome: (await frame.call('inspect', id)).code ?? 'kept' };
}

test.each([
  ['is removed', 'it.remove()'],
  ['is hidden', 'it.hidden = true'],
  ['gets another label', 'it.textContent = "Pay"'],
  ['gets another kind', 'it.role = "link"'],
  ['is reused for another row', 'text.textContent = "Invoice 7"'],
  ['moves to another row', 'list.lastElementChild.append(it)'],
])('a ref is stale once its control %s', async (_, change) => {
  expect((await afterChange(rows('Invoice 1', 'Invoice 2'), change)).outcome).toBe('stale_ref');
});

test.each([
  ['a row is added on top', 'Ann', 'list.prepend(list.lastElementChild.cloneNode(true))'],
  ['the other row goes', 'Ann', 'list.lastElementChild.remove()'],
  ['its clock ticks', 'Ann 09:59:59', 'text.textContent = "Ann 10:00:00"'],
  ['it ages', 'Ann, just now', 'text.textContent = "Ann, 2 minutes ago"'],
])('a ref is kept when %s', async (_, text, change) => {
  expect((await afterChange(rows(text, 'Bob'), change)).outcome).toBe('kept');
});

test('in a timetable, another time is another row', async () => {
  const { outcome } = await afterChange(rows('Slot 10:00', 'Slot 10:30'), 'text.textContent = "Slot 14:00"');
  expect(outcome).toBe('stale_ref');
});

test('a field keeps its ref while its neighbours are filled and complain', async () => {
  const html = '<ul><li><label>City <input></label><input id=zip title=Zip><span id=error></span></ul>';
  expect((await afterChange(html, 'zip.value = "1"; error.textContent = "Too short"')).outcome).toBe('kept');
});

test('a changed control gets a new id, and the old one never comes back', async () => {
  const { frame, id } = await afterChange('<button id=it>Save</button>', 'it.textContent = "Pay"');
  expect(await frame.idOf('Pay')).not.toBe(id);
  await frame.page.evaluate('it.textContent = "Save"');
  expect(await frame.call('inspect', id)).toMatchObject({ code: 'stale_ref' });
});

test('a field that becomes a credential field is refused as one, and gets no id', async () => {
  const { frame, outcome } = await afterChange('<input id=it title=Note>', 'it.type = "password"');
  expect([outcome, await frame.evaluate('belayPage.controlAt(it)')]).toEqual(['credential_field', undefined]);
});

test('any visible element can be given an id', async () => {
  const frame = await open('<p id=it>We use cookies</p>');
  const { id } = await frame.evaluate('belayPage.controlAt(it)');
  expect(await frame.call('inspect', id)).toMatchObject({ kind: 'area', label: 'We use cookies' });
});
