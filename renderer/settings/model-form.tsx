import { Check } from 'lucide-react';
import type { ModelState } from '../../agent/contract/calls/settings.ts';
import { needsKey, providerAt, sameEndpoint } from '../../agent/contract/providers.ts';
import { request } from '../ipc/bridge.ts';
import { Button } from '../ui/buttons.tsx';
import { Checkbox, Form, Input, Select } from '../ui/forms.tsx';
import { ErrorText, Spinner } from '../ui/labels.tsx';
import { ProviderFields } from './provider-fields.tsx';
import { type ModelFormState, useModelForm } from './use-model-form.ts';

interface FieldsProps {
  model: ModelState;
  form: ModelFormState;
}

function describeKeyStorage({ key, hasKeyring }: ModelState): string {
  // With a key from the environment the keyring is never opened, so it is not known whether there is one.
  if (key === 'environment') return 'If this computer has no password store (keyring), Belay forgets it when you quit.';
  if (hasKeyring) return 'It is kept in this computer’s password store.';
  return 'This computer has no keyring to store passwords in, so Belay forgets the key when you quit.';
}

function KeyFields({ model, form, id }: FieldsProps & { id?: string }) {
  const { protocol, endpoint, custom, key, workspace, storePlain } = form.draft;
  if (model.keyed?.some((keyed) => sameEndpoint(keyed, endpoint)))
    return (
      <p className="hint">Belay uses the API key from your environment variables, and sends it only to {endpoint}.</p>
    );
  if (!custom && providerAt(endpoint)?.local) return <p className="hint">No key is needed at {endpoint}.</p>;
  const hasKey = form.isCurrentEndpoint && model.key !== 'none' && model.key !== 'unneeded';
  const keysUrl = providerAt(endpoint)?.keysUrl;
  const placeholder = needsKey(protocol, endpoint) ? '' : 'Only if the server needs one';
  return (
    <>
      <Input
        label="API key"
        id={id}
        type="password"
        autoComplete="off"
        placeholder={hasKey ? 'Leave empty to keep the present one' : placeholder}
        value={key}
        onChange={(key) => form.edit({ key })}
      />
      <p className="hint">
        The key goes only to {endpoint || 'this server'}. {(key || !hasKey) && describeKeyStorage(model)}
      </p>
      {keysUrl && !hasKey && (
        <button
          type="button"
          className="text-link"
          title={keysUrl}
          onClick={() => request('tabs.open', { address: keysUrl })}
        >
          Get a key at {new URL(keysUrl).host}
        </button>
      )}
      {workspace !== undefined && (
        <Input
          label="Workspace ID"
          spellCheck={false}
          placeholder="wrkspc_…"
          value={workspace}
          onChange={(workspace) => form.edit({ workspace })}
        />
      )}
      {key && model.kept && (
        <p className="hint">Belay keeps one key: this one replaces the key for {model.kept.endpoint}.</p>
      )}
      {!model.hasKeyring && (key || !hasKey) && (
        <Checkbox
          label="Save it anyway, in an unencrypted file"
          checked={storePlain}
          onChange={(storePlain) => form.edit({ storePlain })}
        />
      )}
    </>
  );
}

function ModelFields({ form: { draft, offered, busy, edit, list } }: Pick<FieldsProps, 'form'>) {
  return (
    <>
      <div className="inline">
        <Input label="Model" spellCheck={false} value={draft.name} onChange={(name) => edit({ name })} />
        <Button aria-disabled={Boolean(busy)} onClick={list}>
          {busy === 'listing' && <Spinner />} List models
        </Button>
      </div>
      {offered && (
        <Select
          aria-label="Available models"
          value={offered.includes(draft.name) ? draft.name : ''}
          onChange={(name) => edit({ name })}
        >
          <option value="" disabled>
            Choose from {offered.length === 1 ? '1 model' : `${offered.length} models`}
          </option>
          {offered.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </Select>
      )}
    </>
  );
}

/** Sets up the model, on first run and in Settings. `keyId` lets a shortcut find the key's field. */
export function ModelForm({ model, keyId }: { model: ModelState; keyId?: string }) {
  const form = useModelForm(model);
  const isTest = form.isCurrentEndpoint && model.key !== 'none' && !form.isEdited;
  return (
    <Form className="stack connection" onSubmit={form.connect}>
      <ProviderFields model={model} form={form} />
      <KeyFields model={model} form={form} id={keyId} />
      <ModelFields form={form} />
      <ErrorText text={form.error} />
      <div className="actions">
        <Button type="submit" variant={isTest ? undefined : 'primary'} aria-disabled={Boolean(form.busy)}>
          {form.busy === 'connecting' && <Spinner />} {isTest ? 'Test the connection' : 'Connect'}
        </Button>
        <p className="hstack muted" role="status">
          {form.connected && model.key !== 'none' && (
            <>
              <Check /> The model works with Belay.
            </>
          )}
        </p>
      </div>
    </Form>
  );
}
