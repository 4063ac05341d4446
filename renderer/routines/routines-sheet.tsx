import { Repeat } from 'lucide-react';
import { ErrorText } from '../ui/labels.tsx';
import { EmptyState, SheetFrame } from '../ui/sheet.tsx';
import { RoutineCard } from './routine-card.tsx';
import { useRoutines } from './use-routines.ts';

export function RoutinesSheet() {
  const { value: routines, error } = useRoutines();
  return (
    <SheetFrame sheet="routines">
      <ErrorText text={error} />
      {routines?.length === 0 && (
        <EmptyState icon={<Repeat />} title="No routines yet">
          Give Belay a task, such as downloading your newest invoice. When it is done, choose “Save as routine”. Belay
          can then repeat the same steps at no model cost, when you ask or on a schedule.
        </EmptyState>
      )}
      {routines?.map((view) => (
        <RoutineCard key={view.id} view={view} />
      ))}
    </SheetFrame>
  );
}
