import Papa from 'papaparse';
import { UsageError } from '../base/usage-error.ts';
import { detailNames } from '../contract/details.ts';
import { type Login, loginOrigin, longestLoginText } from '../contract/passwords.ts';
import type { PostalAddress } from '../contract/postal-addresses.ts';

/** What each column is called by Chrome, Edge, Brave, Firefox, Safari and 1Password, and by Bitwarden. */
const columnNames = {
  url: ['url', 'urls', 'website', 'login_uri'],
  user: ['username', 'user_name', 'login_username'],
  password: ['password', 'login_password'],
  name: ['name', 'title'],
  note: ['note', 'notes'],
  seed: ['otpauth', 'login_totp'],
};
type Column = keyof typeof columnNames;

const ownHeader = ['name', 'url', 'username', 'password', 'note'];
const newline = '\n';
const delimiters = [',', ';', '\t'];
/** A spreadsheet may have put a title or the like above the header. */
const mostRowsAboveHeader = 10;
const mostRows = 50_000;

// A spreadsheet runs a cell that starts like this, unless an apostrophe comes first. A user name such as "+4915…" or
// "@ann" can call nothing, and must reach another browser as it is.
const formula = /^'*[=+\-@\t\r]/;
const formulaAsUser = /^'*(?:[=\t\r]|[+\-@].*[(|!])/s;
const escaped = (text: string, risky: RegExp): string => (risky.test(text) ? `'${text}` : text);
const unescaped = (text: string, risky: RegExp): string => (risky.test(text) ? text.replace(/^'/, '') : text);

export interface PasswordFile {
  logins: Login[];
  /** The rows, counted from 1, that hold no password for a web address: notes, cards, apps. */
  skipped: number[];
  /** How many rows have a key for one-time codes, which Belay does not keep. */
  seeds: number;
}

const normalized = (cells: string[]): string[] => cells.map((cell) => cell.trim().toLowerCase().replace(/[ -]/g, '_'));
const placeOf = (column: Column, header: string[]): number =>
  header.findIndex((name) => columnNames[column].includes(name));
const isBlank = (cells: string[]): boolean => cells.every((cell) => !cell.trim());

/** Outside quoted cells. The parser knows one kind of line end for a file, and would take any other into a password. */
const withPlainLineEnds = (text: string): string =>
  text.replace(/(?<![^,;\t\r\n])(?:"[^"]*")+|\r\n?/g, (found) => (found.startsWith('"') ? found : '\n'));

function findHeader(text: string): { delimiter: string; at: number; header: string[] } {
  for (const delimiter of delimiters) {
    const rows = Papa.parse<string[]>(text, { delimiter, newline, preview: mostRowsAboveHeader }).data.map(normalized);
    const at = rows.findIndex((row) => placeOf('password', row) >= 0 && row.length > 1);
    const header = rows[at];
    if (!header) continue;
    for (const column of ['url', 'user', 'password'] as const) {
      const name = header[placeOf(column, header)];
      if (!name) throw new UsageError(`Its header has no "${columnNames[column][0]}" column.`);
      if (header.indexOf(name) !== header.lastIndexOf(name)) throw new UsageError(`It has two "${name}" columns.`);
    }
    return { delimiter, at, header };
  }
  throw new UsageError(
    text.trim()
      ? 'It has no header with the columns url, username and password. Export your passwords as CSV.'
      : 'It is empty.',
  );
}

/** Reads a whole export, or throws. No message quotes the file, where any cell may be a password. */
export function readPasswordCsv(content: string): PasswordFile {
  const text = withPlainLineEnds(content);
  const { delimiter, at, header } = findHeader(text);
  const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline, preview: at + mostRows + 3 });
  const [fault] = errors;
  if (fault) throw new UsageError(`Row ${(fault.row ?? 0) + 1} has a quotation mark that is not closed or doubled.`);
  if (data.length > at + mostRows + 2) throw new UsageError(`It has more than ${mostRows.toLocaleString('en')} rows.`);

  const mayBeOwn = header.join() === ownHeader.join();
  // Bitwarden puts all of an item's addresses in one cell.
  const hasLists = header.includes('login_uri') || header.includes('urls');
  // Chrome has left out an empty note, with its comma.
  const fewestCells = header.findLastIndex((name) => name && name !== 'note') + 1;
  const isPadded = data[at]?.[placeOf('password', header)]?.startsWith(' ');
  const file: PasswordFile = { logins: [], skipped: [], seeds: 0 };
  for (const [index, cells] of data.entries()) {
    if (index <= at || isBlank(cells) || normalized(cells).join() === header.join()) continue;
    const row = index + 1;
    if (cells.length < fewestCells || !isBlank(cells.slice(header.length)))
      throw new UsageError(`Row ${row} has ${cells.length} fields, and the header has ${header.length}.`);
    const cell = (column: Column, risky?: RegExp): string => {
      const value = cells[placeOf(column, header)] ?? '';
      return risky && mayBeOwn ? unescaped(value, risky) : value;
    };
    const login = {
      user: cell('user', formulaAsUser),
      password: cell('password'),
      name: cell('name', formula),
      note: cell('note', formula),
    };
    if (isPadded && login.password.startsWith(' '))
      throw new UsageError(`Row ${row} has a space after a separator, which may or may not be part of the password.`);
    const addresses = hasLists ? cell('url').split(/\n|,(?=\s*(?:\w+:\/\/|[\w-]+\.[a-z]))/i, 100) : [cell('url')];
    const origins = new Set(login.password ? addresses.flatMap((address) => loginOrigin(address) ?? []) : []);
    if (origins.size === 0) file.skipped.push(row);
    else refuseOverlong(login, row);
    if (cell('seed')) file.seeds++;
    for (const origin of origins) file.logins.push({ origin, ...login });
  }
  return file;
}

function refuseOverlong(login: Omit<Login, 'origin'>, row: number): void {
  for (const [part, text] of Object.entries(login) as [keyof typeof login, string][])
    if (text.length > longestLoginText[part])
      throw new UsageError(`The ${part} in row ${row} has more than ${longestLoginText[part]} characters.`);
}

/** In Chrome's own format. A password is written exactly as it is, whatever it starts with. */
export function writePasswordCsv(logins: Login[]): string {
  const rows = logins.map(({ origin, user, password, name, note }) => [
    escaped(name, formula),
    `${origin}/`,
    escaped(user, formulaAsUser),
    password,
    escaped(note, formula),
  ]);
  return writeRows([ownHeader, ...rows]);
}

export function writeAddressCsv(addresses: PostalAddress[]): string {
  const rows = addresses.map((address) => detailNames.map((part) => escaped(address[part], formula)));
  return writeRows([detailNames, ...rows]);
}

function writeRows(rows: string[][]): string {
  // Where spreadsheets split at semicolons or tabs, an unquoted one would start a new cell.
  return `${Papa.unparse(rows, { quotes: (cell: string) => /[;\t]/.test(cell) })}\r\n`;
}
