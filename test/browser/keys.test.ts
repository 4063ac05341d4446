import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseKey } from '../../agent/browser/keys.ts';

test.for([
  ['enter', 'Enter', []],
  ['Return', 'Enter', []],
  ['SPACE', ' ', []],
  [' ', ' ', []],
  ['page down', 'PageDown', []],
  ['+', '+', []],
  ['é', 'é', []],
  ['shift+tab', 'Tab', ['Shift']],
  ['Shift++', '+', ['Shift']],
  ['Shift + a', 'A', ['Shift']],
  ['Cmd+A', 'a', ['Meta']],
  ['Shift+Ctrl+Left', 'ArrowLeft', ['Control', 'Shift']],
])('%j is a key', ([written, key, modifiers]) => {
  expect(parseKey(written)).toEqual({ key, modifiers });
});

test.for([
  '',
  'hello',
  '\n',
  '\r',
  'F5',
  'Ctrl+',
  'Hyper+a',
  'constructor',
  'Shift+Insert',
  'Shift+Delete',
  'Ctrl+W',
  'Ctrl+L',
  'Ctrl+Tab',
  'Ctrl+Shift+I',
  'Ctrl+Shift+Delete',
  'Alt+Left',
  'Meta+Left',
  'Alt+p',
])('%j is not', (written) => {
  expect(parseKey(written)).toBeUndefined();
});

test('no spelling of a chord reaches the clipboard', async () => {
  const command = fc.constantFrom('Control', 'ctrl', 'Meta', 'CMD', 'command');
  const others = fc.shuffledSubarray(['Shift', 'alt', 'Option', 'ctrl']);
  const key = fc.constantFrom(...'cvxCVX', 'Insert');
  const chords = fc.tuple(others, command, key).map((parts) => parts.flat().join('+'));
  await fc.assert(
    fc.property(chords, (chord) => parseKey(chord) === undefined),
    { seed: 1 },
  );
});
