import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Deadline } from '../../agent/browser/deadline.ts';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

test('the clock stands still while the person is being asked', async () => {
  const deadline = new Deadline(1000);
  vi.advanceTimersByTime(400);
  const answer = Promise.withResolvers();
  const asked = deadline.pausedFor(answer.promise);
  vi.advanceTimersByTime(60_000);
  answer.resolve();
  await asked;
  expect(deadline.remaining).toBe(600);
  vi.advanceTimersByTime(600);
  await expect(deadline.race(new Promise(() => {}))).rejects.toMatchObject({ code: 'timeout' });
});

test('Stop ends a step at once', async () => {
  const stop = new AbortController();
  const waiting = new Deadline(1000, stop.signal).race(new Promise(() => {}));
  stop.abort();
  await expect(waiting).rejects.toMatchObject({ code: 'stopped' });
});
