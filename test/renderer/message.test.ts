import { test as base, expect } from 'vitest';
import { end, start } from './events.ts';
import { browserFixture, openFixture, refuse } from './window.ts';

const test = base.extend({ browser: [browserFixture, { scope: 'file' }], open: openFixture });

test('the shortcut, some typing and Enter send with this tab, without waiting for chips', async ({ open }) => {
  const { page, push, message, sent } = await open({ 'chat.chips': () => new Promise(() => {}) });
  await push({ type: 'command', command: 'toggle-panel' }, { type: 'command', command: 'focus-message' });
  await page.keyboard.type('One');
  await page.keyboard.press('Shift+Enter');
  await page.keyboard.type('two\n');
  await expect.poll(() => sent('chat.send')).toMatchObject([{ message: { text: 'One\ntwo' }, tab: 't1' }]);
  await expect.poll(() => message.inputValue()).toBe('');
});

test('Stop stops the run, and a follow-up goes to the same conversation', async ({ open }) => {
  const { emit, button, message, sent } = await open();
  await emit(start());
  await button('Stop').click();
  await emit(end('stopped'));
  await message.fill('Try the blue one');
  await button('Send').click();
  await expect.poll(() => sent('chat.send')).toMatchObject([{ conversation: 'c1' }]);
  expect(sent('run.stop')).toEqual([{ run: 'r1' }]);
});

test('a message that fails stays in the box, beside the error', async ({ open }) => {
  const { page, message } = await open({ 'chat.send': refuse('There is no key.') });
  await message.fill('Buy a mug');
  await message.press('Enter');
  expect(await page.getByRole('alert').textContent()).toBe('There is no key.');
  expect(await message.inputValue()).toBe('Buy a mug');
});

test('without this tab the run is signed out', async ({ open }) => {
  const { button, message, sent } = await open();
  await button('Remove This tab').click();
  await button('Profile: Signed out').waitFor();
  await message.fill('Buy a mug');
  await message.press('Enter');
  await expect.poll(() => sent('chat.send')).toEqual([{ message: expect.anything() }]);
});

test('another profile, picked inside the panel, replaces the tab', async ({ open }) => {
  const { page, button, message, sent, faults } = await open();
  await button('Profile: Personal').click();
  await button('Work').waitFor();
  const [popover, panel] = await Promise.all(['.popover', '#panel'].map((part) => page.locator(part).boundingBox()));
  expect(popover.x).toBeGreaterThan(panel.x);
  expect(await faults()).toEqual([]);
  await button('Work').click();
  await message.fill('Read my mail');
  await button('Send').click();
  await expect.poll(() => sent('chat.send')).toEqual([{ message: expect.anything(), profile: 'Work' }]);
});

test('what the person does with the chips goes with the message', async ({ open }) => {
  const chips = { sites: ['a.example', 'b.example'], secrets: [{ kind: 'email', text: 'me@mail.example' }] };
  const { page, button, message, sent, faults } = await open({ 'chat.chips': chips });
  const text = 'On a.example, not b.example, use me@mail.example and swordfish';
  await message.fill(text);
  await button('Remove b.example').click();
  await page.getByRole('checkbox', { name: 'may be typed on these sites' }).check();
  await message.focus();
  for (const _letter of 'swordfish') await page.keyboard.press('Shift+ArrowLeft');
  await button('Mark as secret').click();
  expect(await faults()).toEqual([]);
  await page.keyboard.press('Enter');
  await expect
    .poll(() => sent('chat.send')[0]?.message)
    .toEqual({ text, removedSites: ['b.example'], marked: ['swordfish'], granted: ['me@mail.example'] });
});
