import { useState } from 'react';
import type { TaskSource } from '../../agent/contract/calls/schedules.ts';
import { TaskOptions, type TaskView, TaskWords } from '../../agent/contract/schedules.ts';
import { call } from '../ipc/bridge.ts';
import { useCall } from '../ipc/use-call.ts';
import { NamedForm } from '../routines/named-form.tsx';
import { ScheduleFields } from '../routines/schedule-fields.tsx';
import { Button, SubmitButton } from '../ui/buttons.tsx';
import { Checkbox, Input, Labelled } from '../ui/forms.tsx';
import { WithHandles } from '../ui/handles.tsx';
import { ErrorText } from '../ui/labels.tsx';

interface ScopeProps {
  view: TaskView;
  dropped: string[];
  onChange(dropped: string[]): void;
}

function ScopeFields({ view: { permissions, url, profile, hadAttachments }, dropped, onChange }: ScopeProps) {
  return (
    <fieldset>
      <legend>Without asking, it may</legend>
      {permissions.map(({ id, words }) => (
        <Checkbox
          key={id}
          label={
            <span>
              <WithHandles>{words}</WithHandles>
            </span>
          }
          checked={!dropped.includes(id)}
          onChange={(on) => onChange(on ? dropped.filter((other) => other !== id) : [...dropped, id])}
        />
      ))}
      {permissions.length === 0 && <p>Only search. Name a site in the task to let it go there.</p>}
      <p className="hint">
        It starts {url && <WithHandles>{`on ${url}, `}</WithHandles>}
        {profile ? `in the profile ${profile}` : 'signed out'}. What you always allow in Settings holds too.
        {hadAttachments && ' The tabs, files or selection that you attached do not come along.'}
      </p>
    </fieldset>
  );
}

interface FormProps {
  from: TaskSource;
  view: TaskView;
  /** With the task's name, if it was saved. */
  onClose(saved?: string): void;
}

export function TaskForm({ from, view, onClose }: FormProps) {
  const [choices, setChoices] = useState<TaskOptions>({ ...view, dropped: [] });
  const [{ error, saving }, setState] = useState<{ error?: string; saving?: boolean }>({});
  const change = (part: Partial<TaskOptions>) => setChoices({ ...choices, ...part });
  // The scope follows the words, as a message's chips do.
  const draft = useCall('schedule.draft', { from, task: TaskWords.safeParse(choices.task).data }, { debounceMs: 100 });

  const submit = async (data: FormData) => {
    if (saving) return;
    const parsed = TaskOptions.safeParse({ ...choices, costLimit: Number(data.get('costLimit')) });
    if (!parsed.success) return setState({ error: `${parsed.error.issues[0]?.message}.` });
    setState({ saving: true });
    const result = await call('schedule.save', { from, choices: parsed.data });
    if (result.ok && result.value) return onClose(parsed.data.name);
    setState({
      error: result.ok ? 'Not saved. Save again and press Allow, or untick what it may not do.' : result.error,
    });
  };

  return (
    <NamedForm
      label="Scheduled task"
      name={choices.name}
      exampleName="Morning mail"
      onRename={(name) => change({ name })}
      onSubmit={submit}
      onClose={() => onClose()}
    >
      <Labelled label="Task">
        <textarea
          className="field task-words"
          value={choices.task}
          onChange={({ target }) => change({ task: target.value })}
        />
      </Labelled>
      <ScheduleFields required schedule={choices.schedule} onChange={(schedule) => schedule && change({ schedule })} />
      <ScopeFields view={draft.value ?? view} dropped={choices.dropped} onChange={(dropped) => change({ dropped })} />
      <fieldset>
        <legend>Changes</legend>
        <Checkbox label="Look only" checked={choices.lookOnly} onChange={(lookOnly) => change({ lookOnly })} />
        <p className="hint">
          {choices.lookOnly
            ? 'Every change is refused, and you are not asked.'
            : 'Before it sends, pays or changes anything, it stops and leaves you a question.'}
        </p>
      </fieldset>
      <Input
        label="Cost limit for each run, in US dollars"
        className="field task-cost"
        name="costLimit"
        type="number"
        step="any"
        defaultValue={view.costLimit}
      />
      <ErrorText text={error} />
      <div className="actions">
        <SubmitButton aria-disabled={saving}>{saving ? 'Saving…' : 'Save schedule'}</SubmitButton>
        <Button onClick={() => onClose()}>Cancel</Button>
      </div>
    </NamedForm>
  );
}
