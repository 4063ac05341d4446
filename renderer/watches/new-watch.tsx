import { useState } from 'react';
import type { Schedule } from '../../agent/contract/routines.ts';
import { usualSchedule, WatchName } from '../../agent/contract/watches.ts';
import { useFormCall } from '../ipc/use-call.ts';
import { ScheduleFields } from '../routines/schedule-fields.tsx';
import { useProfiles } from '../state/profiles.ts';
import type { WatchDraft } from '../state/watches.ts';
import { Button, SubmitButton } from '../ui/buttons.tsx';
import { Form, Input, Select, selectOnMount } from '../ui/forms.tsx';
import { ErrorText } from '../ui/labels.tsx';

/** As much of a title, or else of the host, as a name may hold. */
const suggestName = ({ name, url = '' }: WatchDraft): string =>
  ((name ?? URL.parse(url)?.hostname)?.match(/[\p{L}\d][\p{L}\p{M}\d_.-]*/gu) ?? []).join(' ').slice(0, 60).trim();

export function NewWatch({ draft, onClose }: { draft: WatchDraft; onClose(): void }) {
  const { profiles } = useProfiles();
  const [schedule, setSchedule] = useState<Schedule | undefined>(usualSchedule);
  const { send, error, setError } = useFormCall();
  const add = async (data: FormData) => {
    const [name = '', url = '', profile, task] = ['name', 'url', 'profile', 'task'].map((key) => String(data.get(key)));
    const { error } = WatchName.safeParse(name);
    if (error) return setError(`${error.issues[0]?.message} for the name.`);
    if ((await send('watch.add', { name, url, profile: profile || undefined, task, schedule })).ok) onClose();
  };
  return (
    <section
      className="routine-card"
      role="dialog"
      aria-label="New watch"
      onKeyDown={({ key }) => key === 'Escape' && onClose()}
    >
      <Form className="routine-form" onSubmit={add}>
        <h2>New watch</h2>
        <Input ref={selectOnMount} label="Name" name="name" required maxLength={60} defaultValue={suggestName(draft)} />
        <Input label="Page" name="url" required defaultValue={draft.url} placeholder="example.com/page" />
        <Select
          label="Sign-ins"
          name="profile"
          defaultValue={draft.profile?.kind === 'named' ? draft.profile.name : ''}
          options={[['', 'Signed out'], ...profiles.map(({ ref }): [string, string] => [ref.name, ref.name])]}
        />
        <Input
          label="When it changes, ask the model (optional)"
          name="task"
          defaultValue={draft.task}
          placeholder="Is the price under $50 now?"
        />
        <ScheduleFields schedule={schedule} onChange={setSchedule} />
        <ErrorText text={error} />
        <div className="actions">
          <SubmitButton>Start watching</SubmitButton>
          <Button onClick={onClose}>Cancel</Button>
          <p className="hint">A watch only looks. It can change nothing.</p>
        </div>
      </Form>
    </section>
  );
}
