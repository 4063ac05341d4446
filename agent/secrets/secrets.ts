import { isContact, type SecretKind } from '../contract/messages.ts';
import type { CredentialReport } from '../contract/page.ts';
import { isBoundTo, isVaultHandle } from '../contract/vault.ts';
import { CleanTexts } from './clean-texts.ts';
import { CredentialFieldValues, type FieldValue } from './credential-field-values.ts';
import { locateSecrets } from './detect.ts';
import { GivenSecrets, type SavedSecret } from './given-secrets.ts';
import { findByFormat, Matcher, mergeOverlaps, type SecretMatch } from './matcher.ts';
import { type MaskedValue, shortestPattern } from './search-patterns.ts';
import { rewriteFreeText, splitAtPlaceholders, withheld } from './structure.ts';
import { VaultedValues, type VaultSource } from './vaulted.ts';

export type { SavedSecret };

/** The values that are masked but have no handle. They are stored, so changing this shape takes a migration. */
export interface SavedMasks {
  learned: readonly FieldValue[];
  hidden: readonly MaskedValue[];
}

const anyHandle = /\{\{[a-z]+_\d+\}\}/gi;

/** One conversation's secrets, and the filter that keeps them out of everything that leaves. */
export class Secrets {
  #given: GivenSecrets;
  readonly #forbidden: MaskedValue[] = [];
  readonly #learned: CredentialFieldValues;
  readonly #vaulted: VaultedValues;
  readonly #hidden: MaskedValue[];
  readonly #onNewMask: (() => void) | undefined;
  readonly #clean = new CleanTexts();
  #forbiddenMatcher = new Matcher([]);
  /** Built when next needed: a person's typing changes the secrets at every key. */
  #matcher: Matcher | undefined;

  constructor(saved: SavedSecret[] = [], vault?: VaultSource, masks?: SavedMasks, onNewMask?: () => void) {
    this.#learned = new CredentialFieldValues(masks?.learned);
    this.#hidden = [...(masks?.hidden ?? [])];
    this.#onNewMask = onNewMask;
    this.#vaulted = new VaultedValues(vault);
    this.#given = new GivenSecrets(saved);
  }

