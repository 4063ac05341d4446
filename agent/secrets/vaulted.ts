import { seedOf, type VaultEntry } from '../contract/vault.ts';
import { Matcher } from './matcher.ts';
import { SavedPasswordMatcher } from './saved-passwords.ts';
import type { MaskedValue } from './search-patterns.ts';
import { withheld } from './structure.ts';

export interface VaultSource {
  entries(): readonly VaultEntry[];
  savedPasswords?(): SavedPasswordMatcher;
}

const noPasswords = new SavedPasswordMatcher([]);

/** What must be masked of an account, wherever it is kept. */
export function loginValues({ password, totp = '' }: { password: string; totp?: string }): MaskedValue[] {
  const seed = seedOf(totp);
  return [
    { value: password, kind: 'password', label: withheld('password') },
    ...(seed ? [{ value: seed, kind: 'key' as const, label: withheld('one-time code') }] : []),
  ];
}

function valuesOf(entry: VaultEntry): MaskedValue[] {
  if (entry.kind === 'secret') return [{ value: entry.value, kind: 'key', label: entry.handle }];
  return entry.kind === 'account' ? loginValues(entry) : [];
}

/** The vault's values, for one filter. One that is removed stays masked, since an open page may still show it. */
export class VaultedValues {
  readonly #source: VaultSource | undefined;
  readonly #values = new Map<string, MaskedValue>();
  #entries: readonly VaultEntry[] = [];
  #matcher: Matcher | undefined;

  constructor(source: VaultSource | undefined) {
    this.#source = source;
    this.#refresh();
  }

  get entries(): readonly VaultEntry[] {
    this.#refresh();
    return this.#entries;
  }

  get matcher(): Matcher {
    this.#refresh();
    this.#matcher ??= new Matcher([...this.#values.values()]);
    return this.#matcher;
  }

  /** The passwords of the person's own browsing. They have no handle, and nothing can type them. */
  get savedPasswords(): SavedPasswordMatcher {
    return this.#source?.savedPasswords?.() ?? noPasswords;
  }

  add(values: MaskedValue[]): void {
    for (const masked of values) this.#values.set(masked.value, masked);
    this.#matcher = undefined;
  }

  #refresh(): void {
    const entries = this.#source?.entries() ?? this.#entries;
    if (entries === this.#entries) return;
    this.#entries = entries;
    this.add(entries.flatMap(valuesOf));
  }
}
