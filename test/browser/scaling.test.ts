import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { scaledDown } from '../../agent/browser/scaling.ts';

test('a new pixel is the mean of those that it covers', () => {
  const data = Buffer.from([0, 0, 0, 255, 200, 100, 50, 255, 8, 8, 8, 255, 8, 8, 8, 255]);
  expect(scaledDown({ width: 4, height: 1, data }, 2)).toEqual({
    width: 2,
    height: 1,
    data: Buffer.from([100, 50, 25, 255, 8, 8, 8, 255]),
  });
});

test('any picture keeps its shape and its colour, and never grows', async () => {
  const side = fc.integer({ min: 1, max: 90 });
  const property = fc.property(side, side, side, (width, height, longest) => {
    const scaled = scaledDown({ width, height, data: Buffer.alloc(width * height * 4, 32) }, longest);
    expect(Math.max(scaled.width, scaled.height)).toBe(Math.min(longest, Math.max(width, height)));
    expect(Math.abs(scaled.width * height - scaled.height * width)).toBeLessThanOrEqual(Math.max(width, height));
    expect(scaled.data.equals(Buffer.alloc(scaled.width * scaled.height * 4, 32))).toBe(true);
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});
