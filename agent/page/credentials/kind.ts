import type { CredentialKind } from '../../contract/controls.ts';
import { cached, withLayoutCache } from '../layout-cache.ts';
import { nativeProperty } from '../tree.ts';
import { cardKindByNeighbours, isCardNumber, showsCardPattern } from './card.ts';
import { mentions, takesTypedValue, valueIn } from './clues.ts';
import { declaredKind, namedKind } from './kind-by-name.ts';
import { capacityOf, neighboursOf } from './neighbours.ts';
import { normalizeClue } from './normalize.ts';
import { isMasked, rememberPassword, standsInForPassword } from './passwords.ts';
import { splitFieldOf } from './split-fields.ts';
import { isUserNameBox } from './user-name.ts';
import * as words from './words.ts';

/** Once a credential field, always one: a page cannot reveal a value by renaming its field. */
const known = new WeakMap<Element, CredentialKind>();

/** The kind of secret that an element is meant for or holds, if any. */
export function credentialKind(element: Element): CredentialKind | undefined {
  const kind = known.get(element) ?? (takesTypedValue(element) ? withLayoutCache(() => classify(element)) : undefined);
  if (kind) markAsCredential(element, kind);
  return kind;
}

export const isKnownCredential = (field: Element): boolean => known.has(field);

export function markAsCredential(field: Element, kind: CredentialKind): void {
  if (!known.has(field)) known.set(field, kind);
  if (kind === 'password') rememberPassword(field);
}

function classify(field: Element): CredentialKind | undefined {
  const kind = ownKind(field) ?? splitFieldOf(field)?.kind;
  if (isMasked(field) || standsInForPassword(field)) return kind ?? 'password';
  if (kind === 'password' && (isPostalPin(field) || isUserNameBox(field))) return undefined;
  return kind ?? cardKindByNeighbours(field, ownKind) ?? (asksForSentCode(field) ? 'one-time code' : undefined);
}

/** What a field says of itself, whatever stands around it. */
const ownKind = cached((field: Element): CredentialKind | undefined => {
  if (isCardNumber(valueIn(field))) return 'card number';
  const patterned = showsCardPattern(field) && !mentions(field, words.otherSubject);
  return declaredKind(field) ?? namedKind(field) ?? (patterned ? 'card number' : undefined);
});

/** In an Indian address, the PIN code is the postcode. */
function isPostalPin(field: Element): boolean {
  if (!mentions(field, words.pinCode)) return false;
  return [field, ...neighboursOf(field, 2)].some((other) => mentions(other, words.address));
}

/** A field called just "Code", on a form that says what the code is. */
function asksForSentCode(field: Element): boolean {
  if (!(field instanceof HTMLInputElement) || !mentions(field, words.bareCode)) return false;
  if ([words.otherSubject, words.captcha, words.address].some((subject) => mentions(field, subject))) return false;
  if (field.inputMode === 'numeric' && capacityOf(field) === 6) return true;
  const text = nativeProperty(field.form ?? field, 'parentElement')?.textContent ?? '';
  return words.oneTimeCode.test(normalizeClue(text.replace(/\s+/g, ' ').slice(0, 2000)));
}
