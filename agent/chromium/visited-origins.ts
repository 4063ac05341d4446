import fs from 'node:fs';
import path from 'node:path';

interface LineCipher {
  encryptComparable(text: string): string;
  decryptComparable(encrypted: string): string | undefined;
}

/**
 * The origins that have had a document in a profile, sealed line by line in a file in its folder. Chromium erases
 * storage only by exact origin, and cannot say which origins have any.
 */
export class VisitedOrigins {
  readonly #file: string;
  readonly #cipher: LineCipher;
  readonly #origins: Set<string>;

  /** Seals a list that an earlier version wrote as plain text. */
  constructor(folder: string, cipher: LineCipher) {
    this.#file = path.join(folder, 'visited-origins');
    this.#cipher = cipher;
    const lines = fs.existsSync(this.#file) ? fs.readFileSync(this.#file, 'utf8').split('\n') : [];
    const isPlain = (line: string): boolean => URL.canParse(line);
    this.#origins = new Set(lines.flatMap((line) => (isPlain(line) ? line : cipher.decryptComparable(line) || [])));
    try {
      if (lines.some(isPlain)) this.#rewrite();
    } catch {
      // The disk is full. The next use of the profile tries again.
    }
  }

  get all(): string[] {
    return [...this.#origins];
  }

  add(url: string): void {
    const origin = URL.parse(url)?.origin ?? '';
    if (!origin.startsWith('http') || this.#origins.has(origin)) return;
    try {
      fs.mkdirSync(path.dirname(this.#file), { recursive: true, mode: 0o700 });
      fs.appendFileSync(this.#file, this.#lineOf(origin), { mode: 0o600 });
      this.#origins.add(origin);
    } catch {
      // Browsing goes on when the disk is full, and the next visit tries again.
    }
  }

  forget(origins: string[]): void {
    for (const origin of origins) this.#origins.delete(origin);
    if (fs.existsSync(this.#file)) this.#rewrite();
  }

  #lineOf(origin: string): string {
    return `${this.#cipher.encryptComparable(origin)}\n`;
  }

  #rewrite(): void {
    const next = `${this.#file}.new`;
    fs.writeFileSync(next, this.all.map((origin) => this.#lineOf(origin)).join(''), { mode: 0o600 });
    fs.renameSync(next, this.#file);
  }
}
