import { ModelError } from './errors.ts';

export interface Connection {
  key: string;
  endpoint: string;
  id: string;
}

/** Throws what the person must correct, before anything is sent. */
export function checkConnection({ key, endpoint }: Connection): void {
  const url = URL.parse(endpoint);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password)
    throw new ModelError(
      'request',
      "The model's endpoint is not a plain http(s) address. Write it like https://example.com.",
    );
  if (!/^[!-~]+$/.test(key.trim()))
    throw new ModelError('key', 'The API key is empty or has characters that no key has. Enter it again.');
}

/** Both SDKs add headers from the environment, which may hold another endpoint's credentials, and follow redirects. */
export function fetchWithOnly(key: string): typeof fetch {
  const needed = ['accept', 'anthropic-version', 'content-type', 'user-agent'];
  return (address, init) => {
    const kept = [...new Headers(init?.headers)].filter(([name]) => needed.includes(name));
    return fetch(address, {
      ...init,
      headers: [...kept, ['authorization', `Bearer ${key.trim()}`]],
      redirect: 'manual',
    });
  };
}
