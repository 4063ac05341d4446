import { lazyRequire } from '../base/lazy-require.ts';
import { quote } from '../base/text.ts';
import { isLive } from '../contract/events.ts';
import type { Schedule } from '../contract/routines.ts';
import { withoutPort } from '../gate/sites.ts';
import type { SavedRoutine } from '../store/routines.ts';
import type { Store } from '../store/store.ts';

const croner = lazyRequire<typeof import('croner')>('croner');

export function nextTime(schedule: Schedule | undefined, after: number): number | undefined {
  if (!schedule) return undefined;
  const { rhythm, time, weekday, day } = schedule;
  const daily = time.split(':').map(Number).reverse().join(' ');
  const pattern = {
    hourly: '0 * * * *',
    daily: `${daily} * * *`,
    weekdays: `${daily} * * 1-5`,
    weekly: `${daily} * * ${weekday}`,
    monthly: `${daily} ${day} * *`,
  }[rhythm];
  return new (croner().Cron)(pattern).nextRun(new Date(after))?.getTime();
}

/** Why a scheduled turn did not start. `skipped`: the run before it was in the way. */
export type TurnProblem = NonNullable<SavedRoutine['problem']>;

/** Something whose time has come: a routine, a task, or any other kind that runs on a schedule. */
export interface Turn {
  /** Begins a sentence, such as `The routine "Invoices"`. */
  title: string;
  schedule: Schedule | undefined;
  /** The sites or hosts that it must reach. */
  sites: string[];
  lastRun?: string;
  problem?: TurnProblem;
  setDue(at: number | undefined): void;
  noteProblem(problem: TurnProblem): void;
  /** Throws, with the reason, if it cannot start. */
  start(): void;
  /** Tells the person of a turn that came to nothing. */
  tell(text: string): void;
}

const isOnThisComputer = (site: string): boolean =>
  /(?:^|\.)localhost$|^127(?:\.\d+){3}$|^\[::1\]$/.test(withoutPort(site));

/** Why the last run stands in the way of the next, if it does. One that has lost its place cannot go on. */
export function obstacleIn({ runs }: Store, lastRun: string | undefined): string | undefined {
  const last = lastRun === undefined ? undefined : runs.load(lastRun);
  if (last && isLive(last.status)) return 'its last run is still working';
  return last?.status === 'parked' && !last.resumePoint.lost ? 'its last run is waiting for you' : undefined;
}

/**
 * Starts each of `due`, once however many times it has missed. One that needs the network keeps its turn until that
 * is back. Tells whether any had its turn.
 */
export function takeTurns(store: Store, due: Turn[], now: number, online: boolean): boolean {
  const ready = due.filter(({ sites }) => online || sites.every(isOnThisComputer));
  for (const turn of ready) {
    // Stored first: a turn that crashes Belay must not start again at each launch.
    turn.setDue(nextTime(turn.schedule, now));
    const obstacle = obstacleIn(store, turn.lastRun);
    if (obstacle) {
      const answer = `${turn.title} skipped a turn, because ${obstacle}.`;
      turn.noteProblem({ at: now, answer, skipped: true });
      // Once for each run that is in the way, and not every hour of the night.
      if (!turn.problem?.skipped) turn.tell(answer);
      continue;
    }
    try {
      turn.start();
    } catch (error) {
      turn.noteProblem({ at: now, answer: (error as Error).message });
      turn.tell(`${turn.title} did not start.`);
    }
  }
  return ready.length > 0;
}

export interface Starter {
  start(name: string): void;
  tell(text: string): void;
}

export const dueRoutines = ({ routines }: Store, now: number, { start, tell }: Starter): Turn[] =>
  routines.dueBy(now).map(({ routine: { id, name, schedule, sites }, lastRun, problem }) => ({
    title: `The routine ${quote(name)}`,
    schedule,
    sites,
    lastRun,
    problem,
    setDue: (at) => routines.setDue(id, at),
    noteProblem: (noted) => routines.noteProblem(id, noted),
    start: () => start(name),
    tell,
  }));
