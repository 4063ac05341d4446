// Tells a change from what varies by itself. A change is the same in every load; an advert or a token is not.
import type { Hunk } from '../contract/watches.ts';
import { amountsIn, withoutAmounts } from '../gate/text-facts.ts';
import type { Baseline } from '../store/watches.ts';
import { difference, isValue, pairLines, unpaired } from './difference.ts';
import { gap, type Line, parseLines } from './lines.ts';
import { eventWord, statusWord } from './noise.ts';

export type PageText = Pick<Baseline, 'at' | 'lines' | 'varying'>;
export type LoadText = Pick<Baseline, 'at' | 'lines'>;

export interface Comparison {
  hunks: Hunk[];
  /** What the next check compares with. */
  next: PageText;
  /** Without this, another load is needed. */
  isSure: boolean;
}

const leastLoads = 3;
/** For a page that varies, and for new words that could be an advert which chance has repeated. */
const mostLoads = 6;
const mostVarying = 2000;

const parse = ({ lines, at }: LoadText): Line[] => parseLines(lines, at);
const withoutNumbers = (text: string): string => text.replace(/\d+(?:[.,]\d+)*/g, '0');

export const isSameText = (one: LoadText, other: LoadText): boolean =>
  difference(parse(one), parse(other)).length === 0;

/** The words that two forms of one line share, with a gap for the rest. Nothing, if they share too little. */
function common(one: string, other: string): string | undefined {
  // A live price is never noise.
  if (withoutAmounts(one) === withoutAmounts(other)) return other;
  const [was, is] = [one.split(' '), other.split(' ')];
  const sharedAtStart = (first: string[], second: string[]): number =>
    Math.max(
      0,
      first.findIndex((word, at) => word !== second[at]),
    );
  const [start, end] = [sharedAtStart(was, is), sharedAtStart(was.toReversed(), is.toReversed())];
  const words =
    was.length === is.length
      ? is.map((word, at) => (word === was[at] ? word : gap))
      : [...is.slice(0, start), gap, ...is.slice(Math.max(start, is.length - end))];
  const shared = words.filter((word, at) => word !== gap || words[at - 1] !== gap).join(' ');
  const isOneLine = was.length === is.length && is.every((word, at) => word === was[at] || /\d/.test(word + was[at]));
  const holdsFact =
    amountsIn(shared).length > 0 || [statusWord, eventWord, / [·•|] /].some((sign) => sign.test(shared));
  return (isOneLine || holdsFact) && /[\p{L}\d]/u.test(shared) ? shared : undefined;
}

/** What of `sofar` is in `load` too, in the order of `load`. */
function intersect(sofar: LoadText, load: LoadText): LoadText {
  const [before, after] = [parse(sofar), parse(load)];
  const pairs = pairLines(before, after);
  const replaced = new Map<string, string | undefined>();
  const kept = new Set([...pairs.values()].map(({ text }) => text));
  for (const [was, is] of pairs) if (was.text.includes(gap)) replaced.set(is.text, was.text);
  for (const { gone, added } of unpaired(before, after, pairs))
    for (const [at, { text }] of added.entries()) {
      const was = gone.length === added.length ? gone[at]?.text : undefined;
      if (!kept.has(text)) replaced.set(text, was && common(was, text));
    }
  return { at: load.at, lines: load.lines.flatMap((text) => (replaced.has(text) ? (replaced.get(text) ?? []) : text)) };
}

/**
 * The lines that came and went again, or went and came back. One that only came may be news from a moment ago. A
 * value is never among them: a status that once flickered is still news when it changes for good.
 */
function cameAndWent(readings: Line[][]): string[] {
  const keys = readings.map((lines) => new Set(lines.map(({ key }) => key)));
  const flips = (key: string): number => keys.slice(1).filter((set, at) => set.has(key) !== keys[at]?.has(key)).length;
  const mayVary = (line: Line): boolean => flips(line.key) >= 2 && line.stamps.length === 0 && !isValue(line);
  return readings.flat().flatMap((line) => (mayVary(line) ? line.key : []));
}

const couldBeAdvert = ({ before, after }: Hunk): boolean =>
  withoutNumbers(before.join()) !== withoutNumbers(after.join());

/** Compares the loads of one check, oldest first, with the baseline if there is one. */
export function compare(baseline: PageText | undefined, loads: [LoadText, ...LoadText[]]): Comparison {
  // The page may have changed right after the first load, or because of it.
  const from = loads.length >= leastLoads ? 1 : 0;
  const steady = loads.slice(from).reduce(intersect);
  const before = baseline ? parse(baseline) : [];
  const parsed = loads.map(parse);
  const known = new Set([...(baseline?.varying ?? []), ...cameAndWent([before, ...parsed])]);
  const next = { ...steady, varying: [...known].slice(-mostVarying) };
  const hasVaried = loads.slice(1).some((load) => !isSameText(loads[0], load));
  if (!baseline) return { hunks: [], next, isSure: loads.length >= (hasVaried ? mostLoads : leastLoads) };

  const stillThere = new Set(parsed.slice(from).flatMap((lines) => [...pairLines(before, lines).keys()]));
  const hunks = difference(before, parse(steady), (line) => !stillThere.has(line) && !known.has(line.key));
  // Two loads that disagree do not say which of them is to last.
  if (hunks.length === 0) return { hunks, next: { ...baseline, varying: next.varying }, isSure: loads.length !== 2 };
  return { hunks, next, isSure: loads.length >= (hasVaried || hunks.every(couldBeAdvert) ? mostLoads : leastLoads) };
}
