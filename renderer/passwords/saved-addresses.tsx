import { Pencil, Trash2, X } from 'lucide-react';
import { useRef, useState } from 'react';
import { plain } from '../../agent/base/text.ts';
import { detailLabels, detailNames } from '../../agent/contract/details.ts';
import { addressLine, type SavedAddress } from '../../agent/contract/postal-addresses.ts';
import { request } from '../ipc/bridge.ts';
import { useCall, useFormCall } from '../ipc/use-call.ts';
import { Button, IconButton, SaveOrCancel } from '../ui/buttons.tsx';
import { Form, focusOnMount, Input } from '../ui/forms.tsx';
import { ErrorText } from '../ui/labels.tsx';

const blank = { name: '', email: '', phone: '', street: '', postcode: '', town: '', country: '' };

function AddressForm({ saved, onDone }: { saved?: SavedAddress; onDone(): void }) {
  const [typed, setTyped] = useState(saved ?? blank);
  const { send, error } = useFormCall();
  return (
    <Form
      aria-label={saved ? 'Edit an address' : 'Add an address'}
      onSubmit={async () => (await send('addresses.put', typed)).ok && onDone()}
      onKeyDown={({ key }) => key === 'Escape' && onDone()}
    >
      {detailNames.map((part) => (
        <Input
          key={part}
          ref={part === 'name' ? focusOnMount : undefined}
          label={detailLabels[part]}
          maxLength={200}
          value={typed[part]}
          onChange={(value) => setTyped({ ...typed, [part]: value })}
        />
      ))}
      <ErrorText text={error} />
      <SaveOrCancel onCancel={onDone} />
    </Form>
  );
}

/** `onLeft`: the control that had the keyboard has gone. */
function AddressRow({ address, onLeft }: { address: SavedAddress; onLeft(): void }) {
  const [mode, setMode] = useState<'editing' | 'confirming'>();
  const { id, country, email, phone } = address;
  const [line, isConfirming] = [plain(addressLine(address)), mode === 'confirming'];
  const stopEditing = () => {
    setMode(undefined);
    onLeft();
  };
  if (mode === 'editing')
    return (
      <li>
        <AddressForm saved={address} onDone={stopEditing} />
      </li>
    );
  return (
    <li className="hstack login-row">
      <div className="grow">
        {line}
        <p className="hint">{plain([country, email, phone].filter(Boolean).join(', '))}</p>
      </div>
      {isConfirming ? (
        <Button variant="danger" onClick={() => request('addresses.delete', { id }).then(onLeft)}>
          Delete for good
        </Button>
      ) : (
        <IconButton icon={Pencil} label={`Edit ${line}`} onClick={() => setMode('editing')} />
      )}
      <IconButton
        icon={isConfirming ? X : Trash2}
        label={`${isConfirming ? 'Keep' : 'Delete'} ${line}`}
        onClick={() => setMode(isConfirming ? undefined : 'confirming')}
      />
    </li>
  );
}

export function SavedAddresses() {
  const add = useRef<HTMLButtonElement>(null);
  const [isAdding, setAdding] = useState(false);
  const [outcome, setOutcome] = useState('');
  const { send, error: exportError } = useFormCall();
  const { value: addresses = [], error } = useCall(
    'addresses.list',
    {},
    { refreshOn: ({ type }) => type === 'passwords' },
  );
  const focusAdd = () => add.current?.focus({ preventScroll: true });
  const stopAdding = () => {
    setAdding(false);
    focusAdd();
  };
  const exportAll = async () => {
    const result = await send('addresses.export', {});
    setOutcome(result.ok ? result.value : '');
  };
  return (
    <>
      <div className="actions">
        <Button ref={add} onClick={() => setAdding(true)}>
          Add an address
        </Button>
        <Button disabled={addresses.length === 0} onClick={exportAll}>
          Export addresses…
        </Button>
      </div>
      {outcome && <p role="status">{outcome}</p>}
      <ErrorText text={error ?? exportError} />
      {isAdding && <AddressForm onDone={stopAdding} />}
      {addresses.length > 0 && (
        <ul className="login-list">
          {addresses.map((address) => (
            <AddressRow key={address.id} address={address} onLeft={focusAdd} />
          ))}
        </ul>
      )}
    </>
  );
}
