// Chromium's "OSCrypt": a value starts with three letters that say which key it is encrypted with.
import { createDecipheriv, pbkdf2Sync } from 'node:crypto';
import path from 'node:path';
import { browserNames, type ImportSource } from '../contract/import.ts';
import { findProgram } from '../programs/find.ts';
import { runProgram } from '../programs/run.ts';
import { asDamage, readSourceFile, SourceError } from './source-files.ts';

/** Gives what the program prints, or nothing if it is missing or fails. */
export type AskSystem = (program: string, args: string[]) => Promise<string | undefined>;

const askSystem: AskSystem = async (name, args) => {
  const program = await findProgram(name);
  // The system may first ask the person to unlock their keyring.
  const result = program && (await runProgram(program, args, { waitMs: 120_000 }));
  return result && !result.failed ? result.stdout : undefined;
};

const schemeOf = (encrypted: Buffer): string => encrypted.toString('latin1', 0, 3);

/** Decrypts what one profile has encrypted. The system is asked for a key only when a value needs it. */
export class ChromiumKeys {
  readonly #source: ImportSource;
  readonly #platform: string;
  readonly #ask: AskSystem;
  readonly #keys = new Map<string, Promise<Buffer[]>>();

  constructor(source: ImportSource, platform: string = process.platform, ask = askSystem) {
    this.#source = source;
    this.#platform = platform;
    this.#ask = ask;
  }

  /** Why no key can be had for this value. */
  withheld(encrypted: Buffer): string | undefined {
    const [scheme, browser] = [schemeOf(encrypted), browserNames[this.#source.browser]];
    if (scheme === 'v20') return `Windows releases ${browser}'s cookies to ${browser} alone (app-bound encryption).`;
    if (scheme === 'v12') return `The system releases this ${browser}'s key to ${browser} alone (the secret portal).`;
    return /^v1[01]$/.test(scheme) ? undefined : `${browser} has encrypted it in a way that Belay does not know.`;
  }

  /** `check` gives nothing for the output of a wrong key, which the cipher of Linux and macOS does not always notice. */
  async decrypt<T>(encrypted: Buffer, check: (plain: Buffer) => T | undefined): Promise<T> {
    const scheme = schemeOf(encrypted);
    if (!this.#keys.has(scheme)) this.#keys.set(scheme, this.#keysFor(scheme));
    for (const key of (await this.#keys.get(scheme)) ?? []) {
      const plain = decryptWith(key, encrypted.subarray(3));
      const value = plain && check(plain);
      if (value !== undefined) return value;
    }
    throw new SourceError(this.#whyNot(scheme));
  }

  #whyNot(scheme: string): string {
    const browser = browserNames[this.#source.browser];
    if (scheme === 'v11' && this.#platform === 'linux')
      return `${browser}'s key is in the system's keyring, which did not release it. Unlock the keyring, and check that secret-tool (package libsecret-tools) or kwallet-query is installed.`;
    const refused = this.#platform === 'linux' ? '' : 'the system did not release its key, or ';
    return `${browser}'s data cannot be decrypted: ${refused}the profile is damaged or comes from another computer.`;
  }

  async #keysFor(scheme: string): Promise<Buffer[]> {
    if (this.#platform === 'win32') return this.#windowsKeys();
    const isMac = this.#platform === 'darwin';
    const passwords = isMac || scheme === 'v11' ? await this.#storedPasswords() : ['peanuts'];
    // On Linux, Chromium has at times used an empty password where the keyring failed.
    return [...passwords, ''].flatMap((password) =>
      password === undefined ? [] : pbkdf2Sync(password, 'saltysalt', isMac ? 1003 : 1, 16, 'sha1'),
    );
  }

  async #storedPasswords(): Promise<(string | undefined)[]> {
    const { browser } = this.#source;
    if (this.#platform === 'darwin') {
      const name = browser === 'edge' ? 'Microsoft Edge' : browserNames[browser];
      return [await this.#ask('security', ['find-generic-password', '-w', '-s', `${name} Safe Storage`])];
    }
    // On Linux, Edge goes by Chromium's name.
    const name = browser === 'edge' ? 'Chromium' : browserNames[browser];
    const stored = await this.#ask('secret-tool', ['lookup', 'application', name.toLowerCase()]);
    const inWallet = ['--read-password', `${name} Safe Storage`, '--folder', `${name} Keys`, 'kdewallet'];
    return [stored ?? (await this.#ask('kwallet-query', inWallet))];
  }

  async #windowsKeys(): Promise<Buffer[]> {
    const file = path.join(this.#source.folder, '..', 'Local State');
    const stored = asDamage(file, () => JSON.parse(String(readSourceFile(file) ?? '{}')).os_crypt?.encrypted_key);
    if (typeof stored !== 'string') return [];
    // Encoded anew, so that nothing else of the file reaches the script.
    const wrapped = Buffer.from(stored, 'base64').subarray('DPAPI'.length).toString('base64');
    const unwrap = `[Security.Cryptography.ProtectedData]::Unprotect([Convert]::FromBase64String('${wrapped}'), $null, 'CurrentUser')`;
    const script = `Add-Type -AssemblyName System.Security; [Convert]::ToBase64String(${unwrap})`;
    const key = await this.#ask('powershell', ['-NoProfile', '-NonInteractive', '-Command', script]);
    return key ? [Buffer.from(key, 'base64')] : [];
  }
}

/** Windows has the longer key, and AES-GCM. */
function decryptWith(key: Buffer, body: Buffer): Buffer | undefined {
  try {
    const isCbc = key.length === 16;
    const cipher = isCbc
      ? createDecipheriv('aes-128-cbc', key, Buffer.alloc(16, ' '))
      : createDecipheriv('aes-256-gcm', key, body.subarray(0, 12)).setAuthTag(body.subarray(-16));
    return Buffer.concat([cipher.update(isCbc ? body : body.subarray(12, -16)), cipher.final()]);
  } catch {
    return undefined;
  }
}
