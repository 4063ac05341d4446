import { z } from 'zod';
import { RoutineName, Schedule } from './routines.ts';

export const WatchName = RoutineName;

/** What the person decides about a watch. Without a `profile` it looks signed out. */
export const WatchOptions = z.object({
  name: WatchName,
  url: z.string().trim().min(1).max(8000),
  profile: z.string().min(1).max(80).optional(),
  schedule: Schedule.optional(),
  task: z.string().trim().max(100_000).optional(),
});
export type WatchOptions = z.infer<typeof WatchOptions>;

export const usualSchedule: Schedule = { rhythm: 'hourly', time: '09:00', weekday: 1, day: 1 };

/** One place where the page differs. `under` is the unchanged line above it. */
export interface Hunk {
  under?: string;
  before: string[];
  after: string[];
}

/** Why a check could not see the page. `text` is Belay's own, with none of the page's words. */
export interface WatchProblem {
  kind: 'signed_out' | 'error_page' | 'offline' | 'blocked';
  text: string;
}

export interface WatchChange {
  at: number;
  hunks: Hunk[];
  /** How many more changed lines there were than `hunks` holds. */
  omitted: number;
  /** The watch has a task, and the model has yet to be asked about this change. */
  unasked?: boolean;
  /** The model's answer, or why there is none. */
  answer?: string;
  failure?: string;
  conversation?: string;
}

/** What a check adds to its `end` event. */
export interface CheckOutcome {
  watch: string;
  changed: boolean;
  /** This was the first look. */
  baseline?: boolean;
  difference?: Hunk[];
  problem?: WatchProblem['kind'];
  /** An earlier check has already reported the same. */
  repeated?: boolean;
}

/** A watch as the person sees it. Secrets are handles. */
export interface WatchView extends WatchOptions {
  state: 'new' | 'unchanged' | 'changed' | WatchProblem['kind'];
  checkedAt?: number;
  dueAt?: number;
  problem?: WatchProblem;
  /** The latest, however long ago. */
  change?: WatchChange;
}

export const watchStates: Record<WatchView['state'], string> = {
  new: 'Not checked yet',
  unchanged: 'No change',
  changed: 'Changed',
  signed_out: 'Signed out',
  error_page: 'Error page',
  offline: 'Offline',
  blocked: 'Blocked',
};
