import { z } from 'zod';
import type { RunSummary } from '../events.ts';
import { ParameterValues, RoutineChanges, RoutineName, type RoutineView } from '../routines.ts';
import { call, None, OfRun } from './call.ts';

const OfRoutine = z.object({ name: RoutineName });
const OfProposal = OfRoutine.extend({ id: z.string().max(100) });

export const routineCalls = {
  'routine.list': call(None).gives<RoutineView[]>(),
  /** What a finished run would be as a routine: null, if it only read pages. Fails, with the reason, if it cannot be one. */
  'routine.draft': call(OfRun).gives<RoutineView | null>(),
  /** These three can only ask for an allowance: the native dialog gives it. False if it did not, and nothing changed. */
  'routine.save': call(OfRun.extend(RoutineChanges.shape)).gives<boolean>(),
  'routine.edit': call(OfRoutine.extend(RoutineChanges.shape)).gives<boolean>(),
  'routine.accept': call(OfProposal).gives<boolean>(),
  'routine.dismiss': call(OfProposal),
  'routine.run': call(OfRoutine.extend({ values: ParameterValues })).gives<RunSummary>(),
  'routine.delete': call(OfRoutine),
};

export type RoutinePush = { type: 'routines' };
