import { isDeepStrictEqual } from 'node:util';
import type { RoutineAllowance } from '../contract/routines.ts';
import type { Permission } from '../gate/permissions.ts';
import { toOpen, toSignIn, without } from '../gate/permissions.ts';
import { hostOf, scopeNameOf, siteOf, withoutPort } from '../gate/sites.ts';
import type { Conversation } from '../run/conversation.ts';
import type { Run } from '../run/run.ts';
import type { Routine } from '../store/routine-state.ts';
import { unique } from './draft.ts';
import { versionOf } from './edit.ts';

const hostsOf = ({ steps }: Routine): string[] =>
  unique(steps.flatMap(({ urls, control }) => [...urls.map(hostOf), control?.host ?? '']));

const writtenTo = ({ steps }: Routine): string[] =>
  unique(steps.flatMap(({ urls, control }) => (control ? hostOf(urls[0] ?? '') : [])));

/** These sites, also on the ports that the routine's steps use there. */
const toOpenAll = ({ steps }: Routine, sites: string[]): Permission[] => {
  const used = steps.flatMap(({ urls }) => urls).filter((url) => sites.includes(siteOf(url)));
  return unique([...sites, ...used.map(scopeNameOf)]).map(toOpen);
};

/** There is no grant for paying, sending or deleting, so none can be lent. */
function grantsOf(routine: Routine, allowance: RoutineAllowance): Permission[] {
  if (allowance === 'downloads')
    return routine.sites.map((site): Permission => ({ kind: 'download', site: withoutPort(site) }));
  if (allowance === 'writes') return writtenTo(routine).map((host): Permission => ({ kind: 'change', host }));
  // With no model, nothing that one page shows can be carried to another: all that is typed was fixed beforehand.
  const hosts = hostsOf(routine);
  return [
    ...toOpenAll(routine, routine.sites),
    ...routine.sites.map((site): Permission => ({ kind: 'frame', site: withoutPort(site) })),
    ...hosts.flatMap((from) => hosts.map((to): Permission => ({ kind: 'carry', from, to }))),
  ];
}

/** Worded by code, for the native dialog, the sheet and the terminal. */
export function describeAllowances(routine: Routine): Record<RoutineAllowance, string> {
  const sites = routine.sites.join(', ');
  return {
    sites: `${routine.sites.length > 1 ? 'Open and move between' : 'Open'} ${sites}`,
    downloads: `Download files from ${sites}`,
    writes: `Make small changes, such as drafts and filters, on ${writtenTo(routine).join(', ') || 'no site'}`,
  };
}

/** Whether `after` could do anything unasked that the person has not agreed to for `before`. */
export function widens(before: Routine, after: Routine): boolean {
  if (after.allowed.length === 0) return false;
  if (after.allowed.some((allowance) => !before.allowed.includes(allowance))) return true;
  if (versionOf(before) !== versionOf(after)) return true;
  if (after.schedule && !isDeepStrictEqual(before.schedule, after.schedule)) return true;
  return !isDeepStrictEqual([before.parameters, before.rows], [after.parameters, after.rows]);
}

/** Gives the conversation what the task's own message gave: the named sites, and the profile. */
export function grantRoutineScope(conversation: Conversation, routine: Routine): void {
  const { named, profile: key, signedIn } = routine;
  conversation.grant(...toOpenAll(routine, named));
  const profile = key && conversation.store.profiles.withKey(key);
  if (!profile) return;
  conversation.state.givenProfile = { profile, whole: false };
  conversation.profiles.markSignedIn(profile);
  conversation.grant(...signedIn.map((site) => toSignIn(site, profile)));
}

/** Replaces what the run has from its routine with what the routine is allowed now. */
export function applyAllowances({ state, conversation }: Run): void {
  const progress = state.routine;
  if (!progress) return;
  const routine = conversation.store.routines.load(progress.id)?.routine;
  const own = without(state.grants, progress.lent);
  // The person gave them to fixed steps. A model can be talked into others, and may leave the page in any state for
  // the steps that follow, so from then on the run keeps only the sites.
  const isFixed = !progress.handedOver && !progress.replaced;
  const grants = routine?.allowed.flatMap((allowance) => grantsOf(routine, allowance)) ?? [];
  progress.lent = grants.filter((grant) => isFixed || grant.kind === 'open');
  state.grants = [...own, ...progress.lent];
}
