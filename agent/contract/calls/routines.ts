import { z } from 'zod';
import type { RunSummary } from '../events.ts';
import { ParameterValues, RoutineName, RoutineOptions, type RoutineView } from '../routines.ts';
import { call, None, OfRun } from './call.ts';

const OfRoutine = z.object({ name: RoutineName });

export const routineCalls = {
  'routine.list': call(None).gives<RoutineView[]>(),
  /** What a finished run would be as a routine: null, if it only read pages. Fails, with the reason, if it cannot be one. */
  'routine.draft': call(OfRun).gives<RoutineView | null>(),
  /** These two can only ask for an allowance: the native dialog gives it. False if it did not, and nothing changed. */
  'routine.save': call(OfRun.extend({ choices: RoutineOptions })).gives<boolean>(),
  'routine.edit': call(OfRoutine.extend({ choices: RoutineOptions })).gives<boolean>(),
  'routine.run': call(OfRoutine.extend({ values: ParameterValues })).gives<RunSummary>(),
  'routine.delete': call(OfRoutine),
};

export type RoutinePush = { type: 'routines' };
