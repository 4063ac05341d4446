import { X } from 'lucide-react';
import { useRef, useState } from 'react';
import { shortOrigin } from '../../agent/contract/passwords.ts';
import { request } from '../ipc/bridge.ts';
import { useCall, useFormCall } from '../ipc/use-call.ts';
import { Button, IconButton } from '../ui/buttons.tsx';
import { Input } from '../ui/forms.tsx';
import { ErrorText } from '../ui/labels.tsx';
import { Group } from '../ui/sheet.tsx';
import { LoginForm } from './login-form.tsx';
import { LoginRow } from './login-row.tsx';

const pageSize = 50;

function Files({ profile, isEmpty }: { profile: string; isEmpty: boolean }) {
  const { send, error } = useFormCall();
  const [outcome, setOutcome] = useState('');
  const run = (name: `passwords.${'import' | 'export' | 'deleteAll'}`) => async () => {
    setOutcome(name === 'passwords.import' ? 'Importing…' : '');
    const result = await send(name, { profile });
    setOutcome(result.ok ? result.value : '');
  };
  return (
    <Group
      title="Import and export"
      hint="Belay reads the CSV file that Chrome, Edge, Brave, Firefox, Bitwarden or 1Password exports, and writes Chrome's."
    >
      <div className="actions">
        <Button onClick={run('passwords.import')}>Import passwords…</Button>
        <Button disabled={isEmpty} onClick={run('passwords.export')}>
          Export passwords…
        </Button>
        <Button variant="danger" disabled={isEmpty} onClick={run('passwords.deleteAll')}>
          Delete all…
        </Button>
      </div>
      {outcome && <p role="status">{outcome}</p>}
      <ErrorText text={error} />
    </Group>
  );
}

/** One profile's passwords. */
export function SavedPasswords({ profile }: { profile: string }) {
  const search = useRef<HTMLInputElement>(null);
  const [query, setQuery] = useState('');
  const [limit, setLimit] = useState(pageSize);
  const [isAdding, setAdding] = useState(false);
  const { value, error } = useCall(
    'passwords.list',
    { profile, query, limit },
    { refreshOn: ({ type }) => type === 'passwords' },
  );
  const { logins = [], matching = 0, total, neverSaved = [] } = value ?? {};
  const focusSearch = () => search.current?.focus({ preventScroll: true });
  const stopAdding = () => {
    setAdding(false);
    focusSearch();
  };
  return (
    <>
      <Files profile={profile} isEmpty={!total} />
      <Group
        title="Saved passwords"
        hint="Belay fills one only when you click, and only on its own site. The agent cannot use them, and the model never sees them."
      >
        <div className="hstack">
          <Input
            ref={search}
            type="search"
            className="field grow"
            aria-label="Search passwords"
            placeholder="Search passwords"
            maxLength={1000}
            onChange={setQuery}
          />
          <Button onClick={() => setAdding(true)}>Add</Button>
        </div>
        {isAdding && <LoginForm profile={profile} onDone={stopAdding} />}
        <ErrorText text={error} />
        {total === 0 && <p className="muted">None yet. Belay offers to save a password when you sign in.</p>}
        {!!total && matching === 0 && <p className="muted">No site or user name matches.</p>}
        {matching > 0 && (
          <ul className="login-list">
            {logins.map((login) => (
              <LoginRow key={login.id} profile={profile} login={login} onLeft={focusSearch} />
            ))}
          </ul>
        )}
        {matching > logins.length && (
          <Button onClick={() => setLimit(limit * 2)}>
            Show more ({logins.length} of {matching.toLocaleString('en')})
          </Button>
        )}
      </Group>
      {neverSaved.length > 0 && (
        <Group title="Never saved">
          {neverSaved.map((origin) => (
            <div key={origin} className="hstack login-row">
              <span className="grow">{shortOrigin(origin)}</span>
              <IconButton
                icon={X}
                label={`Offer to save on ${shortOrigin(origin)} again`}
                onClick={() => request('passwords.offerAgain', { profile, origin }).then(focusSearch)}
              />
            </div>
          ))}
        </Group>
      )}
    </>
  );
}
