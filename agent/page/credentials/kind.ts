import type { CredentialKind } from '../../contract/controls.ts';
import { cluesOf } from './clues.ts';
import * as words from './words.ts';

const known = new WeakMap<Element, CredentialKind>();
const rules: [RegExp, CredentialKind][] = [
  [words.securityCode, 'security code'],
  [words.oneTimeCode, 'one-time code'],
  [words.apiKey, 'API key'],
  [words.password, 'password'],
  [words.pin, 'password'],
  [words.secretAnswer, 'password'],
  [words.expiry, 'expiry'],
  [words.monthAndYear, 'expiry'],
  [words.cardNumber, 'card number'],
];

export function credentialKind(element: Element): CredentialKind | undefined {
  if (!element.matches('input:not([type=checkbox], [type=radio], [type=submit], [type=button]), select, textarea'))
    return;
  const { wording, names } = cluesOf(element);
  const clues = [...wording, ...names].filter((clue) => !words.otherSubject.test(clue));
  const said = rules.find(([pattern]) => clues.some((clue) => pattern.test(clue)))?.[1];
  const kind = known.get(element) ?? said ?? (element.matches('[type=password]') ? 'password' : undefined);
  if (kind) known.set(element, kind);
  return kind;
}
