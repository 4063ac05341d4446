import { CalendarClock } from 'lucide-react';
import { useCall } from '../ipc/use-call.ts';
import { ErrorText } from '../ui/labels.tsx';
import { EmptyState, SheetFrame } from '../ui/sheet.tsx';
import { TaskCard } from './task-card.tsx';
import { TrayChoice } from './tray-choice.tsx';

export function SchedulesSheet() {
  const { value: tasks, error } = useCall(
    'schedule.list',
    {},
    { refreshOn: ({ type }) => type === 'schedules' || type === 'runs' },
  );
  return (
    <SheetFrame sheet="schedules">
      <ErrorText text={error} />
      {tasks?.length === 0 && (
        <EmptyState icon={<CalendarClock />} title="No scheduled tasks yet">
          Give Belay a task, such as summing up your new mail, and choose “Schedule” under its answer. Belay then does
          it by itself, and leaves you a question before it changes anything.
        </EmptyState>
      )}
      {tasks?.map((view) => (
        <TaskCard key={view.name} view={view} />
      ))}
      <TrayChoice />
    </SheetFrame>
  );
}
