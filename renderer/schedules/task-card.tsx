import { Pause, Play } from 'lucide-react';
import { useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { isLive } from '../../agent/contract/events.ts';
import { wordSchedule } from '../../agent/contract/routines.ts';
import { type TaskView, wordCost } from '../../agent/contract/schedules.ts';
import { useFormCall } from '../ipc/use-call.ts';
import { LastResult, when } from '../routines/routine-facts.tsx';
import { showConversation } from '../state/chat.ts';
import { Button, DeleteConfirmButtons, EditAndDelete, IconButton } from '../ui/buttons.tsx';
import { WithHandles } from '../ui/handles.tsx';
import { ErrorText, Spinner } from '../ui/labels.tsx';
import { TaskForm } from './task-form.tsx';

function TaskFacts({ schedule, dueAt, profile, permissions, lookOnly, costLimit, last }: TaskView) {
  return (
    <dl className="routine-facts">
      <dt>Schedule</dt>
      <dd>
        {wordSchedule(schedule)} <span className="muted">· {dueAt ? `next ${when(dueAt)}` : 'paused'}</span>
      </dd>
      <dt>Profile</dt>
      <dd>{profile ?? 'Signed out'}</dd>
      <dt>Without asking</dt>
      <dd>
        {permissions.map(({ id, words }) => (
          <p key={id}>
            <WithHandles>{words}</WithHandles>
          </p>
        ))}
        {permissions.length === 0 && 'Only searches'}
      </dd>
      <dt>Changes</dt>
      <dd>{lookOnly ? 'Refused: it is look-only' : 'Wait for your answer'}</dd>
      <dt>Cost limit</dt>
      <dd>{wordCost(costLimit)} a run</dd>
      <dt>Last run</dt>
      <dd>
        {last ? <LastResult {...last} /> : 'None yet'}
        {last?.status === 'done' && (
          <p className="task-answer">
            <WithHandles>{last.answer}</WithHandles>
          </p>
        )}
      </dd>
    </dl>
  );
}

export function TaskCard({ view }: { view: TaskView }) {
  const { name, task, dueAt, last } = view;
  const [mode, setMode] = useState<'editing' | 'deleting'>();
  const { send, error } = useFormCall();
  const editButton = useRef<HTMLButtonElement>(null);
  const isPaused = dueAt === undefined;

  const run = async () => {
    const result = await send('schedule.run', { name });
    if (result.ok) showConversation(result.value.conversation);
  };
  // Going on puts the question again, from the page as it is now.
  const answer = async ({ run = '', conversation = '' }) => {
    showConversation(conversation);
    await send('run.resume', { run });
  };
  const close = () => {
    flushSync(() => setMode(undefined));
    editButton.current?.focus();
  };

  if (mode === 'editing')
    return (
      <section className="routine-card" aria-label={name}>
        <TaskForm from={{ name }} view={view} onClose={close} />
      </section>
    );
  return (
    <section className="routine-card" aria-label={name}>
      <div className="routine-head">
        <div className="grow">
          <h2>
            {name} {isPaused && <span className="tag">Paused</span>}
          </h2>
          <p className="muted truncate">
            <WithHandles>{task}</WithHandles>
          </p>
        </div>
        {last?.status === 'parked' ? (
          <Button variant="primary" onClick={() => answer(last)}>
            Answer
          </Button>
        ) : (
          <Button disabled={isLive(last?.status)} onClick={run}>
            {last?.status === 'working' && <Spinner />} Run now
          </Button>
        )}
        <IconButton
          icon={isPaused ? Play : Pause}
          label={isPaused ? 'Resume the schedule' : 'Pause the schedule'}
          onClick={() => send('schedule.pause', { name, paused: !isPaused })}
        />
        <EditAndDelete editButton={editButton} mode={mode} setMode={setMode} />
      </div>
      {mode === 'deleting' && (
        <div className="actions">
          <p className="grow">Delete this scheduled task? Its earlier conversations stay.</p>
          <DeleteConfirmButtons onKeep={close} onDelete={() => send('schedule.delete', { name })} />
        </div>
      )}
      <ErrorText text={error} />
      <TaskFacts {...view} />
    </section>
  );
}
