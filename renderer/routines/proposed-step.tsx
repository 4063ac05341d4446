import type { ProposalView, RoutineView } from '../../agent/contract/routines.ts';
import { useFormCall } from '../ipc/use-call.ts';
import { Button } from '../ui/buttons.tsx';
import { WithHandles } from '../ui/handles.tsx';
import { ErrorText } from '../ui/labels.tsx';

interface Props {
  view: RoutineView;
  proposal: ProposalView;
  /** It is about to leave the page, with the keyboard's focus in it. */
  onSettled(): void;
}

export function ProposedStep({ view: { name, allowed }, proposal: { id, number, before, after }, onSettled }: Props) {
  const { send, error, setError } = useFormCall();
  const accept = async () => {
    const result = await send('routine.accept', { name, id });
    if (result.ok && result.value) onSettled();
    else if (result.ok) setError('Not saved. Try again and press Allow, or first take its allowances away in Edit.');
  };
  const dismiss = async () => {
    if ((await send('routine.dismiss', { name, id })).ok) onSettled();
  };
  return (
    <section className="routine-proposal" aria-label={`Proposed step ${number} of ${name}`}>
      <h3>Step {number} no longer found its control</h3>
      <dl>
        <dt>Saved</dt>
        <dd>
          <WithHandles>{before}</WithHandles>
        </dd>
        <dt>Proposed</dt>
        <dd>
          <WithHandles>{after}</WithHandles>
        </dd>
      </dl>
      <p className="hint">
        The agent chose this one for one run, and a page can mislead it.
        {allowed.length > 0 && ' Saving it asks again about what the routine may do without asking.'}
      </p>
      <ErrorText text={error} />
      <div className="actions">
        <Button onClick={accept}>Save the new step</Button>
        <Button onClick={dismiss}>Keep the old one</Button>
      </div>
    </section>
  );
}
