// Every saved password is masked in every task, also on sites that have nothing to do with it. A mask in the middle of
// ordinary text would spoil the page and give the password away, so the plainer one is, the more exactly it must match.
import type { Login } from '../contract/passwords.ts';
import { decodingsOf, skeletonOf } from './decodings.ts';
import { inEachDecoding, Matcher, type SecretMatch } from './matcher.ts';
import { base64FormsOf } from './search-patterns.ts';
import { withheld } from './structure.ts';
import * as words from './words.ts';

type Account = Pick<Login, 'origin' | 'user' | 'password'>;

/** Whether a form counts where it was found, given the text just before and after it. */
type Fits = (before: string, after: string) => boolean;

const label = withheld('password');
/** Less than any handle's, which is the more useful label where both match. */
const weight = 0.5;
const contextLength = 120;
const prefixLength = 4;
/** A shorter encoding would turn up by chance in other encoded text. */
const shortestEncoding = 8;

const interfaceWord = new RegExp(
  `^(?:${words.password}|${words.signIn}|admin(?:istrator)?|secret|welcome|default|account|private|public|master|system|server|access|change|testing|example|search)$`,
  'iu',
);
const passwordLabel = new RegExp(
  `(?:${words.password}|${words.pin})(?:\\W{0,3}(?:[:：=|\\t]|${words.is})\\W{0,4}|(?<bare>\\W{1,4}))$`,
  'iu',
);

const isWordOrNumber = (text: string): boolean => /^(?:\p{L}+|\p{N}+)$/u.test(text);

/** Too long or too mixed to be part of any ordinary text, however that is spaced or cased. */
function isDistinctive(password: string): boolean {
  const { text } = skeletonOf(password);
  return text.length >= 12 || (text.length >= 8 && (text.match(/\d+|\D+/g) ?? []).length >= 4);
}

function isEveryday({ origin, user, password }: Account): boolean {
  if (password.length < 4) return true;
  const isName = password === user || origin.split(/[/.:]/).includes(password);
  return isWordOrNumber(password) && (password.length < 6 || isName || interfaceWord.test(password));
}

const anywhere: Fits = () => true;

/** Not part of a longer word, a decimal number or a host name. */
const standsAlone: Fits = (before, after) => !/[\p{L}\p{N}]$|\d\.$/u.test(before) && !/^\.?[\p{L}\p{N}]/u.test(after);

/** As in "Password: admin", "PIN 1234" or "alice:admin". */
function isGivenAs({ user, password }: Account): Fits {
  return (before, after) => {
    if (!standsAlone(before, after)) return false;
    const labelled = passwordLabel.exec(before);
    if (labelled && (!labelled.groups?.bare || /^\d+$/.test(password))) return true;
    return user !== '' && before.replace(/\s?[:/|,]\s?$/, '\0').endsWith(`${user}\0`);
  };
}

function encodingsOf(text: string): string[] {
  const hex = Buffer.from(text).toString('hex');
  const base64 = base64FormsOf(text).flatMap((form) => [form, form.replaceAll('+', '-').replaceAll('/', '_')]);
  return [...base64, hex, hex.toUpperCase()].filter((form) => form.length >= shortestEncoding);
}

/** Finds the person's saved passwords, in time linear in the text. It never changes. */
export class SavedPasswordMatcher {
  readonly #distinctive: Matcher;
  /** The forms that must match exactly, and their lengths by their first characters. */
  readonly #exact = new Map<string, Set<Fits>>();
  readonly #lengths = new Map<string, Set<number>>();
  readonly #prefixLengths = new Set<number>();

  constructor(accounts: readonly Account[]) {
    const distinctive = new Set<string>();
    for (const { origin, user, password } of accounts) {
      const account = { origin, user, password: password.trim() };
      if (isEveryday(account)) this.#addEveryday(account);
      else if (isDistinctive(account.password)) distinctive.add(account.password);
      else this.#addPlain(account.password);
    }
    this.#distinctive = new Matcher([...distinctive].map((value) => ({ value, kind: 'password', label })));
  }

  find(text: string): SecretMatch[] {
    const exact = this.#exact.size > 0 ? inEachDecoding(text, (decoded) => [...this.#exactIn(decoded)]) : [];
    return [...this.#distinctive.find(text).map((match) => ({ ...match, weight })), ...exact];
  }

  #addEveryday(account: Account): void {
    const { user, password } = account;
    this.#add([password], isGivenAs(account));
    this.#add([...encodingsOf(password), ...encodingsOf(`${user}:${password}`)], anywhere);
  }

  #addPlain(password: string): void {
    const spellings = [...decodingsOf(password).map(({ text }) => text), password.replaceAll(' ', '+')];
    const forms = [...spellings.filter(({ length }) => length >= 4), [...password].reverse().join('')];
    this.#add(forms, isWordOrNumber(password) || password.length < 6 ? standsAlone : anywhere);
    this.#add(encodingsOf(password), anywhere);
  }

  #add(forms: string[], fits: Fits): void {
    for (const form of forms.filter(Boolean)) {
      const prefix = form.slice(0, prefixLength);
      this.#exact.set(form, (this.#exact.get(form) ?? new Set<Fits>()).add(fits));
      this.#lengths.set(prefix, (this.#lengths.get(prefix) ?? new Set<number>()).add(form.length));
      this.#prefixLengths.add(prefix.length);
    }
  }

  *#exactIn(text: string): Iterable<SecretMatch> {
    for (const length of this.#prefixLengths) {
      for (let start = 0; start + length <= text.length; start++) {
        const lengths = this.#lengths.get(text.slice(start, start + length));
        if (!lengths) continue;
        for (const end of [...lengths].map((whole) => start + whole))
          if (end <= text.length && this.#isAt(text, start, end)) yield { start, end, label, weight };
      }
    }
  }

  #isAt(text: string, start: number, end: number): boolean {
    const rules = this.#exact.get(text.slice(start, end));
    if (!rules) return false;
    const [before, after] = [text.slice(Math.max(0, start - contextLength), start), text.slice(end, end + 3)];
    return [...rules].some((fits) => fits(before, after));
  }
}
