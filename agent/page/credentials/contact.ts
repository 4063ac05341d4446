import { cluesOf } from './clues.ts';
import * as words from './words.ts';

/** Whether a field is meant for an e-mail address or a phone number. */
export function contactKind(element: Element): 'email' | 'phone' | undefined {
  if (!(element instanceof HTMLInputElement) || !['text', 'email', 'tel', 'number'].includes(element.type)) return;
  if (element.type === 'email') return 'email';
  const { wording, names } = cluesOf(element);
  // `type=tel` says little: pages use it to get a keypad for any number.
  for (const clue of [...wording, ...names]) {
    if (words.email.test(clue)) return 'email';
    if (words.phone.test(clue)) return 'phone';
  }
  return element.type === 'tel' && wording.length === 0 ? 'phone' : undefined;
}
