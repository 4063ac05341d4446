import type { ModelReply } from './model.ts';

/** List prices in US dollars for a million tokens. A model that is missing shows no cost rather than a guess. */
const prices = new Map([
  ['claude-haiku-4-5', { input: 1, output: 5 }],
  ['claude-sonnet-4-5', { input: 3, output: 15 }],
  ['claude-sonnet-4-6', { input: 3, output: 15 }],
  ['claude-opus-4-5', { input: 5, output: 25 }],
  ['claude-opus-4-6', { input: 5, output: 25 }],
  ['claude-opus-4-7', { input: 5, output: 25 }],
]);

/** Shares of the input price, for the five-minute cache. */
const cache = { read: 0.1, write: 1.25 };

/** In US dollars, or null when the model's price is not known. */
export function costOf(id: string, tokens: ModelReply['tokens']): number | null {
  const price = prices.get(id.replace(/-\d{8}$/, ''));
  if (!price) return null;
  const input = tokens.input + tokens.cacheRead * cache.read + tokens.cacheWrite * cache.write;
  return (input * price.input + tokens.output * price.output) / 1_000_000;
}
