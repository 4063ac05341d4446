import { Binoculars, CalendarClock, Check } from 'lucide-react';
import { useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import type { TaskView } from '../../agent/contract/schedules.ts';
import { useFormCall } from '../ipc/use-call.ts';
import { SaveRoutine } from '../routines/save-routine.tsx';
import { openSheet } from '../state/tabs.ts';
import { openNewWatch } from '../state/watches.ts';
import { Button } from '../ui/buttons.tsx';
import { focusOnMount } from '../ui/forms.tsx';
import { ErrorText } from '../ui/labels.tsx';
import { TaskForm } from './task-form.tsx';

/** Under an answer: the ways to have it again. */
export function RepeatOffers({ run }: { run: string }) {
  const { send, error } = useFormCall();
  const [draft, setDraft] = useState<TaskView>();
  const [saved, setSaved] = useState<string>();
  const [onlyRead, setOnlyRead] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  const load = async () => {
    const result = await send('schedule.draft', { from: { run } });
    return result.ok ? result.value : undefined;
  };
  const watch = async () => {
    const view = await load();
    if (view) openNewWatch({ url: view.url, profile: view.profileRef });
  };
  const close = (name?: string) => {
    flushSync(() => {
      setDraft(undefined);
      setSaved(name);
    });
    button.current?.focus();
  };
  const scheduleButton = (
    <Button ref={button} onClick={async () => (saved ? openSheet('schedules') : setDraft(await load()))}>
      <CalendarClock /> {saved ? 'Show scheduled tasks' : 'Schedule'}
    </Button>
  );
  return (
    <div className="stack">
      {draft && (
        <div className="routine-card">
          <TaskForm from={{ run }} view={draft} onClose={close} />
        </div>
      )}
      {saved && (
        <p className="hstack muted" role="status">
          <Check /> Scheduled as “{saved}”
        </p>
      )}
      {/* Hidden and not removed, so that it remembers a routine that was saved. */}
      <div hidden={!!draft}>
        {onlyRead ? (
          <section className="routine-card" aria-label="Instead of a routine" tabIndex={-1} ref={focusOnMount}>
            <p>
              This task only read pages, so a routine would have no steps. Belay can watch the page and tell you when it
              changes, or do the task again on a schedule.
            </p>
            <div className="actions">
              <Button onClick={watch}>
                <Binoculars /> Watch the page
              </Button>
              {scheduleButton}
            </div>
          </section>
        ) : (
          <SaveRoutine run={run} onNothingToRepeat={() => setOnlyRead(true)}>
            {scheduleButton}
          </SaveRoutine>
        )}
      </div>
      <ErrorText text={error} />
    </div>
  );
}
