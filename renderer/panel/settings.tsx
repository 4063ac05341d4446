import { type SubmitEvent, useState } from 'react';
import type { ModelState } from '../../agent/contract/ipc.ts';
import type { Permission } from '../../agent/contract/messages.ts';
import { ErrorText } from '../parts/labels.tsx';
import { noInput, useCall } from '../parts/use-call.ts';
import { call, request } from '../state/bridge.ts';
import { setModel, useModel } from '../state/model.ts';
import { KeyForm } from './key-form.tsx';

const keyPlaces: Record<ModelState['key'], string> = {
  none: 'Not set',
  environment: 'From the environment',
  keyring: 'Protected by the system’s keyring',
  memory: 'In memory, until you quit',
  plain: 'On disk, unprotected',
};

const grants: Record<Permission['kind'], string> = {
  open: 'Tasks may open this site',
  write: 'Routine changes need no question',
};

function ModelSettings({ model }: { model: ModelState }) {
  const [id, setId] = useState(model.model);
  const [error, setError] = useState<string>();
  const choose = async (event: SubmitEvent) => {
    event.preventDefault();
    const result = await call('model.choose', { model: id });
    setError(result.ok ? undefined : result.error);
    if (result.ok) setModel(result.value);
  };
  return (
    <>
      <form className="inline" onSubmit={choose}>
        <label className="labelled grow">
          Model id
          <input className="field" spellCheck={false} value={id} onChange={(event) => setId(event.target.value)} />
        </label>
        <button type="submit" className="button" disabled={['', model.model].includes(id.trim())}>
          Save
        </button>
      </form>
      <ErrorText text={error} />
      <dl className="facts">
        <dt>Endpoint</dt>
        <dd>{model.endpoint}</dd>
        <dt>Key</dt>
        <dd>{keyPlaces[model.key]}</dd>
      </dl>
      {model.key !== 'environment' && (
        <div className="actions">
          <button type="button" className="button" onClick={() => request('model.forget', {}).then(setModel)}>
            Forget the key
          </button>
        </div>
      )}
    </>
  );
}

function Permissions() {
  const { value: permissions, error, refresh } = useCall('permissions.list', noInput);
  if (!permissions) return <ErrorText text={error} />;
  if (permissions.length === 0) return <p className="muted">None. What you choose to always allow is listed here.</p>;
  return (
    <ul className="stack" aria-label="Standing permissions">
      {permissions.map(({ kind, target }) => (
        <li key={`${kind} ${target}`} className="permission">
          <div className="grow">
            {target}
            <p className="hint">{grants[kind]}</p>
          </div>
          <button
            type="button"
            className="button"
            aria-label={`Revoke for ${target}: ${grants[kind]}`}
            onClick={() => request('permissions.revoke', { kind, target }).then(refresh)}
          >
            Revoke
          </button>
        </li>
      ))}
    </ul>
  );
}

export function Settings() {
  const { model } = useModel();
  return (
    <div className="sheet">
      <section className="stack">
        <h3 className="caption">Model</h3>
        {model && (model.key === 'none' ? <KeyForm model={model} /> : <ModelSettings model={model} />)}
      </section>
      <section className="stack">
        <h3 className="caption">Standing permissions</h3>
        <Permissions />
      </section>
    </div>
  );
}
