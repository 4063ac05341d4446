import { type Range, wellKnownSecrets } from './formats.ts';
import { type Masked, type Needle, needlesOf, shortestNeedle } from './needles.ts';
import { readingsOf, skeletonOf } from './readings.ts';
import { withheld } from './structure.ts';
import { wordCharacter } from './words.ts';

export interface Match extends Range {
  label: string;
  /** Where matches overlap, the heaviest names them all. */
  weight: number;
}

/** Finds a fixed set of secrets in time linear in the text. Of two that look alike, the earlier gives the label. */
export class Matcher {
  readonly #needles = new Map<string, Needle>();
  /** For each opening, the lengths of the needles that have it, longest first. */
  readonly #lengths = new Map<string, number[]>();
  readonly #tokens: { token: string; label: string }[] = [];
  readonly #tokenPattern: RegExp | undefined;

  constructor(secrets: Masked[]) {
    for (const secret of secrets) {
      const { needles, tokens } = needlesOf(secret);
      for (const needle of needles) this.#add(needle);
      for (const token of tokens) this.#tokens.push({ token, label: secret.label });
    }
    this.#tokens.sort((a, b) => b.token.length - a.token.length);
    if (this.#tokens.length > 0)
      this.#tokenPattern = new RegExp(this.#tokens.map(({ token }) => `(${wholeToken(token)})`).join('|'), 'giu');
  }

  /** Where the secrets are. The matches may overlap. */
  declared(text: string): Match[] {
    if (this.#needles.size === 0 && !this.#tokenPattern) return [];
    return inEachReading(text, (reading) => [...this.#needlesIn(reading), ...this.#tokensIn(reading)]);
  }

  #add(needle: Needle): void {
    const { skeleton } = needle;
    const earlier = this.#needles.get(skeleton);
    if (earlier && (needle.isFragment || !earlier.isFragment)) return;
    this.#needles.set(skeleton, needle);
    const opening = skeleton.slice(0, shortestNeedle);
    const lengths = new Set(this.#lengths.get(opening)).add(skeleton.length);
    this.#lengths.set(
      opening,
      [...lengths].sort((a, b) => b - a),
    );
  }

  *#needlesIn(text: string): Iterable<Match> {
    if (this.#needles.size === 0) return;
    const { text: skeleton, source } = skeletonOf(text);
    let numberUntil = 0;
    for (let at = 0; at + shortestNeedle <= skeleton.length; at++) {
      const needle = this.#needleAt(skeleton, at);
      // A card with repeating digits has fragments that would run on into the next number.
      if (!needle || (needle.isFragment && at < numberUntil)) continue;
      const {
        label,
        lead,
        trail,
        isFragment,
        skeleton: { length },
      } = needle;
      if (!isFragment && /^\d+$/.test(needle.skeleton)) numberUntil = at + length;
      const { start, end } = source({ start: at, end: at + length });
      yield {
        start: text.endsWith(lead, start) ? start - lead.length : start,
        end: text.startsWith(trail, end) ? end + trail.length : end,
        label,
        weight: length,
      };
    }
  }

  #needleAt(skeleton: string, at: number): Needle | undefined {
    for (const length of this.#lengths.get(skeleton.slice(at, at + shortestNeedle)) ?? []) {
      const needle = this.#needles.get(skeleton.slice(at, at + length));
      if (needle) return needle;
    }
    return undefined;
  }

  *#tokensIn(text: string): Iterable<Match> {
    if (!this.#tokenPattern) return;
    for (const match of text.matchAll(this.#tokenPattern)) {
      const found = this.#tokens[match.slice(1).findIndex(Boolean)];
      if (found) yield { start: match.index, end: match.index + match[0].length, label: found.label, weight: 1 };
    }
  }
}

/** Keys and card numbers that nobody declared. */
export function undeclared(text: string): Match[] {
  return inEachReading(text, (reading) =>
    [...wellKnownSecrets(reading)].map(({ kind, start, end }) => ({
      start,
      end,
      label: withheld(kind === 'card' ? 'card number' : 'API key'),
      weight: 0,
    })),
  );
}

/** Joins overlapping matches, so that no end of a secret is left between two labels. */
export function merged(matches: Match[]): Match[] {
  const joined: Match[] = [];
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

function inEachReading(text: string, search: (reading: string) => Match[]): Match[] {
  return readingsOf(text).flatMap((reading) =>
    search(reading.text).map((match) => ({ ...match, ...reading.source(match) })),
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
