import { expect, test } from 'vitest';
import { costOf } from '../../agent/model/prices.ts';

const tokens = { input: 1_000_000, cacheRead: 2_000_000, cacheWrite: 400_000, output: 100_000 };

test('each kind of token has its own price, also under a dated id', () => {
  expect(costOf('claude-haiku-4-5-20251001', tokens)).toBeCloseTo(1 + 0.2 + 0.5 + 0.5);
});

test('an unknown model has no cost rather than a guess', () => {
  expect(costOf('claude-haiku-4-5-turbo', tokens)).toBeNull();
});
