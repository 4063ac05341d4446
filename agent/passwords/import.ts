import fs from 'node:fs';
import path from 'node:path';
import { UsageError } from '../base/usage-error.ts';
import { Refusal } from '../contract/failure.ts';
import { type Login, shortOrigin } from '../contract/passwords.ts';
import { decodeText } from '../files/decode-text.ts';
import type { Passwords } from '../store/passwords.ts';
import { type PasswordFile, readPasswordCsv } from './csv.ts';

const largestMegabytes = 20;

export interface PasswordImport extends Omit<PasswordFile, 'logins'> {
  added: number;
  /** How many Belay had already. */
  known: number;
  replaced: number;
  /** The origin of each account that has another password in Belay, which was kept. */
  differing: string[];
}

export const countedPasswords = (count: number): string =>
  `${count.toLocaleString('en')} password${count === 1 ? '' : 's'}`;

export function readPasswordFile(file: string): PasswordFile {
  const name = path.basename(file);
  try {
    const stats = fs.statSync(file);
    if (stats.isDirectory()) throw new UsageError('It is a folder.');
    if (stats.size > largestMegabytes * 2 ** 20) throw new UsageError(`It is larger than ${largestMegabytes} MB.`);
    return readPasswordCsv(decodeText(name, fs.readFileSync(file)));
  } catch (error) {
    throw new UsageError(`Belay cannot import ${name}. ${causeOf(error)} Nothing was imported.`);
  }
}

function causeOf(error: unknown): string {
  if (error instanceof UsageError) return error.message;
  if (error instanceof Refusal) return 'It is not UTF-8 text. Export it again as CSV, or save it as "CSV UTF-8".';
  const { code } = error as NodeJS.ErrnoException;
  if (!code) throw error;
  return code === 'ENOENT' ? 'There is no such file.' : `It cannot be read (${code}).`;
}

const accountOf = ({ origin, user }: Login): string => JSON.stringify([origin, user]);
const identityOf = (login: Login): string => accountOf(login) + login.password;

/** Adds what the profile lacks, all at once. Where an account has another password, Belay's stays unless `replace`. */
export function importPasswords(
  passwords: Passwords,
  profile: string,
  { logins, ...rest }: PasswordFile,
  replace = false,
): PasswordImport {
  const result: PasswordImport = { added: 0, known: 0, replaced: 0, differing: [], ...rest };
  passwords.change(profile, (saved) => {
    const inFile = new Set(logins.map(identityOf));
    const known = new Set(saved.map(identityOf));
    const others = Map.groupBy(
      saved.filter((login) => !inFile.has(identityOf(login))),
      accountOf,
    );
    const [add, remove]: [Login[], number[]] = [[], []];
    for (const login of logins) {
      const rivals = others.get(accountOf(login));
      if (known.has(identityOf(login))) result.known++;
      else if (rivals && !replace) result.differing.push(login.origin);
      else {
        add.push({ ...login, note: login.note || (rivals?.[0]?.note ?? '') });
        remove.push(...(rivals ?? []).map(({ id }) => id));
        result[rivals ? 'replaced' : 'added']++;
      }
      known.add(identityOf(login));
    }
    return { add, remove };
  });
  return result;
}

export const firstFew = (items: (string | number)[]): string =>
  items.slice(0, 5).join(', ') + (items.length > 5 ? ', …' : '');

export function describeImport({ added, known, replaced, differing, skipped, seeds }: PasswordImport): string {
  const sentences = [
    `Imported ${countedPasswords(added)}.`,
    replaced > 0 && `Replaced ${countedPasswords(replaced)}.`,
    known > 0 && `You had ${countedPasswords(known)} already.`,
    differing.length > 0 &&
      `Kept ${countedPasswords(differing.length)} of Belay's where the file has another: ${firstFew(differing.map(shortOrigin))}.`,
    skipped.length > 0 &&
      `Left out ${skipped.length} with no password or no web address, in row${skipped.length > 1 ? 's' : ''} ${firstFew(skipped)}.`,
    seeds > 0 && 'Keys for one-time codes are not imported.',
    'The file is not encrypted: delete it when you no longer need it.',
  ];
  return sentences.filter(Boolean).join(' ');
}
