export type Modifier = 'Alt' | 'Control' | 'Meta' | 'Shift';

export interface Key {
  /** As in `KeyboardEvent.key`. */
  key: string;
  modifiers: Modifier[];
}

/** The named keys, with their legacy key codes. */
export const namedKeys: Record<string, number> = {
  Backspace: 8,
  Tab: 9,
  Enter: 13,
  Escape: 27,
  PageUp: 33,
  PageDown: 34,
  End: 35,
  Home: 36,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40,
  Delete: 46,
};

const keyNames = new Map([
  ...Object.keys(namedKeys).map((key) => [key.toLowerCase(), key] as const),
  ...Object.entries({ return: 'Enter', esc: 'Escape', del: 'Delete', pgup: 'PageUp', pgdn: 'PageDown' }),
  ...Object.entries({ left: 'ArrowLeft', up: 'ArrowUp', right: 'ArrowRight', down: 'ArrowDown' }),
  ...Object.entries({ space: ' ', spacebar: ' ' }),
]);

const modifierNames = new Map<string, Modifier>([
  ['alt', 'Alt'],
  ['option', 'Alt'],
  ['control', 'Control'],
  ['ctrl', 'Control'],
  ['meta', 'Meta'],
  ['cmd', 'Meta'],
  ['command', 'Meta'],
  ['shift', 'Shift'],
]);

/**
 * Chords are listed rather than ruled out. Most of the others reach the clipboard (Control+V), the browser
 * (Control+W, Alt+ArrowLeft) or, as access keys, another control (Alt+P).
 */
const chords: Record<string, RegExp> = {
  Alt: /^Arrow(Up|Down)$/,
  Control: /^([abiyz]|Enter|Backspace|Delete|Home|End|Arrow\w+)$/,
  Meta: /^([abiz]|Enter|Backspace|Arrow(Up|Down))$/,
  'Control+Shift': /^(z|Home|End|Arrow\w+)$/,
  'Meta+Shift': /^(z|Arrow(Up|Down))$/,
  // Shift+Delete cuts, and Shift+Escape opens the browser's task manager.
  Shift: /^(?!Delete$|Escape$)/,
};

/** Reads `Enter`, `a` or `Ctrl+Shift+Left`. Nothing comes of a key that the agent may not press. */
export function parseKey(written: string): Key | undefined {
  const parts = (written.trim() || written).split(/\s*\+\s*(?=.)/u);
  const last = parts.pop() ?? '';
  const named = keyNames.get(last.toLowerCase().replace(/[ _-]/g, ''));
  const key = named ?? (/^[^\p{C}\p{Zl}\p{Zp}]$/u.test(last) ? last : undefined);
  const held = parts.map((part) => modifierNames.get(part.toLowerCase()));
  if (key === undefined || !held.every((modifier) => modifier !== undefined)) return undefined;
  const modifiers = [...new Set(held)].sort();
  if (modifiers.length === 0) return { key, modifiers };
  const chord = modifiers.join('+');
  const cased = /^[a-z]$/i.test(key) ? (chord === 'Shift' ? key.toUpperCase() : key.toLowerCase()) : key;
  return chords[chord]?.test(cased) ? { key: cased, modifiers } : undefined;
}
