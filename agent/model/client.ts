import Anthropic, { APIError } from '@anthropic-ai/sdk';
import { errorForStatus, ModelError } from './errors.ts';

export interface Connection {
  key: string;
  endpoint: string;
  id: string;
}

/** The SDK with every setting given, so that it takes none from the environment or from a profile on disk. */
export class Client extends Anthropic {
  readonly #key: string;
  readonly #id: string;

  constructor({ key, endpoint, id }: Connection) {
    const url = URL.parse(endpoint);
    if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
      throw new ModelError(
        'request',
        "The model's endpoint is not a plain http(s) address. Write it like https://example.com.",
      );
    }
    if (!/^[!-~]+$/.test(key.trim())) {
      throw new ModelError('key', 'The API key is empty or has characters that no key has. Enter it again.');
    }
    super({
      apiKey: key.trim(),
      baseURL: url.href,
      webhookKey: null,
      logLevel: 'off',
      openTelemetry: false,
      maxRetries: 0,
      timeout: 120_000,
      fetch: (address, init) => fetch(address, { ...init, headers: headersFor(key.trim(), init), redirect: 'manual' }),
    });
    this.#key = key.trim();
    this.#id = id;
  }

  /** The SDK's error is not kept as the cause: an endpoint may repeat the key in it. */
  explain(error: unknown): ModelError {
    if (error instanceof ModelError) return error;
    const { host } = new URL(this.baseURL);
    if (!(error instanceof APIError) || !(error.status || error.error)) {
      return new ModelError(
        'offline',
        `Belay could not reach the model at ${host}. Check the connection and the endpoint, then try again.`,
      );
    }
    // An error inside a stream has a type and no status.
    const status = error.status ?? (error.type === 'invalid_request_error' ? 400 : 500);
    const detail = (error.apiMessage ?? '').replaceAll(this.#key, '[API key withheld]');
    return errorForStatus({ status, detail, headers: error.headers }, host, this.#id);
  }
}

/** No option keeps the SDK from adding ANTHROPIC_CUSTOM_HEADERS, which may hold another endpoint's credentials. */
function headersFor(key: string, init: RequestInit | undefined): Headers {
  const needed = ['accept', 'anthropic-version', 'content-type', 'user-agent'];
  const headers = [...new Headers(init?.headers)].filter(([name]) => needed.includes(name));
  return new Headers([...headers, ['authorization', `Bearer ${key}`]]);
}
