/** One measured result, and whether it meets its target. */
export interface SpeedFigure {
  what: string;
  measured: string;
  target: string;
  holds: boolean;
}

/** What each measurement is given. */
export interface SpeedOptions {
  /** The folder of saved shop pages. */
  shopPages: string;
  /** An empty folder, removed afterwards. */
  scratch: string;
  /** How many times to repeat a measurement whose usual count is `usual`. */
  rounds(usual: number): number;
}

export const printDetail = (line: string): void => console.log(`  ${line}`);

/** Holds if `value` is at most `most` times `baseline`. */
export function ratioFigure(
  what: string,
  [value = NaN, baseline = NaN]: number[],
  unit: string,
  most: number,
): SpeedFigure {
  const measured = `${value.toFixed(1)} against ${baseline.toFixed(1)} ${unit}, ${(value / baseline).toFixed(2)}x`;
  return { what, measured, target: `at most ${Number(most.toFixed(2))}x`, holds: value <= most * baseline };
}

/** Holds if `value` is at most `most`. */
export function limitFigure(what: string, value: number, unit: string, most: number): SpeedFigure {
  return { what, measured: `${Math.round(value)} ${unit}`, target: `at most ${most} ${unit}`, holds: value <= most };
}

/** The result of `work`, and the milliseconds that it took. */
export async function timed<Value>(work: () => Promise<Value>): Promise<[Value, number]> {
  const start = performance.now();
  return [await work(), performance.now() - start];
}

/** The usual bound for an answer that feels immediate. */
export const immediateMs = 100;

/**
 * The most that ten times the work may cost. Work that is exactly linear, such as a bare loop over a page's elements,
 * lands on either side of 10x, so this allows 15% for noise.
 */
export const linearGrowth = 11.5;

export const mean = (values: number[]): number => values.reduce((sum, value) => sum + value) / values.length;

/** The median, and in brackets the range of the middle half. */
export function withSpread(values: number[]): string {
  if (values.length === 0) return 'none';
  const sorted = values.toSorted((a, b) => a - b);
  const text = (value = 0): string => Math.round(value).toLocaleString('en');
  const quarter = sorted.length >> 2;
  const spread = ` (${text(sorted[quarter])} to ${text(sorted.at(-1 - quarter))})`;
  return text(median(values)) + (values.length > 1 ? spread : '');
}

export function median(values: number[]): number {
  if (values.length === 0) throw new Error('Nothing was measured.');
  const sorted = values.toSorted((a, b) => a - b);
  const middle = sorted.slice((sorted.length - 1) >> 1, (sorted.length >> 1) + 1);
  return mean(middle);
}