  /** What the person gave, in the clear. The caller seals it. */
  save(): SavedSecret[] {
    return structuredClone(this.#given.all);
  }

  /** In the clear, like `save`. Nothing while there are none. */
  saveMasks(): SavedMasks | undefined {
    const masks = { learned: [...this.#learned.all], hidden: [...this.#hidden] };
    return masks.learned.length + masks.hidden.length > 0 ? masks : undefined;
  }

  /** Replaces the secrets in what the person typed with handles, and remembers them. */
  conceal(text: string, marked: string[] = []): string {
    // All are given first, since each new one has the matcher built again.
    const located = splitAtPlaceholders(text.toWellFormed()).map(({ text: piece, fixed }) => {
      const found = (fixed ? [] : locateSecrets(piece, marked)).map(({ kind, start, end }) => {
        return { start, end, label: this.give(kind, piece.slice(start, end)), weight: end - start };
      });
      return { piece, fixed, found };
    });
    const pieces = located.map(({ piece, fixed, found }) =>
      fixed ? piece : this.#replace(piece, mergeOverlaps([...found, ...this.#matches(piece)])),
    );
    return this.mask(pieces.join(''));
  }

  handleOf(value: string): string | undefined {
    return this.#given.inAnySpelling(value)?.handle;
  }

  /** For the model's own key: it is masked, but has no handle and is never saved. */
  forbid(key: string): void {
    const value = key.trim();
    // Anything shorter stands in for a key where the endpoint needs none.
    if (value.length < shortestPattern || this.#forbidden.some((known) => known.value === value)) return;
    this.#forbidden.push({ value, kind: 'key', label: withheld('API key') });
    this.#forbiddenMatcher = new Matcher(this.#forbidden);
    this.#given = new GivenSecrets(this.#given.all.filter((secret) => !this.#isForbidden(secret.value)));
    this.#matcher = undefined;
  }

  /** Treats values that a password manager gave like the vault's own. */
  borrow(values: MaskedValue[]): void {
    this.#vaulted.add(values);
  }

  /** Masks a value from now on. It gets no handle. */
  hide(masked: MaskedValue): void {
    if (this.#hidden.some(({ value }) => value === masked.value)) return;
    this.#hidden.push(masked);
    this.#matcher = undefined;
    this.#onNewMask?.();
  }

  /** Masks a credential field's value from now on. With `source`, one site's reports cannot crowd out another's. */
  learn(report: CredentialReport, source = ''): void {
    if (!this.#learned.add(report, source)) return;
    this.#matcher = undefined;
    this.#onNewMask?.();
  }

  handlesIn(text: string): { handle: string; kind: SecretKind | 'vault' | undefined; value: string | undefined }[] {
    return [...new Set(text.match(anyHandle))].map((handle) => {
      const secret = this.#given.withHandle(handle);
      return { handle, kind: isVaultHandle(handle) ? 'vault' : secret?.kind, value: secret?.value };
    });
  }

  /** Puts back contact details, and the vault's secrets that are bound to `receiver`. Every other handle stays. */
  expand(text: string, receiver?: string): string {
    return text.replace(anyHandle, (handle) => {
      const entry = this.#vaulted.entries.find((other) => other.handle === handle);
      if (entry?.kind === 'secret' && isBoundTo(entry.origins, receiver)) return entry.value;
      const secret = this.#given.withHandle(handle);
      return secret && isContact(secret.kind) ? secret.value : handle;
    });
  }

  /** The one outgoing filter. */
  mask(text: string): string {
    return this.#filter(text, () => {});
  }

  /** For a question, which shows the person their own details, but never what the vault holds or a saved password. */
  maskVault(text: string): string {
    const { matcher, savedPasswords } = this.#vaulted;
    return this.#replace(text, mergeOverlaps([...matcher.find(text), ...savedPasswords.find(text)]));
  }

  /** The parts of `text` that `mask` replaces. */
  find(text: string): string[] {
    const found = new Set<string>();
    this.#filter(text, (secret) => found.add(secret));
    return [...found];
  }

  #filter(text: string, onFound: (secret: string) => void): string {
    if (this.#clean.has(text, [this.#ownMatcher(), this.#vaulted.matcher, this.#vaulted.savedPasswords])) return text;
    let masked = text.toWellFormed();
    // A label ends the token before it, which can uncover a short secret there.
    for (let before = ''; masked !== before; ) {
      before = masked;
      masked = rewriteFreeText(before, (free) => {
        const matches = mergeOverlaps(this.#matches(free));
        for (const { start, end } of matches) onFound(free.slice(start, end));
        return this.#replace(free, matches);
      });
    }
    this.#clean.add(masked);
    return masked;
  }

  #ownMatcher(): Matcher {
    this.#matcher ??= new Matcher([
      ...this.#forbidden,
      ...this.#given.all.map(({ handle, kind, value }) => ({ label: handle, kind, value })),
      ...this.#hidden,
      ...this.#learned.all,
    ]);
    return this.#matcher;
  }

  #matches(text: string): SecretMatch[] {
    // The vault's handle is the one that can be used, so it is the label of whatever it overlaps.
    const vaulted = this.#vaulted.matcher.find(text).map((match) => ({ ...match, weight: Infinity }));
    return [
      ...vaulted,
      ...this.#ownMatcher().find(text),
      ...this.#vaulted.savedPasswords.find(text),
      ...findByFormat(text),
    ];
  }

  #replace(text: string, matches: SecretMatch[]): string {
    if (matches.length === 0) return text;
    let replaced = '';
    let copied = 0;
    for (const { start, end, label } of matches) {
      // Two addresses can differ in punctuation alone, which the matcher ignores.
      replaced += text.slice(copied, start) + (this.#given.withValue(text.slice(start, end))?.handle ?? label);
      copied = end;
    }
    return (replaced + text.slice(copied)).toWellFormed();
  }

  /** Remembers a value whose kind is known, and returns what stands for it. */
  give(kind: SecretKind, value: string): string {
    if (this.#isForbidden(value)) return withheld('API key');
    const [vaulted] = this.#vaulted.matcher.find(value);
    if (vaulted) return vaulted.label;
    const known = this.handleOf(value);
    if (known) return known;
    this.#matcher = undefined;
    return this.#given.add(kind, value);
  }

  #isForbidden(value: string): boolean {
    return this.#forbiddenMatcher.find(value).length > 0;
  }
}
