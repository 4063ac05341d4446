import fs from 'node:fs';
import path from 'node:path';
import { z } from 'zod';

/** The folder of each edition's settings, and its command. */
const editions = [
  ['Code', 'code'],
  ['Code - Insiders', 'code-insiders'],
  ['VSCodium', 'codium'],
] as const;

const Storage = z.object({
  userDataProfiles: z.array(
    z.object({
      // A folder's name, or in earlier releases its address.
      location: z.string().or(z.object({ path: z.string() }).transform((address) => address.path)),
      useDefaultFlags: z.object({ mcp: z.boolean().optional() }).optional(),
    }),
  ),
});

/** The first edition that is installed, and every further profile of any edition that has MCP servers of its own. */
export function findVsCode(applicationData: string): { folder: string; program: string; otherFolders: string[] } {
  const all = editions.map(([name, program]) => ({ folder: path.join(applicationData, name, 'User'), program }));
  const installed = all.filter(({ folder }) => fs.existsSync(folder));
  const [first = all[0] as (typeof all)[number]] = installed;
  const folders = installed.flatMap(({ folder }) => [folder, ...profilesIn(folder)]);
  return { ...first, otherFolders: folders.slice(1) };
}

function profilesIn(folder: string): string[] {
  try {
    const text = fs.readFileSync(path.join(folder, 'globalStorage', 'storage.json'), 'utf8');
    return Storage.parse(JSON.parse(text))
      .userDataProfiles.filter(({ useDefaultFlags }) => !useDefaultFlags?.mcp)
      .map(({ location }) => path.join(folder, 'profiles', path.basename(location)))
      .filter((profile) => fs.existsSync(profile));
  } catch {
    // No profile has been made.
    return [];
  }
}
