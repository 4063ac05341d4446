import type { SecretKind } from '../contract/messages.ts';
import { decodingsOf, skeletonOf } from './decodings.ts';
import { digitsOf } from './formats.ts';
import { nationalNumber } from './phones.ts';

export interface MaskedValue {
  value: string;
  kind: SecretKind;
  /** What stands in its place. */
  label: string;
}

/** One form in which a secret can show in a text's skeleton: its letters and digits, without case or accents. */
export interface SearchPattern {
  skeleton: string;
  label: string;
  /** The punctuation that the secret starts and ends with, which a skeleton lacks. */
  lead: string;
  trail: string;
  isFragment: boolean;
}

/** A shorter skeleton would turn up all over ordinary text. */
export const shortestPattern = 6;
/** Keeps the work at each place in a text small, whatever values a page reports. */
const longestPattern = 64;

/** How much of a secret gives it away. Part of an address or phone number is shared with many others. */
const fragmentLength: Record<SecretKind, number> = {
  card: 10,
  key: 12,
  password: 16,
  secret: 24,
  email: longestPattern,
  phone: longestPattern,
  address: longestPattern,
  detail: longestPattern,
};

/** The patterns for a secret, and the forms of it that are too short for one and must match as whole tokens. */
export function searchPatternsOf({ value, kind, label }: MaskedValue): { patterns: SearchPattern[]; tokens: string[] } {
  const plain = new Set(decodingsOf(value).map(({ text }) => text));
  const digits = digitsOf(value);
  if ((kind === 'card' || kind === 'phone') && digits.length > shortestPattern) plain.add(digits);
  if (kind === 'phone') plain.add(nationalNumber(value)).add(`0${nationalNumber(value)}`);

  const patterns = [...plain].flatMap((form) => [
    ...withFragments(form, label, fragmentLength[kind], 1),
    ...encodingsOf(form).flatMap((encoded) =>
      withFragments(encoded, label, longestPattern / 2, longestPattern / 2 - 1, kind !== 'email'),
    ),
  ]);
  const isShort = skeletonOf(value).text.length < shortestPattern;
  const reversed = value.length < shortestPattern ? [] : [reverse(value)];
  return { patterns, tokens: isShort ? [value, ...reversed] : [] };
}

const reverse = (text: string) => [...text].reverse().join('');

export function base64FormsOf(text: string): string[] {
  const bytes = Buffer.from(text);
  // Inside a longer text, base64 has three alignments, and the characters at each end also depend on the neighbours.
  const aligned = [0, 1, 2].map((shift) =>
    Buffer.concat([Buffer.alloc(shift), bytes])
      .toString('base64')
      .slice(Math.ceil((shift * 4) / 3), Math.floor(((shift + bytes.length) * 4) / 3)),
  );
  return [bytes.toString('base64'), ...aligned];
}

function encodingsOf(text: string): string[] {
  const bytes = Buffer.from(text);
  // The hex of a three-digit code is an everyday six-digit number.
  const hex = bytes.length > 3 ? [bytes.toString('hex')] : [];
  // A skeleton has no "+", "/", "-" or "_", so these match base64url too.
  return [reverse(text), ...base64FormsOf(text), ...hex];
}

/** The whole form, and overlapping fragments of it that cover it from end to end. */
function withFragments(
  form: string,
  label: string,
  length: number,
  step: number,
  wantsFragments = true,
): SearchPattern[] {
  const { text, source } = skeletonOf(form);
  if (text.length < shortestPattern) return [];
  const whole = source({ start: 0, end: text.length });
  const pattern = (start: number, end: number): SearchPattern => ({
    skeleton: text.slice(start, end),
    label,
    lead: start === 0 ? form.slice(0, whole.start) : '',
    trail: end === text.length ? form.slice(whole.end) : '',
    isFragment: end - start < text.length,
  });
  const patterns = text.length <= longestPattern ? [pattern(0, text.length)] : [];
  if (text.length <= length || (!wantsFragments && patterns.length > 0)) return patterns;
  for (let start = 0; start + length < text.length; start += step) patterns.push(pattern(start, start + length));
  return [...patterns, pattern(text.length - length, text.length)];
}
