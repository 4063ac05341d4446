import { Check, ChevronDown, UserRound, VenetianMask } from 'lucide-react';
import { type SubmitEvent, useState } from 'react';
import { Button, Dialog, DialogTrigger, Popover } from 'react-aria-components';
import { ErrorText } from '../parts/labels.tsx';
import { noInput, useCall } from '../parts/use-call.ts';
import { useDraft } from '../state/draft.ts';

interface ChoicesProps {
  current?: string;
  onPick(profile?: string): void;
}

function Choices({ current, onPick }: ChoicesProps) {
  const { value: names = [], error } = useCall('profiles.list', noInput);
  const create = (event: SubmitEvent<HTMLFormElement>) => {
    event.preventDefault();
    const name = String(new FormData(event.currentTarget).get('name')).trim();
    if (name) onPick(name);
  };
  return (
    <>
      <p className="hint">A named profile gives the task its sign-ins.</p>
      <div>
        {[undefined, ...names].map((name) => (
          <button
            key={name ?? ''}
            type="button"
            className="row"
            aria-pressed={name === current}
            onClick={() => onPick(name)}
          >
            {name ? <UserRound /> : <VenetianMask />}
            <span>{name ?? 'Signed out'}</span>
            {name === current && <Check />}
          </button>
        ))}
      </div>
      <ErrorText text={error} />
      <form className="inline" onSubmit={create}>
        <input name="name" className="field" aria-label="New profile" placeholder="New profile" maxLength={40} />
        <button type="submit" className="button">
          Use
        </button>
      </form>
    </>
  );
}

/** `current` names the profile that the run will use, unless that starts signed out. */
export function ProfilePicker({ current }: { current?: string }) {
  const [open, setOpen] = useState(false);
  const pick = (profile?: string) => {
    // A tab belongs to its profile, so choosing another leaves the tab behind.
    if (profile !== current) useDraft.setState({ profile, detached: true });
    setOpen(false);
  };
  return (
    <DialogTrigger isOpen={open} onOpenChange={setOpen}>
      <Button className="chip" aria-label={`Profile: ${current ?? 'Signed out'}`}>
        {current ? <UserRound /> : <VenetianMask />}
        <span>{current ?? 'Signed out'}</span>
        <ChevronDown />
      </Button>
      {/* Outside the panel, a page's native view would cover it. */}
      <Popover
        className="popover"
        placement="top start"
        boundaryElement={document.getElementById('panel') ?? undefined}
      >
        <Dialog className="stack" aria-label="Profile for this task">
          <Choices current={current} onPick={pick} />
        </Dialog>
      </Popover>
    </DialogTrigger>
  );
}
