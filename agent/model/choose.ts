import { type Config, readConfig, UsageError } from '../config/environment.ts';
import { anthropicModel, testConnection } from './anthropic.ts';
import type { Connection } from './connection.ts';
import { defaultOpenaiEndpoint } from './defaults.ts';
import type { Model } from './model.ts';
import { openaiModel, openaiPrefix } from './openai.ts';

type Providers = Pick<Config, 'key' | 'endpoint' | 'openai'>;

const isOpenai = (id: string): boolean => id.startsWith(openaiPrefix);

/** The endpoint that serves a model, and its key if there is one. A local server usually needs none. */
export function providerOf(id: string, { key, endpoint, openai }: Providers): { key?: string; endpoint: string } {
  if (!isOpenai(id)) return { key, endpoint };
  return { ...openai, key: openai.key ?? (openai.endpoint === defaultOpenaiEndpoint ? undefined : 'none') };
}

export function connectionTo(id: string, providers: Providers): Connection {
  const { key, endpoint } = providerOf(id, providers);
  if (id === openaiPrefix) throw new UsageError(`Name a model after "${openaiPrefix}", as the endpoint calls it.`);
  if (key) return { key, endpoint, id };
  const variable = isOpenai(id) ? 'OPENAI_API_KEY, or OPENAI_BASE_URL for a local server' : 'ANTHROPIC_API_KEY';
  throw new UsageError(
    `There is no API key for this endpoint. Set ${variable}; a run in the window can also use the key in Settings.`,
  );
}

export const modelAt = (connection: Connection): Model =>
  (isOpenai(connection.id) ? openaiModel : anthropicModel)(connection);

export const chooseModel = (id: string, env: NodeJS.ProcessEnv): Model => modelAt(connectionTo(id, readConfig(env)));

/** Throws a `ModelError` unless this key gets an answer from this model. */
export async function testModel(connection: Connection): Promise<void> {
  if (!isOpenai(connection.id)) return testConnection(connection);
  await openaiModel(connection).reply(
    { system: '', tools: [], messages: [{ role: 'user', content: [{ type: 'text', text: 'Say OK.' }] }] },
    { signal: AbortSignal.timeout(60_000), onText: () => {}, onRetry: () => {} },
  );
}
