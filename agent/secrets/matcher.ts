import { decodingsOf, skeletonOf } from './decodings.ts';
import { type TextRange, wellKnownSecrets } from './formats.ts';
import { type MaskedValue, type SearchPattern, searchPatternsOf, shortestPattern } from './search-patterns.ts';
import { withheld } from './structure.ts';
import { wordCharacter } from './words.ts';

export interface SecretMatch extends TextRange {
  label: string;
  /** Where matches overlap, the one with the greatest weight gives the label. */
  weight: number;
}

/** Finds a fixed set of secrets in time linear in the text. Of two that look alike, the earlier gives the label. */
export class Matcher {
  readonly #patterns = new Map<string, SearchPattern>();
  /** By their first characters: the lengths of the patterns that start with them, longest first. */
  readonly #lengths = new Map<string, number[]>();
  readonly #tokens: { token: string; label: string }[] = [];
  readonly #tokenExpression: RegExp | undefined;

  constructor(secrets: MaskedValue[]) {
    for (const secret of secrets) {
      const { patterns, tokens } = searchPatternsOf(secret);
      for (const pattern of patterns) this.#add(pattern);
      for (const token of tokens) this.#tokens.push({ token, label: secret.label });
    }
    this.#tokens.sort((a, b) => b.token.length - a.token.length);
    if (this.#tokens.length > 0)
      this.#tokenExpression = new RegExp(this.#tokens.map(({ token }) => `(${wholeToken(token)})`).join('|'), 'giu');
  }

  /** Where the secrets are. The matches may overlap. */
  find(text: string): SecretMatch[] {
    if (this.#patterns.size === 0 && !this.#tokenExpression) return [];
    return inEachDecoding(text, (decoded) => [...this.#patternsIn(decoded), ...this.#tokensIn(decoded)]);
  }

  #add(pattern: SearchPattern): void {
    const { skeleton } = pattern;
    const earlier = this.#patterns.get(skeleton);
    if (earlier && (pattern.isFragment || !earlier.isFragment)) return;
    this.#patterns.set(skeleton, pattern);
    const prefix = skeleton.slice(0, shortestPattern);
    const lengths = new Set(this.#lengths.get(prefix)).add(skeleton.length);
    this.#lengths.set(
      prefix,
      [...lengths].sort((a, b) => b - a),
    );
  }

  *#patternsIn(text: string): Iterable<SecretMatch> {
    if (this.#patterns.size === 0) return;
    const { text: skeleton, source } = skeletonOf(text);
    let numberUntil = 0;
    for (let at = 0; at + shortestPattern <= skeleton.length; at++) {
      const pattern = this.#patternAt(skeleton, at);
      // A card with repeating digits has fragments that would run on into the next number.
      if (!pattern || (pattern.isFragment && at < numberUntil)) continue;
      const { label, lead, trail, isFragment } = pattern;
      const { length } = pattern.skeleton;
      if (!isFragment && /^\d+$/.test(pattern.skeleton)) numberUntil = at + length;
      const { start, end } = source({ start: at, end: at + length });
      yield {
        start: text.endsWith(lead, start) ? start - lead.length : start,
        end: text.startsWith(trail, end) ? end + trail.length : end,
        label,
        weight: length,
      };
    }
  }

  #patternAt(skeleton: string, at: number): SearchPattern | undefined {
    for (const length of this.#lengths.get(skeleton.slice(at, at + shortestPattern)) ?? []) {
      const pattern = this.#patterns.get(skeleton.slice(at, at + length));
      if (pattern) return pattern;
    }
    return undefined;
  }

  *#tokensIn(text: string): Iterable<SecretMatch> {
    if (!this.#tokenExpression) return;
    for (const match of text.matchAll(this.#tokenExpression)) {
      const found = this.#tokens[match.slice(1).findIndex(Boolean)];
      if (found) yield { start: match.index, end: match.index + match[0].length, label: found.label, weight: 1 };
    }
  }
}

/** Keys and card numbers that nobody declared. */
export function findByFormat(text: string): SecretMatch[] {
  return inEachDecoding(text, (decoded) =>
    [...wellKnownSecrets(decoded)].map(({ kind, start, end }) => ({
      start,
      end,
      label: withheld(kind === 'card' ? 'card number' : 'API key'),
      weight: 0,
    })),
  );
}

/** Joins overlapping matches, so that no end of a secret is left between two labels. */
export function mergeOverlaps(matches: SecretMatch[]): SecretMatch[] {
  const joined: SecretMatch[] = [];
  for (const match of matches.toSorted((a, b) => a.start - b.start)) {
    const last = joined.at(-1);
    if (!last || match.start >= last.end) joined.push(match);
    else
      joined[joined.length - 1] = {
        ...(match.weight > last.weight ? match : last),
        start: last.start,
        end: Math.max(last.end, match.end),
      };
  }
  return joined;
}

export function inEachDecoding(text: string, search: (decoded: string) => SecretMatch[]): SecretMatch[] {
  return decodingsOf(text).flatMap((decoded) =>
    search(decoded.text).map((match) => ({ ...match, ...decoded.source(match) })),
  );
}

/** A pattern for `token` where it is not part of a longer word or of a decimal number. */
function wholeToken(token: string): string {
  const characters = [...token];
  const isWordy = (character = '') => new RegExp(wordCharacter, 'u').test(character);
  const isNumber = /^\d+$/.test(token);
  const before = isWordy(characters[0]) ? `(?<!${wordCharacter}${isNumber ? '|\\d\\.' : ''})` : '';
  const after = isWordy(characters.at(-1)) ? `(?!${wordCharacter}${isNumber ? '|\\.\\d' : ''})` : '';
  const literal = (character: string) =>
    /\s/.test(character) ? '[\\s+]' : `\\u{${character.codePointAt(0)?.toString(16)}}`;
  return before + characters.map(literal).join('\\p{Cf}{0,8}') + after;
}
