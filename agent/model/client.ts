import Anthropic, { APIError } from '@anthropic-ai/sdk';
import { type Connection, checkConnection, fetchWithOnly } from './connection.ts';
import { errorForStatus, ModelError, unreachable } from './errors.ts';

/** The SDK with every setting given, so that it takes none from the environment or from a profile on disk. */
export class Client extends Anthropic {
  readonly #key: string;
  readonly #id: string;

  constructor(connection: Connection) {
    checkConnection(connection);
    const { key, endpoint, id } = connection;
    super({
      apiKey: key.trim(),
      baseURL: endpoint,
      webhookKey: null,
      logLevel: 'off',
      openTelemetry: false,
      maxRetries: 0,
      timeout: 120_000,
      fetch: fetchWithOnly(key),
    });
    this.#key = key.trim();
    this.#id = id;
  }

  /** The SDK's error is not kept as the cause: an endpoint may repeat the key in it. */
  explain(error: unknown): ModelError {
    if (error instanceof ModelError) return error;
    const { host } = new URL(this.baseURL);
    if (!(error instanceof APIError) || !(error.status || error.error)) return unreachable(host);
    // An error inside a stream has a type and no status.
    const status = error.status ?? (error.type === 'invalid_request_error' ? 400 : 500);
    const detail = (error.apiMessage ?? '').replaceAll(this.#key, '[API key withheld]');
    return errorForStatus({ status, detail, headers: error.headers }, host, this.#id);
  }
}
