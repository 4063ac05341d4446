import { z } from 'zod';
import type { RunStatus } from './events.ts';
import { UserMessage } from './messages.ts';

export { commandOf } from './slash.ts';

export const RoutineName = z
  .string()
  .trim()
  .regex(/^[\p{L}\d][\p{L}\p{M}\d _.-]{0,59}$/u, 'Use up to 60 letters, digits, spaces and hyphens');

const Value = z.string().max(10_000);

/** `text` is what the saved steps hold, and `value` what takes its place unless a run is given another. */
export const RoutineParameter = z.object({
  name: z.string().regex(/^\p{L}[\p{L}\d_-]{0,29}$/u, 'Give each changing text a name of one word, such as month'),
  text: Value.trim().min(1),
  value: Value,
});
export type RoutineParameter = z.infer<typeof RoutineParameter>;

/** `marked` is the text that the person marked as secret. */
export const ParameterValues = z
  .array(z.object({ name: z.string().max(100), value: Value, marked: UserMessage.shape.marked }))
  .max(50);
export type ParameterValues = z.infer<typeof ParameterValues>;

export const weekdays = ['Sunday', 'Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday'];
export const rhythms = ['hourly', 'daily', 'weekdays', 'weekly', 'monthly'] as const;

/** In local time. Every month has a 28th. */
export const Schedule = z.object({
  rhythm: z.enum(rhythms),
  time: z.string().regex(/^([01]\d|2[0-3]):[0-5]\d$/, 'Give a time such as 09:00'),
  weekday: z.int().min(0).max(6).default(1),
  day: z.int().min(1).max(28).default(1),
});
export type Schedule = z.infer<typeof Schedule>;

export function wordSchedule({ rhythm, time, weekday, day }: Schedule): string {
  return {
    hourly: 'Every hour',
    daily: `Every day at ${time}`,
    weekdays: `Monday to Friday at ${time}`,
    weekly: `Every ${weekdays[weekday]} at ${time}`,
    monthly: `On day ${day} of each month at ${time}`,
  }[rhythm];
}

export const allowances = ['sites', 'downloads', 'writes'] as const;
export type RoutineAllowance = (typeof allowances)[number];

const RowChoice = z.enum(['newest', 'first']);
export type RowChoice = z.infer<typeof RowChoice>;

/** All that the person decides about a routine. Its steps come from a run, and `StepEdits` can change them. */
export const RoutineOptions = z.object({
  name: RoutineName,
  parameters: z.array(RoutineParameter).max(50),
  /** By the step's number, from 1. Any other step means the very row that it was made in. */
  rows: z.record(z.string().regex(/^\d+$/), RowChoice),
  allowed: z.array(z.enum(allowances)).max(allowances.length),
  schedule: Schedule.optional(),
});
export type RoutineOptions = z.infer<typeof RoutineOptions>;

/** The steps that remain, in their new order: each by the number that it had, with any new text or address. An error calls it by `shownAs`. */
const StepEdits = z
  .array(z.object({ from: z.int().min(1), shownAs: z.int().optional(), value: z.string().max(1_000_000).optional() }))
  .max(10_000);
export type StepEdit = z.infer<typeof StepEdits>[number];

/** With `steps`, the choice of rows goes by the numbers that the steps had in that version. */
export const RoutineChanges = z.object({
  choices: RoutineOptions,
  steps: z.object({ version: z.string().max(100), edits: StepEdits }).optional(),
});
export type RoutineChanges = z.infer<typeof RoutineChanges>;

/** The part of a step that can be rewritten. */
export interface StepField {
  kind: 'text' | 'address';
  value: string;
}

/** A step as it is saved, and the replacement that the model proposes, both worded by code. */
export interface ProposalView {
  id: string;
  number: number;
  before: string;
  after: string;
}

/** A routine, or a run that could become one, as the person sees it. Secrets are handles. */
export interface RoutineView extends RoutineOptions {
  task: string;
  profile?: string;
  steps: {
    words: string;
    /** For the form, without its `field`: in the row that it was made in, and with no word of a row. */
    inRow: string;
    bare: string;
    row?: string;
    /** That row holds a date. */
    dated: boolean;
    field?: StepField;
  }[];
  id: string;
  /** Stands for the steps. An edit names the version that it was made for. */
  version: string;
  proposals: ProposalView[];
  /** Why a draft holds only the last turn of its conversation. */
  leftOut?: string;
  /** What was typed, chosen or searched for. */
  texts: string[];
  /** What each allowance would let it do. */
  terms: Record<RoutineAllowance, string>;
  dueAt?: number;
  last?: { at: number; status: RunStatus; answer?: string; conversation?: string };
}
