import { expect } from 'vitest';

/** A button that logs its label when it gets a trusted click. */
export const button = (label, attributes = '') =>
  `<button ${attributes} onclick="event.isTrusted && console.log('${label}')">${label}</button>`;

export const cover = 'position:fixed; inset:0; background:white';

export const refusal = (code, words = '') => ({ code, message: expect.stringContaining(words) });

/** A route that answers only once it is released. */
export function heldRoute(body) {
  const { promise, resolve } = Promise.withResolvers();
  return { route: () => promise, release: () => resolve(body) };
}
