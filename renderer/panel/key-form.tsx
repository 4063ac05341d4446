import { type SubmitEvent, useState } from 'react';
import type { ModelState } from '../../agent/contract/ipc.ts';
import { ErrorText, Spinner } from '../parts/labels.tsx';
import { call } from '../state/bridge.ts';
import { setModel } from '../state/model.ts';

export function KeyForm({ model }: { model: ModelState }) {
  const [testing, setTesting] = useState(false);
  const [error, setError] = useState<string>();

  const connect = async (event: SubmitEvent<HTMLFormElement>) => {
    event.preventDefault();
    if (testing) return;
    const form = new FormData(event.currentTarget);
    const text = (name: string) => String(form.get(name)).trim();
    if (!text('key')) return setError('Paste your API key first.');
    setError(undefined);
    setTesting(true);
    const result = await call('model.connect', {
      key: text('key'),
      model: text('model') || model.model,
      storePlain: form.has('storePlain'),
    });
    setTesting(false);
    if (result.ok) setModel(result.value);
    else setError(result.error);
  };

  return (
    <form className="stack" onSubmit={connect}>
      <label className="labelled">
        API key
        <input id="api-key" name="key" type="password" className="field" autoComplete="off" placeholder="sk-ant-…" />
      </label>
      <label className="labelled">
        Model
        <input name="model" className="field" spellCheck={false} defaultValue={model.model} />
      </label>
      <p className="hint">
        The key goes only to {model.endpoint}.{' '}
        {model.hasKeyring
          ? 'Your system’s keyring protects it.'
          : 'This computer has no keyring, so Belay keeps it in memory until you quit.'}
      </p>
      {!model.hasKeyring && (
        <label className="check">
          <input name="storePlain" type="checkbox" /> Save it on disk anyway, unprotected
        </label>
      )}
      <ErrorText text={error} />
      <button type="submit" className="button primary" aria-disabled={testing}>
        {testing && <Spinner />} Connect
      </button>
    </form>
  );
}
