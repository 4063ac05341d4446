import { z } from 'zod';
import { Schedule } from '../routines.ts';
import { WatchName, WatchOptions, type WatchView } from '../watches.ts';
import { call, None } from './call.ts';

const OfWatch = z.object({ name: WatchName });

export const watchCalls = {
  'watch.list': call(None).gives<(WatchView & { isChecking: boolean })[]>(),
  /** Also starts its first look. */
  'watch.add': call(WatchOptions),
  /** Resolves once the check is over. */
  'watch.check': call(OfWatch),
  'watch.schedule': call(OfWatch.extend({ schedule: Schedule.optional() })),
  'watch.delete': call(OfWatch),
};

/** `show` names the watch whose notification was clicked. */
export type WatchPush = { type: 'watches'; show?: string };
