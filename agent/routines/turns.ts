// The steps of a conversation's turns, joined into one list.
import { quote } from '../base/text.ts';
import { UsageError } from '../base/usage-error.ts';
import type { RunEvent } from '../contract/events.ts';
import { type ProfileRef, profileKey } from '../contract/profiles.ts';
import { hostOf, siteOf } from '../gate/sites.ts';
import type { RoutineStep } from '../store/routine-state.ts';
import type { Store } from '../store/store.ts';

/** One message of the person's, and what was done for it, however its run ended. */
export interface ConversationTurn {
  start: RunEvent & { type: 'start' };
  events: RunEvent[];
  steps: RoutineStep[];
}

export const keyOf = (profile: ProfileRef | undefined): string | undefined =>
  profile?.kind === 'named' ? profileKey(profile) : undefined;

/** The turns of a conversation, up to and with `run`. With `lastTurn`, that one alone. */
export function turnsOf({ routines }: Store, events: RunEvent[], run: string, lastTurn: boolean): ConversationTurn[] {
  const byRun = Map.groupBy(events, (event) => event.run);
  const starts = events.filter((event) => event.type === 'start');
  const last = starts.findIndex((start) => start.run === run);
  return starts.slice(lastTurn ? last : 0, last + 1).map((start) => {
    const steps = routines.stepsOf(start.run);
    if (!steps)
      throw new UsageError('Belay can no longer decrypt the steps of this task. Run the task again, and save that.');
    return { start, events: byRun.get(start.run) ?? [], steps };
  });
}

const opensAnew = (step: RoutineStep | undefined): boolean => step?.name === 'navigate' || step?.name === 'search';
const entersValue = (step: RoutineStep | undefined): boolean =>
  ['fill', 'type', 'select', 'check', 'paste_table', 'leave_field'].includes(step?.name ?? '');

/** A page that happened to be open is no step, and nor is an address that was given but led to nothing. */
const isIdle = ({ steps, events }: ConversationTurn): boolean =>
  steps.every(
    ({ implied }) =>
      implied || (implied === false && events.findLast((event) => event.type === 'end')?.status !== 'done'),
  );

/**
 * Each turn begins with the page that it found open. That is no step if the turn before had left it there: to load it
 * again would lose what was entered. Events hold addresses as `mask` gave them.
 */
export function joinSteps(turns: ConversationTurn[], mask: (text: string) => string): RoutineStep[] {
  const pageAt = (url = '', profile = ''): string => `${profile} ${mask(url)}`;
  const leftHalfFilled = new Set<string>();
  const joined: RoutineStep[] = [];
  let left: string | undefined;
  for (const { steps, events } of turns.filter((turn) => !isIdle(turn))) {
    const [first, second] = steps;
    const start = pageAt(first?.urls[0], first?.profile);
    const needsPage = first?.implied && !opensAnew(second);
    if (needsPage && start !== left && leftHalfFilled.has(start))
      throw new UsageError(
        `This conversation filled in a page of ${hostOf(first.urls[0] ?? '')}, went elsewhere, and came back to it. A routine would find that page empty.`,
      );
    joined.push(...(first?.implied && (!needsPage || start === left) ? steps.slice(1) : steps));
    const end = events.filter((event) => event.type === 'result').findLast(({ url }) => url);
    left = end ? pageAt(end.url, keyOf(end.profile)) : start;
    if (entersValue(steps.at(-1))) leftHalfFilled.add(left);
    else leftHalfFilled.delete(left);
  }
  return joined;
}

/** A routine opens each site one way, so a turn that was made signed out must not be replayed signed in. */
export function refuseMixedSignIns(turns: RoutineStep[][], signedIn: string[]): void {
  for (const steps of turns.length > 1 ? turns : []) {
    const sitesWhere = (isSignedIn: boolean): string[] =>
      steps.filter(({ profile }) => (profile !== undefined) === isSignedIn).map(({ urls }) => siteOf(urls[0] ?? ''));
    const own = new Set(sitesWhere(true));
    const mixed = sitesWhere(false).find((site) => signedIn.includes(site) && !own.has(site));
    if (mixed)
      throw new UsageError(
        `This conversation used ${quote(mixed)} signed out in one turn and signed in in another, and a routine opens a site one way.`,
      );
  }
}
