// Which of the other browser's cookies come along.
import type { StoredCookie } from '../chromium/cookies.ts';
import { cookieId } from '../chromium/window-sign-ins.ts';
import { browserNames, type ImportReport, type ImportSource, type SourceSite } from '../contract/import.ts';
import { siteOf, siteOfCookie } from '../gate/sites.ts';
import type { SourceCookie } from './reader.ts';
import { SourceError } from './source-files.ts';

/**
 * Whether naming `host` means this cookie of its site: one of the host or of a host beneath it, or one that a parent
 * domain shares with it.
 */
function belongsTo(host: string, { domain }: { domain: string }): boolean {
  return `.${domain}`.endsWith(`.${host}`) || (domain.startsWith('.') && host.endsWith(domain));
}

const isLive = ({ expires }: SourceCookie): boolean => expires === -1 || expires * 1000 > Date.now();

/** A partitioned cookie tells of its top-level site too, so that must be among `sites`. Chromium has only secure ones. */
const staysWithin = (sites: Set<string>, { partitionKey, secure }: SourceCookie): boolean =>
  !partitionKey || (secure && sites.has(siteOf(partitionKey)));

/** The sites that the person can choose from. No value is decrypted for it. */
export function sitesOf(cookies: SourceCookie[]): SourceSite[] {
  const own = cookies.filter(
    (one) => isLive(one) && !one.inContainer && staysWithin(new Set([siteOfCookie(one)]), one),
  );
  return [...Map.groupBy(own, siteOfCookie)]
    .filter(([site]) => site)
    .map(([site, all]) => ({ site, withheld: all.find(({ withheld }) => withheld)?.withheld }))
    .sort((one, other) => one.site.localeCompare(other.site));
}

/** The cookies of `hosts`, decrypted. Throws unless every one of them can be had. */
export async function signInsOf(
  hosts: string[],
  all: SourceCookie[],
  { browser }: ImportSource,
): Promise<Pick<ImportReport, 'signIns' | 'notes'> & { cookies: StoredCookie[] }> {
  const sites = new Set(hosts.map((domain) => siteOfCookie({ domain })));
  const usable = all.filter((cookie) => isLive(cookie) && staysWithin(sites, cookie));
  // A name never reaches into another site, so `github.io` does not mean its tenants.
  const bySite = Map.groupBy(usable, siteOfCookie);
  const cookies = new Map<string, StoredCookie>();
  const signIns: ImportReport['signIns'] = [];
  const notes: string[] = [];
  for (const host of new Set(hosts)) {
    const ofHost = bySite.get(siteOfCookie({ domain: host }))?.filter((cookie) => belongsTo(host, cookie)) ?? [];
    const own = ofHost.filter(({ inContainer }) => !inContainer);
    for (const { value, withheld, inContainer: _, ...cookie } of own) {
      if (withheld)
        throw new SourceError(
          `Belay cannot bring your sign-in for ${host}. ${withheld} Import without that site, and sign in to it in Belay.`,
        );
      // Firefox has kept SameSite=None on cookies that are not secure, which Chromium refuses.
      const sameSite = cookie.sameSite === 'None' && !cookie.secure ? undefined : cookie.sameSite;
      const stored = { ...cookie, sameSite, value: await value() };
      cookies.set(cookieId(stored), stored);
    }
    signIns.push({ site: host, cookies: own.length });
    if (own.length < ofHost.length) notes.push(`Cookies of ${host} in Firefox's containers were left there.`);
    else if (own.length === 0)
      notes.push(
        `${browserNames[browser]} has saved no cookies for ${host}. If you have just signed in there, leave it open for half a minute and import again.`,
      );
  }
  return { cookies: [...cookies.values()], signIns, notes };
}
