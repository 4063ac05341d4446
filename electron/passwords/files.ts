import fs from 'node:fs/promises';
import path from 'node:path';
import { dialog } from 'electron';
import { shortOrigin } from '../../agent/contract/passwords.ts';
import type { PostalAddress } from '../../agent/contract/postal-addresses.ts';
import { writeAddressCsv, writePasswordCsv } from '../../agent/passwords/csv.ts';
import {
  countedPasswords,
  describeImport,
  firstFew,
  importPasswords,
  readPasswordFile,
} from '../../agent/passwords/import.ts';
import type { Passwords } from '../../agent/store/passwords.ts';
import { askToConfirm } from '../window/dialogs.ts';
import { windows } from '../window/windows.ts';

const filters = [
  { name: 'CSV files', extensions: ['csv'] },
  { name: 'All files', extensions: ['*'] },
];

export async function importFromFile(passwords: Passwords, profile: string): Promise<string> {
  const picked = await dialog.showOpenDialog(windows.front, {
    title: 'Import passwords',
    filters,
    properties: ['openFile'],
  });
  const [name] = picked.filePaths;
  if (!name) return '';
  const file = readPasswordFile(name);
  const result = importPasswords(passwords, profile, file);
  const replaces =
    result.differing.length > 0 &&
    (await askToConfirm({
      type: 'question',
      title: 'Belay: import passwords',
      message: `The file has ${countedPasswords(result.differing.length)} for accounts that have another in Belay.`,
      detail: firstFew(result.differing.map(shortOrigin)),
      buttons: ['&Keep Belay’s', '&Use the file’s'],
    }));
  if (!replaces) return describeImport(result);
  const { replaced } = importPasswords(passwords, profile, file, true);
  return describeImport({ ...result, replaced, differing: [] });
}

export async function exportToFile(passwords: Passwords, profile: string): Promise<string> {
  const agreed = await askToConfirm({
    type: 'warning',
    title: 'Belay: export passwords',
    message: 'Anyone who can read the file will see your passwords.',
    detail: 'Import it where you need it, then delete it. Do not open it in a spreadsheet, which may alter a password.',
    buttons: ['&Cancel', '&Export'],
  });
  if (!agreed) return '';
  const logins = passwords.of(profile);
  const name = await saveAs('passwords', writePasswordCsv(logins));
  return name && `Exported ${countedPasswords(logins.length)} to ${name}.`;
}

export async function exportAddresses(addresses: PostalAddress[]): Promise<string> {
  const name = await saveAs('addresses', writeAddressCsv(addresses));
  return name && `Exported ${addresses.length} ${addresses.length === 1 ? 'address' : 'addresses'} to ${name}.`;
}

/** Writes a file that only the person can read. Gives its name, or nothing if they cancelled. */
async function saveAs(what: string, csv: string): Promise<string> {
  const options = { title: `Export ${what}`, defaultPath: `Belay ${what}.csv`, filters };
  const { filePath } = await dialog.showSaveDialog(windows.front, options);
  if (!filePath) return '';
  const name = path.basename(filePath);
  try {
    await fs.writeFile(filePath, '', { mode: 0o600 });
    // A file that was there already has kept its mode. Not every disk has modes.
    await fs.chmod(filePath, 0o600).catch(() => undefined);
    await fs.writeFile(filePath, csv);
  } catch (error) {
    throw new Error(`Belay cannot write ${name} (${(error as NodeJS.ErrnoException).code}). Choose another place.`);
  }
  return name;
}

export async function deleteAll(passwords: Passwords, profile: string): Promise<string> {
  const count = countedPasswords(passwords.of(profile).length);
  const agreed = await askToConfirm({
    type: 'warning',
    title: 'Belay: delete passwords',
    message: `Delete ${count} from this profile?`,
    detail: 'This cannot be undone.',
    buttons: ['&Cancel', '&Delete'],
  });
  if (agreed) passwords.change(profile, (saved) => ({ remove: saved.map(({ id }) => id) }));
  return agreed ? `Deleted ${count}.` : '';
}
