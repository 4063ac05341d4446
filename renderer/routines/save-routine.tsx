import { Check, Repeat } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { RoutineView } from '../../agent/contract/routines.ts';
import { commandOf } from '../../agent/contract/slash.ts';
import { call } from '../ipc/bridge.ts';
import { useFormCall } from '../ipc/use-call.ts';
import { openSheet } from '../state/tabs.ts';
import { Button } from '../ui/buttons.tsx';
import { ErrorText } from '../ui/labels.tsx';
import { RoutineForm } from './routine-form.tsx';

interface Props {
  run: string;
  /** Called in place of the form, for a run that only read pages. */
  onNothingToRepeat?(): void;
  /** Further buttons for the same row. */
  children?: ReactNode;
}

export function SaveRoutine({ run, onNothingToRepeat, children }: Props) {
  const { send, error } = useFormCall();
  const [draft, setDraft] = useState<RoutineView>();
  // Set once the form has closed, with the routine’s name if it was saved.
  const [closed, setClosed] = useState<{ saved?: string }>();
  const saved = closed?.saved;
  const restoreFocus = (button: HTMLButtonElement | null) => {
    if (document.activeElement === document.body) button?.focus();
  };
  const open = async () => {
    const result = await send('routine.draft', { run });
    if (result.ok && result.value) setDraft(result.value);
    else if (result.ok) onNothingToRepeat?.();
  };
  const close = (saved?: string) => {
    setDraft(undefined);
    setClosed({ saved });
  };
  if (draft)
    return (
      <div className="routine-card">
        <RoutineForm view={draft} save={(changes) => call('routine.save', { run, ...changes })} onClose={close} />
      </div>
    );
  return (
    <div className="stack">
      <div className="actions">
        {saved && (
          <p className="hstack muted" role="status">
            <Check /> Saved as /{commandOf(saved)}
          </p>
        )}
        <Button ref={closed && restoreFocus} onClick={saved ? () => openSheet('routines') : open}>
          <Repeat /> {saved ? 'Show routines' : 'Save as routine'}
        </Button>
        {children}
      </div>
      <ErrorText text={error} />
    </div>
  );
}
