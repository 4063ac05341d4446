import { Play } from 'lucide-react';
import { useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { isLive } from '../../agent/contract/events.ts';
import type { RoutineView } from '../../agent/contract/routines.ts';
import { commandOf } from '../../agent/contract/slash.ts';
import { call } from '../ipc/bridge.ts';
import { useFormCall } from '../ipc/use-call.ts';
import { showConversation } from '../state/chat.ts';
import { DeleteConfirmButtons, EditAndDelete, SubmitButton } from '../ui/buttons.tsx';
import { Form, Input } from '../ui/forms.tsx';
import { WithHandles } from '../ui/handles.tsx';
import { ErrorText, Spinner } from '../ui/labels.tsx';
import { ProposedStep } from './proposed-step.tsx';
import { RoutineFacts } from './routine-facts.tsx';
import { RoutineForm } from './routine-form.tsx';

export function RoutineCard({ view }: { view: RoutineView }) {
  const { name, task, steps, parameters, last } = view;
  const [mode, setMode] = useState<'editing' | 'deleting'>();
  const { send, error } = useFormCall();
  const editButton = useRef<HTMLButtonElement>(null);

  const run = async (data: FormData) => {
    const values = [...data].map(([name, value]) => ({ name, value: String(value) }));
    const result = await send('routine.run', { name, values });
    if (result.ok) showConversation(result.value.conversation);
  };
  const close = () => {
    flushSync(() => setMode(undefined));
    editButton.current?.focus();
  };

  if (mode === 'editing')
    return (
      <section className="routine-card" aria-label={name}>
        <RoutineForm view={view} save={(changes) => call('routine.edit', { name, ...changes })} onClose={close} />
      </section>
    );
  return (
    <section className="routine-card" aria-label={name}>
      <Form className="routine-form" onSubmit={run}>
        <div className="routine-head">
          <div className="grow">
            <h2>
              {name} <span className="tag">/{commandOf(name)}</span>
            </h2>
            <p className="muted truncate">
              <WithHandles>{task}</WithHandles>
            </p>
          </div>
          <SubmitButton disabled={isLive(last?.status)}>
            {last?.status === 'working' ? <Spinner /> : <Play />} Run
          </SubmitButton>
          <EditAndDelete editButton={editButton} mode={mode} setMode={setMode} />
        </div>
        {mode === 'deleting' && (
          <div className="actions">
            <p className="grow">Delete this routine and its schedule? This cannot be undone.</p>
            <DeleteConfirmButtons onKeep={close} onDelete={() => send('routine.delete', { name })} />
          </div>
        )}
        <ErrorText text={error} />
        <ol className="routine-steps">
          {[...steps.entries()].map(([place, { words }]) => (
            <li key={place}>
              <WithHandles>{words}</WithHandles>
            </li>
          ))}
        </ol>
        <div className="actions">
          {parameters.map(({ name, value }) => (
            <Input key={`${name} ${value}`} label={name} name={name} defaultValue={value} />
          ))}
        </div>
      </Form>
      {view.proposals.map((proposal) => (
        <ProposedStep key={proposal.id} view={view} proposal={proposal} onSettled={close} />
      ))}
      <RoutineFacts {...view} />
    </section>
  );
}
