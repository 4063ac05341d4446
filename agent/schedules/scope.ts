// What a scheduled task may do with nobody there.
import { type Permission, permits, toOpen } from '../gate/permissions.ts';
import { withoutPort } from '../gate/sites.ts';
import type { ScheduledTask } from '../store/scheduled-tasks.ts';

/** Any other kind lets something be changed or downloaded, which a scheduled run must ask about. */
const readingKinds = ['open', 'sign-in', 'frame', 'carry', 'type', 'offer', 'open-web', 'carry-to-web'] as const;
export type ReadingPermission = Permission & { kind: (typeof readingKinds)[number] };

export const isReading = (grant: Permission): grant is ReadingPermission =>
  readingKinds.some((kind) => kind === grant.kind);

/** These belong to a run, and the others to its conversation. */
export const lastsOneRun = ({ kind }: Permission): boolean => kind === 'open-web' || kind === 'carry-to-web';

const onAnyPort = (site: string): Permission => toOpen(`${withoutPort(site)}:*`);

export const idOf = (grant: Permission): string => JSON.stringify(Object.entries(grant).sort());

/** Without repeats, and without one port of a site that is open on any. */
export function distinct(grants: Permission[]): Permission[] {
  const byId = new Map(grants.map((grant) => [idOf(grant), grant]));
  const isCovered = (grant: Permission): boolean =>
    grant.kind === 'open' && !grant.site.endsWith(':*') && byId.has(idOf(onAnyPort(grant.site)));
  return [...byId.values()].filter((grant) => !isCovered(grant));
}

/** What naming these sites gives, as it does in any message. They have their ports, or `:*`. */
export const grantsFor = (sites: string[], { profile }: Pick<ScheduledTask, 'profile'>): Permission[] =>
  sites.flatMap((site): Permission[] => [
    toOpen(site),
    ...(profile?.whole ? [{ kind: 'sign-in' as const, site: withoutPort(site), profile: profile.key }] : []),
  ]);

export const mayOpen = (grants: Permission[], site: string): boolean =>
  permits(grants, toOpen(site)) || permits(grants, onAnyPort(site));

/** The person gave these in a dialog and for one task, so it takes another dialog to make them last. */
export const needingConsent = ({ grants }: ScheduledTask): Permission[] =>
  grants.filter(({ kind }) => kind !== 'open' && kind !== 'sign-in' && kind !== 'offer');

export function wordPermission(grant: ReadingPermission): string {
  switch (grant.kind) {
    case 'open':
      return `Open and read ${grant.site.replace(/:\*$/, '')}`;
    case 'sign-in':
      return `Use your sign-in on ${grant.site}`;
    case 'frame':
      return `Read what ${grant.site} shows inside other pages`;
    case 'carry':
      return `Take what it reads on ${grant.from} to ${grant.to}`;
    case 'type':
    case 'offer':
      return `Type ${grant.handle} on ${grant.site}`;
    case 'open-web':
      return 'Open any public site, signed out';
    case 'carry-to-web':
      return `Take what it reads on ${grant.from} to any public site`;
  }
}
