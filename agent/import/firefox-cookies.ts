import path from 'node:path';
import { z } from 'zod';
import type { ImportSource } from '../contract/import.ts';
import { siteOf, siteOfCookie } from '../gate/sites.ts';
import { unpackMozLz4 } from './mozlz4.ts';
import type { SourceCookie } from './reader.ts';
import { readDatabase } from './source-database.ts';
import { asDamage, readSourceFile } from './source-files.ts';

const Flag = z.coerce.boolean().default(false);

/** A cookie as the saved session has it. The database's rows are brought into the same shape. */
const SavedCookie = z.object({
  host: z.string(),
  name: z.string().default(''),
  value: z.string().default(''),
  path: z.string().default('/'),
  secure: Flag,
  httponly: Flag,
  sameSite: z.number().nullish(),
  originAttributes: z.record(z.string(), z.unknown()).default({}),
});
type SavedCookie = z.infer<typeof SavedCookie>;

export const firefoxCookies = ({ folder }: ImportSource): SourceCookie[] => [
  // Last wins, and the saved session may be older than the database.
  ...sessionCookies(folder),
  ...lastingCookies(folder),
];

function lastingCookies(folder: string): SourceCookie[] {
  const format = { query: 'PRAGMA user_version', tested: 17 };
  const found = readDatabase(path.join(folder, 'cookies.sqlite'), format, (database) => {
    const sql = 'SELECT *, isSecure AS secure, isHttpOnly AS httponly, expiry AS expires FROM moz_cookies';
    const rows = database.prepare<[], { originAttributes?: string; expires: number }>(sql).all();
    return rows.flatMap(({ originAttributes: suffix = '', expires, ...row }) => {
      const originAttributes = Object.fromEntries(new URLSearchParams(suffix.replace(/^\^/, '')));
      // Seconds up to format 15, and milliseconds since. Their sizes do not overlap in any year that matters.
      const seconds = Math.max(0, Math.floor(expires > 3e11 ? expires / 1000 : expires));
      return cookieOf(SavedCookie.parse({ ...row, originAttributes }), seconds);
    });
  });
  return found ?? [];
}

/** Session cookies are not in the database. The first file is there only after Firefox has quit. */
function sessionCookies(folder: string): SourceCookie[] {
  for (const name of ['sessionstore.jsonlz4', 'sessionstore-backups/recovery.jsonlz4']) {
    const file = path.join(folder, name);
    const packed = readSourceFile(file);
    if (!packed) continue;
    const Session = z.object({ cookies: z.array(SavedCookie).default([]) });
    const { cookies } = asDamage(file, () => Session.parse(JSON.parse(unpackMozLz4(packed).toString())));
    return cookies.flatMap((cookie) => cookieOf(cookie, -1));
  }
  return [];
}

/** None, for a cookie that belongs to a private window, or that Firefox has set apart in a way that Chromium cannot. */
function cookieOf({ host, value, originAttributes, ...saved }: SavedCookie, expires: number): SourceCookie[] {
  const { userContextId, privateBrowsingId, partitionKey, firstPartyDomain } = originAttributes;
  const domain = host.includes(':') && !host.startsWith('[') ? `[${host}]` : host;
  const site = siteOfCookie({ domain });
  if (Number(privateBrowsingId) || (firstPartyDomain && firstPartyDomain !== site)) return [];
  // As in `(https,example.com)`. A last `f` means that a frame of another site lies in between.
  const [scheme, top, ...rest] = String(partitionKey).slice(1, -1).split(',');
  const topLevelSite = `${scheme}://${top}`;
  const hasCrossSiteAncestor = rest.includes('f') || siteOf(topLevelSite) !== site;
  return [
    {
      name: saved.name,
      value: async () => value,
      domain,
      path: saved.path,
      expires,
      httpOnly: saved.httponly,
      secure: saved.secure,
      // 256 is for a cookie that does not say.
      sameSite: (['None', 'Lax', 'Strict'] as const)[saved.sameSite ?? 256],
      ...(Boolean(partitionKey) && { partitionKey: topLevelSite, _crHasCrossSiteAncestor: hasCrossSiteAncestor }),
      inContainer: Number(userContextId) > 0,
    },
  ];
}
