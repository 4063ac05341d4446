import { expect } from 'vitest';
import { test } from '../support/engine.ts';

const title = 'Belay: approval needed';
const approval = {
  kind: 'approval',
  id: 'q1',
  title: 'Press "<b>Place</b> &order_now" on shop.localhost?',
  lines: [{ label: 'Total', value: '$12.00 %s &amp;' }],
  choices: [
    { choice: 'once', label: '&Allow once' },
    { choice: 'task', label: 'Allow for this &task' },
  ],
};

const ask = (inMain, name = 'stop') =>
  inMain(
    (main, approval, name) => {
      main[name] = new AbortController();
      return main.askApproval(approval, main[name].signal);
    },
    approval,
    name,
  );

test.for([
  ['Return', 'deny'],
  ['Escape', 'deny'],
  ['alt+d', 'deny'],
  ['alt+n', 'not_now'],
  ['alt+a', 'once'],
  ['alt+t', 'task'],
])('%s on the real dialog answers %s', async ([key, answer], { inMain, person }) => {
  const asked = ask(inMain);
  await person.answer(title, key);
  expect(await asked).toBe(answer);
});

test('a yes in the first half second does not count, and the dialog opens again', async ({ inMain, person }) => {
  // The clock stands still, so the press is hasty however slow the machine is.
  await inMain(() => void Object.assign(performance, { now: () => 0 }));
  const asked = ask(inMain);
  await person.answer(title, 'alt+a');
  await person.answer(title, 'alt+n');
  await inMain(() => delete performance.now);
  expect(await asked).toBe('not_now');
});

test('dialogs take turns, and an abort ends one whether it is open or waiting', async ({ inMain, person }) => {
  const [open, waiting, last] = ['open', 'waiting', 'last'].map((name) => ask(inMain, name));
  const first = await person.dialog(title);
  await inMain(({ waiting }) => waiting.abort());
  expect([await waiting, await person.windows(title)]).toEqual(['unanswered', [first]]);
  await inMain(({ open }) => open.abort());
  expect(await open).toBe('unanswered');
  await expect.poll(() => person.windows(title)).not.toContain(first);
  await person.answer(title, 'alt+a');
  expect(await last).toBe('once');
});

test('after a dialog the keyboard is back in the message box', async ({ inMain, person }) => {
  const asked = ask(inMain);
  await person.answer(title, 'Escape');
  await asked;
  await person.dialog('Belay');
  await person.type('hello');
  await expect
    .poll(() => inMain(({ chrome }) => chrome.webContents.executeJavaScript('document.activeElement.value')))
    .toBe('hello');
});

test('the dialog with the most choices fits a 1280 px screen, and keeps its keys', async ({ inMain, person }) => {
  const labels = [
    '&Allow once',
    'A&lways this site',
    'Open &web, signed out',
    'With my &sign-ins',
    'In a new &conversation',
  ];
  const crowded = { ...approval, choices: labels.map((label) => ({ choice: label, label })) };
  const asked = inMain((main, crowded) => main.askApproval(crowded, new AbortController().signal), crowded);
  const geometry = await person.xdotool('getwindowgeometry', await person.dialog(title));
  await person.answer(title, 'alt+c');
  expect(await asked).toBe('In a new &conversation');
  expect(Number(geometry.match(/Geometry: (\d+)/)[1])).toBeLessThan(1280);
});
