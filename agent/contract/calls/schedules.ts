import { z } from 'zod';
import type { RunSummary } from '../events.ts';
import { RoutineName } from '../routines.ts';
import { TaskOptions, type TaskView, TaskWords } from '../schedules.ts';
import { call, None, OfRun } from './call.ts';

const OfTask = z.object({ name: RoutineName });

/** A finished run, for a new scheduled task, or one that is saved. */
const TaskSource = z.union([OfRun, OfTask]);
export type TaskSource = z.infer<typeof TaskSource>;

export const scheduleCalls = {
  'schedule.list': call(None).gives<TaskView[]>(),
  /** What would be saved, with `task` as its words if that is given. */
  'schedule.draft': call(z.object({ from: TaskSource, task: TaskWords.optional() })).gives<TaskView>(),
  /** What no message can allow, only the native dialog makes lasting. False if it did not, and nothing changed. */
  'schedule.save': call(z.object({ from: TaskSource, choices: TaskOptions })).gives<boolean>(),
  'schedule.pause': call(OfTask.extend({ paused: z.boolean() })),
  'schedule.run': call(OfTask).gives<RunSummary>(),
  'schedule.delete': call(OfTask),
  /** Whether closing the window leaves Belay in the tray. */
  'tray.state': call(None).gives<boolean>(),
  'tray.set': call(z.object({ on: z.boolean() })),
};

export type SchedulePush = { type: 'schedules' };
