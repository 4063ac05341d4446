import { createCipheriv, createDecipheriv, createHmac, hkdfSync, randomBytes } from 'node:crypto';

const [nonceBytes, tagBytes] = [12, 16];

/** Encrypts what must outlive a restart but never stand in the database as text. */
export class StoreCipher {
  readonly #key: Buffer;
  readonly #nonceKey: Buffer;
  /** Unused nonces. Drawing each by itself would cost as much as encrypting. */
  #random = Buffer.alloc(0);

  constructor(key: Buffer) {
    this.#key = key;
    this.#nonceKey = Buffer.from(hkdfSync('sha256', key, '', 'nonces of comparable text', 32));
  }

  encrypt(value: unknown): Buffer {
    return this.encryptText(JSON.stringify(value));
  }

  /** Nothing, if the value is damaged or another key's. */
  decrypt<T>(encrypted: Buffer | null): T | undefined {
    const text = encrypted && this.decryptText(encrypted);
    return text ? JSON.parse(text) : undefined;
  }

  encryptText(text: string): Buffer {
    if (this.#random.length === 0) this.#random = randomBytes(256 * nonceBytes);
    const nonce = this.#random.subarray(0, nonceBytes);
    this.#random = this.#random.subarray(nonceBytes);
    return this.#encryptWith(nonce, text);
  }

  /** Equal texts give equal results, so that SQL can look them up and group them. The empty text stays empty. */
  encryptComparable(text: string): string {
    if (!text) return '';
    const nonce = createHmac('sha256', this.#nonceKey).update(text).digest().subarray(0, nonceBytes);
    return this.#encryptWith(nonce, text).toString('base64');
  }

  decryptComparable(encrypted: string): string | undefined {
    return encrypted && this.decryptText(Buffer.from(encrypted, 'base64'));
  }

  #encryptWith(nonce: Buffer, text: string): Buffer {
    const cipher = createCipheriv('aes-256-gcm', this.#key, nonce);
    const [body, rest] = [cipher.update(text), cipher.final()];
    return Buffer.concat([nonce, cipher.getAuthTag(), body, rest]);
  }

  decryptText(encrypted: Buffer): string | undefined {
    try {
      const nonce = encrypted.subarray(0, nonceBytes);
      const cipher = createDecipheriv('aes-256-gcm', this.#key, nonce, { authTagLength: tagBytes });
      cipher.setAuthTag(encrypted.subarray(nonceBytes, nonceBytes + tagBytes));
      return Buffer.concat([cipher.update(encrypted.subarray(nonceBytes + tagBytes)), cipher.final()]).toString();
    } catch {
      return undefined;
    }
  }
}
