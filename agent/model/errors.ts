type ModelErrorKind = 'key' | 'offline' | 'busy' | 'too_long' | 'model' | 'request';

/** The message is for the person: it says what to do, and never holds the key. */
export class ModelError extends Error {
  readonly kind: ModelErrorKind;
  /** How long the endpoint asked to be left alone. */
  readonly retryAfterMs: number | undefined;

  constructor(kind: ModelErrorKind, message: string, retryAfterMs?: number) {
    super(message);
    this.kind = kind;
    this.retryAfterMs = retryAfterMs;
  }
}

interface Rejection {
  status: number;
  /** The endpoint's own words, already free of the key. */
  detail: string;
  headers: Headers | undefined;
}

export function errorForStatus({ status, detail, headers }: Rejection, host: string, id: string): ModelError {
  const said = detail ? ` It said: ${JSON.stringify(detail.slice(0, 300))}` : '';
  if (status === 401)
    return new ModelError('key', `${host} did not accept the API key. Check the key, or enter a new one.`);
  if (status === 402 || status === 403 || (status === 400 && /credit balance/i.test(detail))) {
    return new ModelError(
      'key',
      `${host} does not let this API key use the model. Check the account's credit and permissions.${said}`,
    );
  }
  if (status === 404) {
    return new ModelError(
      'model',
      `${host} does not offer the model "${id}". Check the model's name and the endpoint.`,
    );
  }
  if (status === 413 || (status === 400 && /too long|context (?:window|length|limit)/i.test(detail))) {
    return new ModelError('too_long', 'This conversation is too long for the model. Start a new one.');
  }
  if (status === 408 || status === 429 || status >= 500) {
    const trouble = status === 429 ? "The API key's rate limit was reached" : 'The model is busy or unavailable';
    return new ModelError(
      'busy',
      `${trouble} (${status} from ${host}). Try again in a little while.`,
      retryAfter(headers),
    );
  }
  if (status < 400) {
    return new ModelError(
      'request',
      `${host} redirects elsewhere, and the API key is sent only to its own endpoint. Set the endpoint to the final address.`,
    );
  }
  return new ModelError(
    'request',
    `${host} refused the request (${status}). Try a new conversation or another model.${said}`,
  );
}

function retryAfter(headers: Headers | undefined): number | undefined {
  const value = headers?.get('retry-after');
  if (!value) return undefined;
  const ms = Number.isNaN(Number(value)) ? Date.parse(value) - Date.now() : Number(value) * 1000;
  return Number.isNaN(ms) ? undefined : Math.max(0, ms);
}

const checkAndRetry = 'Check the connection and the endpoint, then try again.';

export const unreachable = (host: string): ModelError =>
  new ModelError('offline', `Belay could not reach the model at ${host}. ${checkAndRetry}`);

export const brokeOff = (): ModelError => new ModelError('offline', `The model's reply broke off. ${checkAndRetry}`);
