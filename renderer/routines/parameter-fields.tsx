import { X } from 'lucide-react';
import { clip } from '../../agent/base/text.ts';
import type { RoutineParameter } from '../../agent/contract/routines.ts';
import { IconButton } from '../ui/buttons.tsx';
import { OfferChip } from '../ui/chips.tsx';
import { Input } from '../ui/forms.tsx';

interface Props {
  /** What the steps type, choose or search for. */
  texts: string[];
  parameters: RoutineParameter[];
  onChange(parameters: RoutineParameter[]): void;
}

const focusIfEmpty = (field: HTMLInputElement | null) => {
  if (field?.value === '') field.focus();
};

function ParameterRow({ parameter, onChange }: { parameter: RoutineParameter; onChange(to?: RoutineParameter): void }) {
  const { name, text, value } = parameter;
  return (
    <div className="routine-parameter">
      <Input
        label="Called"
        ref={focusIfEmpty}
        placeholder="month"
        value={name}
        onChange={(name) => onChange({ ...parameter, name })}
      />
      <Input
        label="Replaces"
        required
        value={text}
        onChange={(next) => onChange({ name, text: next, value: value === text ? next : value })}
      />
      <Input label="Usual value" value={value} onChange={(value) => onChange({ ...parameter, value })} />
      <IconButton icon={X} label={`Remove the changing text ${name}`} onClick={() => onChange()} />
    </div>
  );
}

export function ParameterFields({ texts, parameters, onChange }: Props) {
  const add = (text: string) => onChange([...parameters, { name: '', text, value: text }]);
  const offered = texts.filter((text) => text.trim() && !parameters.some((parameter) => parameter.text === text));
  return (
    <fieldset>
      <legend>Text that can change</legend>
      <p className="hint">You can give it a new value each time, such as a month or a search word.</p>
      {[...parameters.entries()].map(([place, parameter]) => (
        <ParameterRow
          key={place}
          parameter={parameter}
          onChange={(changed) => onChange(changed ? parameters.with(place, changed) : parameters.toSpliced(place, 1))}
        />
      ))}
      <div className="actions">
        {offered.map((text) => (
          <OfferChip key={text} label={`“${clip(text, 32)}”`} onClick={() => add(text)} />
        ))}
        <OfferChip label={offered.length > 0 ? 'Other text' : 'Add text'} onClick={() => add('')} />
      </div>
    </fieldset>
  );
}
