import { ArrowDown, ArrowUp, Undo2, X } from 'lucide-react';
import { useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import type { RoutineOptions, RoutineView, RowChoice, StepEdit } from '../../agent/contract/routines.ts';
import { Button, IconButton } from '../ui/buttons.tsx';
import { Input, Select } from '../ui/forms.tsx';

type RowChoices = RoutineOptions['rows'];

interface StepProps {
  step: RoutineView['steps'][number];
  number: number;
  value: string | undefined;
  row: RowChoice | undefined;
  onValue(value: string): void;
  onRow(choice: string): void;
}

function StepInputs({ step, number, value = step.field?.value, row, onValue, onRow }: StepProps) {
  const label = `${step.field?.kind === 'address' ? 'Address' : 'Text'} of step ${number}`;
  return (
    <>
      {step.field?.value.includes('\n') ? (
        <textarea className="field" aria-label={label} value={value} onChange={({ target }) => onValue(target.value)} />
      ) : (
        step.field && <Input aria-label={label} value={value} onChange={onValue} />
      )}
      {step.row && (
        <Select aria-label={`Row of step ${number}`} value={row ?? ''} onChange={onRow}>
          <option value="">Always this row</option>
          {(step.dated || row === 'newest') && <option value="newest">The newest row, by its date</option>}
          <option value="first">The first row</option>
        </Select>
      )}
    </>
  );
}

interface Props {
  view: RoutineView;
  edits: StepEdit[];
  /** By the numbers that the steps have in `view`. */
  rows: RowChoices;
  onEdits(edits: StepEdit[]): void;
  onRows(rows: RowChoices): void;
}

export function StepFields({ view, edits, rows, onEdits, onRows }: Props) {
  const [removed, setRemoved] = useState<{ edit: StepEdit; index: number }[]>([]);
  const [status, setStatus] = useState('');
  const list = useRef<HTMLOListElement>(null);
  const update = (next: StepEdit[], said: string, focusAt?: number) => {
    flushSync(() => onEdits(next));
    setStatus(said);
    if (focusAt !== undefined) list.current?.children[focusAt]?.querySelector<HTMLElement>('[data-remove]')?.focus();
  };
  const move = (edit: StepEdit, index: number, to: number) => {
    if (edits[to]) update(edits.toSpliced(index, 1).toSpliced(to, 0, edit), `Step ${index + 1} is now step ${to + 1}.`);
  };
  const remove = (edit: StepEdit, index: number) => {
    if (edits.length === 1) return setStatus('A routine needs at least one step.');
    setRemoved([...removed, { edit, index }]);
    update(edits.toSpliced(index, 1), `Removed step ${index + 1}.`, Math.min(index, edits.length - 2));
  };
  const putBack = ({ edit, index }: (typeof removed)[number]) => {
    setRemoved(removed.slice(0, -1));
    update(edits.toSpliced(index, 0, edit), `Step ${index + 1} is back.`, index);
  };
  const chooseRow = (from: number, choice: string) => {
    const { [from]: _, ...others } = rows;
    onRows(choice ? { ...others, [from]: choice as RowChoice } : others);
  };
  const lastRemoved = removed.at(-1);

  return (
    <fieldset>
      <legend>Steps</legend>
      <ol className="routine-steps" ref={list}>
        {edits.map((edit, index) => {
          const [step, number] = [view.steps[edit.from - 1], index + 1];
          if (!step) return null;
          return (
            <li key={edit.from}>
              <div className="routine-step">
                <p className="grow">{rows[edit.from] ? step.bare : step.inRow}</p>
                <IconButton
                  icon={ArrowUp}
                  label={`Move step ${number} up`}
                  aria-disabled={index === 0}
                  onClick={() => move(edit, index, index - 1)}
                />
                <IconButton
                  icon={ArrowDown}
                  label={`Move step ${number} down`}
                  aria-disabled={number === edits.length}
                  onClick={() => move(edit, index, index + 1)}
                />
                <IconButton icon={X} label={`Remove step ${number}`} data-remove onClick={() => remove(edit, index)} />
              </div>
              <StepInputs
                step={step}
                number={number}
                value={edit.value}
                row={rows[edit.from]}
                onValue={(value) => onEdits(edits.with(index, { ...edit, value }))}
                onRow={(choice) => chooseRow(edit.from, choice)}
              />
            </li>
          );
        })}
      </ol>
      <div className="actions">
        <p className="hint grow" aria-live="polite">
          {status}
        </p>
        {lastRemoved && (
          <Button onClick={() => putBack(lastRemoved)}>
            <Undo2 /> Put the step back
          </Button>
        )}
      </div>
    </fieldset>
  );
}
