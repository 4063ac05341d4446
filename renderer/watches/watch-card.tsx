import { CalendarClock, ExternalLink, RefreshCw, Trash2 } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { wordSchedule } from '../../agent/contract/routines.ts';
import { type WatchView, watchStates } from '../../agent/contract/watches.ts';
import { useFormCall } from '../ipc/use-call.ts';
import { ScheduleFields } from '../routines/schedule-fields.tsx';
import { useWatchSheet } from '../state/watches.ts';
import { Button, DeleteConfirmButtons, IconButton, SubmitButton } from '../ui/buttons.tsx';
import { Form } from '../ui/forms.tsx';
import { WithHandles } from '../ui/handles.tsx';
import { ErrorText, Spinner } from '../ui/labels.tsx';
import { BeforeAndAfter } from './before-and-after.tsx';

const when = (time: number): string =>
  new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });

function Facts({ profile, task, schedule, dueAt, state, checkedAt, problem }: WatchView) {
  const tone = state === 'signed_out' ? 'needed' : problem && 'failed';
  return (
    <dl className="routine-facts">
      <dt>Last check</dt>
      <dd aria-live="polite">
        <b data-tone={tone}>{watchStates[state]}</b> {checkedAt && `· ${when(checkedAt)}`}
        {problem && <p className="muted">{problem.text}</p>}
      </dd>
      <dt>Schedule</dt>
      <dd>
        {schedule ? wordSchedule(schedule) : 'Only when you check it'}
        {dueAt && <span className="muted"> · next {when(dueAt)}</span>}
      </dd>
      <dt>Profile</dt>
      <dd>{profile ?? 'Signed out'}</dd>
      {task && <dt>On a change</dt>}
      {task && (
        <dd>
          <WithHandles>{task}</WithHandles>
        </dd>
      )}
    </dl>
  );
}

export function WatchCard({ view }: { view: WatchView & { isChecking: boolean } }) {
  const { name, url, profile, state, change, isChecking } = view;
  const [mode, setMode] = useState<'scheduling' | 'deleting'>();
  const [schedule, setSchedule] = useState(view.schedule);
  const { send, error } = useFormCall();
  const shown = useWatchSheet(({ shown }) => (shown?.name === name ? shown : undefined));
  const card = useRef<HTMLElement>(null);
  const scheduleButton = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (shown) card.current?.scrollIntoView();
  }, [shown]);

  const close = () => {
    setMode(undefined);
    scheduleButton.current?.focus();
  };
  const toggle = (to: typeof mode) => ({
    'aria-expanded': mode === to,
    onClick: () => setMode(mode === to ? undefined : to),
  });
  const save = async () => (await send('watch.schedule', { name, schedule })).ok && close();
  return (
    <section ref={card} className="routine-card" aria-label={name}>
      <div className="routine-head">
        <div className="grow">
          <h2>{name}</h2>
          <p className="muted truncate">{url}</p>
        </div>
        <Button aria-disabled={isChecking} onClick={() => isChecking || send('watch.check', { name })}>
          {isChecking ? <Spinner /> : <RefreshCw />} {isChecking ? 'Checking' : 'Check now'}
        </Button>
        <IconButton
          icon={ExternalLink}
          label="Open the page"
          onClick={() => send('tabs.open', { address: url, profile })}
        />
        <IconButton ref={scheduleButton} icon={CalendarClock} label="Edit schedule" {...toggle('scheduling')} />
        <IconButton icon={Trash2} label="Delete" {...toggle('deleting')} />
      </div>
      {mode === 'deleting' && (
        <div className="actions">
          <p className="grow">Delete this watch and what it has seen? This cannot be undone.</p>
          <DeleteConfirmButtons onKeep={close} onDelete={() => send('watch.delete', { name })} />
        </div>
      )}
      {mode === 'scheduling' && (
        <Form className="routine-form" onSubmit={save}>
          <ScheduleFields schedule={schedule} onChange={setSchedule} />
          <div className="actions">
            <SubmitButton>Save schedule</SubmitButton>
            <Button onClick={close}>Cancel</Button>
          </div>
        </Form>
      )}
      <ErrorText text={error} />
      {change && (
        <details className="watch-change" open={state === 'changed' || !!shown}>
          <summary>Latest change · {when(change.at)}</summary>
          <BeforeAndAfter {...change} />
        </details>
      )}
      <Facts {...view} />
    </section>
  );
}
