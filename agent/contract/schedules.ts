import { z } from 'zod';
import { maxLimits } from './calls/settings.ts';
import type { ProfileRef } from './profiles.ts';
import { RoutineName, type RoutineView, Schedule } from './routines.ts';

export const usualCostLimit = 1;

const costRule = 'The cost limit must be above $0 and at most $100,000';
export const CostLimit = z.number(costRule).positive(costRule).max(maxLimits.maxCost, costRule);

export const TaskWords = z.string().trim().min(1, 'Say what to do').max(100_000, 'Use up to 100,000 characters');

/** What the person decides about a scheduled task. Its permissions come from a run, or from the sites that it names. */
export const TaskOptions = z.object({
  name: RoutineName,
  task: TaskWords,
  schedule: Schedule,
  /** For each run, in US dollars. */
  costLimit: CostLimit,
  lookOnly: z.boolean(),
  /** The ids of the permissions that they have unticked. */
  dropped: z.array(z.string().max(2000)).max(10_000),
});
export type TaskOptions = z.infer<typeof TaskOptions>;

/** A scheduled task, or a run that could become one, as the person sees it. Secrets are handles. */
export interface TaskView extends Omit<TaskOptions, 'dropped'> {
  url?: string;
  profile?: string;
  /** Of a draft, for a watch to use instead. */
  profileRef?: ProfileRef;
  /** All that it may do without asking, worded by code. */
  permissions: { id: string; words: string }[];
  /** Of a run: it was given files or a selection, which do not come along. */
  hadAttachments?: boolean;
  /** Nothing, while it is paused. */
  dueAt?: number;
  last?: RoutineView['last'] & { run?: string };
}

export const wordCost = (dollars: number): string =>
  `$${dollars.toLocaleString('en', { minimumFractionDigits: 2, maximumFractionDigits: 10 })}`;
