import { newEndpoint } from '../../agent/config/confirmations.ts';
import { userSettings } from '../../agent/config/user-settings.ts';
import type { ModelTarget } from '../../agent/contract/calls/settings.ts';
import { needsKey, openaiPrefix, protocolOf, providerAt, sameEndpoint } from '../../agent/contract/providers.ts';
import { variables } from '../../agent/contract/variables.ts';
import { modelAt, noKey, providerOf } from '../../agent/model/choose.ts';
import type { ModelConnection } from '../../agent/model/connection.ts';
import { ModelError } from '../../agent/model/errors.ts';
import { listModels } from '../../agent/model/list.ts';
import { toolsFor } from '../../agent/opt-ins/modules.ts';
import { checkModel } from '../../agent/run/model-check.ts';
import type { Store } from '../../agent/store/store.ts';
import type { Models } from '../agent/models.ts';
import { confirmChange } from './confirm.ts';

/** Changes the model. Nothing is sent to another endpoint, not even a test, before the person has confirmed it. */
export function createModelSetup(
  models: Models,
  { database, settings, preferences }: Pick<Store, 'database' | 'settings' | 'preferences'>,
) {
  /** An endpoint that is confirmed but not yet in use, so that listing its models and correcting a key ask only once. */
  let confirmed: string | undefined;

  async function list(typed: ModelTarget): Promise<string[]> {
    const connection = connectionFrom(typed);
    await confirmEndpoint(connection.endpoint);
    return listModels(connection).catch(withAdvice(connection));
  }

  /** Keeps the endpoint, the key and the model only once a test has shown that a task will run. */
  async function connect(typed: ModelTarget & { storePlain: boolean }): Promise<void> {
    const connection = connectionFrom(typed);
    const { key, endpoint, workspace, id } = connection;
    if (id === openaiPrefix) throw new Error('Name a model first.');
    await confirmEndpoint(endpoint);
    await checkModel(modelAt(connection), toolsFor(models.config.capabilities)).catch(withAdvice(connection));
    const { keys } = models;
    const kept = typed.key.trim() ? undefined : keys.get(endpoint);
    if (typed.key.trim()) keys.keep(key, endpoint, { storePlain: typed.storePlain, workspace });
    else if (kept?.key === key && kept.workspace !== workspace)
      keys.keep(key, endpoint, { storePlain: kept.place === 'plain', workspace });
    save(id, endpoint);
  }

  function connectionFrom(typed: ModelTarget): ModelConnection {
    const id = typed.model.trim() || models.id;
    const protocol = protocolOf(id);
    const present = providerOf(id, models.config).endpoint;
    const isSame = typed.endpoint === undefined || sameEndpoint(typed.endpoint, present);
    const endpoint = isSame ? present : endpointFrom(typed.endpoint);
    if (!isSame && models.environment.given.includes(protocol))
      throw new Error(`${variables[protocol]} decides the endpoint. Change it there, and start Belay again.`);
    const known = models.keyFor(protocol, endpoint);
    const key = typed.key.trim() || known?.key;
    if (!key && needsKey(protocol, endpoint)) throw new Error('Enter an API key first.');
    const workspace = (typed.workspace ?? known?.workspace) || undefined;
    return { key: key ?? noKey, endpoint, workspace, id, api: models.config.openaiApi };
  }

  async function confirmEndpoint(endpoint: string): Promise<void> {
    if (endpoint === confirmed || endpoint === providerOf(models.id, models.config).endpoint) return;
    if (!(await confirmChange(newEndpoint(endpoint)))) throw new Error('Nothing was changed, and nothing was sent.');
    confirmed = endpoint;
  }

  function save(id: string, endpoint: string): void {
    const protocol = protocolOf(id);
    database.transaction(() => {
      const choices = settings.read(userSettings);
      if (!models.environment.given.includes(protocol))
        settings.write(userSettings, { ...choices, endpoints: { ...choices.endpoints, [protocol]: endpoint } });
      if (id !== models.id) preferences.setModel(id);
    });
    confirmed = undefined;
  }

  return { list, connect };
}

function endpointFrom(typed = ''): string {
  const url = /^https?:\/\//i.test(typed) ? URL.parse(typed) : null;
  if (url && !url.username && !url.password && !/[?#]/.test(url.href)) return url.href.replace(/\/+$/, '');
  throw new Error('Write the server address like https://example.com/v1, with no password and nothing after a "?".');
}

const withAdvice =
  ({ endpoint, key }: ModelConnection) =>
  (error: unknown): never => {
    const provider = providerAt(endpoint);
    if (error instanceof ModelError && error.facts.isRefused && provider?.local)
      throw new Error(`Nothing answers at ${endpoint}. Start ${provider.name}'s server, then try again.`);
    if (error instanceof ModelError && error.kind === 'key' && key === noKey)
      throw new Error(`${new URL(endpoint).host} wants an API key. Enter one, then try again.`);
    throw error;
  };
