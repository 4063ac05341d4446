import { useState } from 'react';
import type { CallResult } from '../../agent/contract/ipc.ts';
import {
  allowances,
  type RoutineChanges,
  RoutineOptions,
  type RoutineView,
  type StepEdit,
} from '../../agent/contract/routines.ts';
import { Button, SubmitButton } from '../ui/buttons.tsx';
import { Checkbox } from '../ui/forms.tsx';
import { ErrorText } from '../ui/labels.tsx';
import { NamedForm } from './named-form.tsx';
import { ParameterFields } from './parameter-fields.tsx';
import { ScheduleFields } from './schedule-fields.tsx';
import { StepFields } from './step-fields.tsx';

interface FormProps {
  view: RoutineView;
  save(changes: RoutineChanges): Promise<CallResult<'routine.save'>>;
  /** With the routine's name, if it was saved. */
  onClose(saved?: string): void;
}

export function RoutineForm({ view: latest, save, onClose }: FormProps) {
  // The edits are for the steps that the form opened with, whatever is saved meanwhile.
  const [view] = useState(latest);
  const [edits, setEdits] = useState<StepEdit[]>(view.steps.map((_, index) => ({ from: index + 1 })));
  const [choices, setChoices] = useState<RoutineOptions>(view);
  const [{ error, saving }, setState] = useState<{ error?: string; saving?: boolean }>({});
  const change = (part: Partial<RoutineOptions>) => setChoices({ ...choices, ...part });
  const { allowed } = choices;
  const texts = edits.flatMap(({ from, value }) => {
    const field = view.steps[from - 1]?.field;
    return field?.kind === 'text' ? (value ?? field.value) : [];
  });
  const setAllowed = (changed: string, on: boolean) =>
    change({ allowed: allowances.filter((one) => (one === changed ? on : allowed.includes(one))) });

  const submit = async () => {
    if (saving) return;
    const parsed = RoutineOptions.safeParse(choices);
    if (!parsed.success) return setState({ error: `${parsed.error.issues[0]?.message}.` });
    setState({ saving: true });
    const result = await save({
      choices: parsed.data,
      steps: { version: view.version, edits: edits.map((edit, index) => ({ ...edit, shownAs: index + 1 })) },
    });
    if (result.ok && result.value) return onClose(parsed.data.name);
    setState({
      error: result.ok
        ? 'Not saved. Save again and press Allow, or untick what it may do without asking.'
        : result.error,
    });
  };

  return (
    <NamedForm
      label="Routine"
      name={choices.name}
      exampleName="Newest invoice"
      onRename={(name) => change({ name })}
      onSubmit={submit}
      onClose={() => onClose()}
    >
      {view.leftOut && <p className="muted">Only the last turn of this conversation is here. {view.leftOut}</p>}
      <StepFields
        view={view}
        edits={edits}
        rows={choices.rows}
        onEdits={setEdits}
        onRows={(rows) => change({ rows })}
      />
      <ParameterFields
        texts={[...new Set(texts)]}
        parameters={choices.parameters}
        onChange={(parameters) => change({ parameters })}
      />
      <fieldset>
        <legend>Without asking, it may</legend>
        {allowances.map((allowance) => (
          <Checkbox
            key={allowance}
            label={view.terms[allowance]}
            checked={allowed.includes(allowance)}
            onChange={(on) => setAllowed(allowance, on)}
          />
        ))}
        <p className="hint">
          Paying, sending and deleting always ask. If you change a step, Belay asks about these again.
        </p>
      </fieldset>
      <ScheduleFields schedule={choices.schedule} onChange={(schedule) => change({ schedule })} />
      <ErrorText text={error} />
      <div className="actions">
        <SubmitButton aria-disabled={saving}>{saving ? 'Saving…' : 'Save routine'}</SubmitButton>
        <Button onClick={() => onClose()}>Cancel</Button>
      </div>
    </NamedForm>
  );
}
