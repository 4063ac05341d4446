// Finds what differs between two readings of a page. The order of lines does not count.
import type { Hunk } from '../contract/watches.ts';
import { withoutAmounts } from '../gate/text-facts.ts';
import { ago, gap, type Line, type Stamp, stampMark } from './lines.ts';
import { statusWord } from './noise.ts';

/** Each line of the earlier reading that is still there, with the line that it is now. */
export type Pairs = Map<Line, Line>;

/** How many unpaired lines of one kind are tried, which keeps the work linear. */
const mostTries = 50;

/** Checks run on the hour, when every 14:00 is the present somewhere. So a clock must also keep its time zone. */
function isOneClock(one: Stamp, other: Stamp | undefined): boolean {
  const [was, is] = [one.present, other?.present];
  const marks = [one.clock, other?.clock];
  if (marks.includes('likely') && (was || one.clock) && (is || other?.clock)) return true;
  if (!was || !is || (was.day === is.day && was.date !== is.date)) return false;
  return was.zones.some((zone, at) => zone === is.zones[at]);
}

const differsInClocksOnly = (one: Line, other: Line): boolean =>
  one.stamps.every((stamp, at) => stamp.text === other.stamps[at]?.text || isOneClock(stamp, other.stamps[at]));

/** Adverts side by side in one line. The cells of a table keep their order. */
const inAnyOrder = ({ key }: Line): string =>
  key.startsWith('|')
    ? key
    : key
        .split(/ [·•|] /)
        .sort()
        .join('\n');

/** "4 weeks ago" may have become "on 3 May". */
const aged = ({ shape }: Line): string => shape.replaceAll(`on ${stampMark}`, stampMark).replaceAll(ago, stampMark);
const hasAged = (before: Line, after: Line): boolean =>
  after.stamps.length > before.stamps.length && before.stamps.every(({ text }) => after.key.includes(text));

function fits({ key: template }: Line, { key }: Line): boolean {
  const [first = '', ...pieces] = template.split(gap);
  const last = pieces.pop();
  if (last === undefined || !key.startsWith(first) || !key.endsWith(last)) return false;
  let at = first.length;
  for (const piece of pieces) {
    at = key.indexOf(piece, at);
    if (at < 0) return false;
    at += piece.length;
  }
  return at <= key.length - last.length;
}

export function pairLines(before: Line[], after: Line[]): Pairs {
  const pairs: Pairs = new Map();
  const taken = new Set<Line>();
  function pairBy(groupOf: (line: Line, above?: Line) => string, isSame = (_was: Line, _is: Line) => true): void {
    const free = after.flatMap((line, at) => (taken.has(line) ? [] : { line, group: groupOf(line, after[at - 1]) }));
    // Reversed, so that taking the first of a group is cheap.
    const groups = Map.groupBy(free.reverse(), ({ group }) => group);
    for (const [at, was] of before.entries()) {
      const group = (!pairs.has(was) && groups.get(groupOf(was, before[at - 1]))) || [];
      const from = Math.max(0, group.length - mostTries);
      const found = group.slice(from).findLastIndex(({ line }) => isSame(was, line));
      for (const { line } of found < 0 ? [] : group.splice(from + found, 1)) {
        pairs.set(was, line);
        taken.add(line);
      }
    }
  }
  // Of twenty lines that say "In stock", each is first paired with the one under the same name.
  pairBy(({ key }, above) => `${above?.key}\n${key}`);
  pairBy(({ key }) => key);
  pairBy(({ shape }) => shape, differsInClocksOnly);
  pairBy(({ dated }) => dated);
  pairBy(aged, hasAged);
  pairBy(inAnyOrder);
  const fitsEither = (was: Line, is: Line): boolean => fits(was, is) || fits(is, was);
  pairBy(({ key }) => key.split(' ', 1).join(), fitsEither);
  pairBy(() => '', fitsEither);
  return pairs;
}

/** A price, a number, a date or a status, with little else. */
export function isValue({ shape }: Line): boolean {
  if (shape.length > 40) return false;
  return !/\p{L}{3}/u.test(withoutAmounts(shape)) || statusWord.test(shape) || /^[\p{L} ]+: /u.test(shape);
}

/** Values that have changed places while the names around them stayed. */
function swaps(before: Line[], after: Line[]): Hunk[] {
  const hunks: Hunk[] = [];
  for (const [at, was] of before.entries()) {
    const is = after[at];
    if (!is || was.key === is.key || pairLines([was], [is]).size > 0) continue;
    const above = before[at - 1];
    if (!isValue(was) || !isValue(is) || above?.shape !== after[at - 1]?.shape) return [];
    hunks.push({ under: above?.text, before: [was.text], after: [is.text] });
  }
  return hunks;
}

/** Lines that have moved from under one status to another, as from "Pending" to "Approved". */
function moves(before: Line[], after: Line[]): Hunk[] {
  const underStatus = (lines: Line[]) => {
    const headings = new Map<string, Line | undefined>();
    let heading: Line | undefined;
    // Of two lines that are alike, nobody can tell which has moved.
    for (const line of lines)
      if (/^#+ /.test(line.text)) heading = line.key.length <= 20 && statusWord.test(line.key) ? line : undefined;
      else headings.set(line.key, headings.has(line.key) ? undefined : heading);
    return headings;
  };
  const [was, is] = [underStatus(before), underStatus(after)];
  return after.flatMap(({ key, text }) => {
    const [from, to] = [was.get(key), is.get(key)];
    return from && to && from.shape !== to.shape ? { under: text, before: [from.text], after: [to.text] } : [];
  });
}

/** The lines that are gone and those that are new, grouped by the unchanged line above them. */
export function unpaired(before: Line[], after: Line[], pairs: Pairs) {
  const places = new Map<Line | undefined, { under?: Line; gone: Line[]; added: Line[] }>();
  const placeUnder = (under: Line | undefined) => {
    const place = places.get(under) ?? { under, gone: [], added: [] };
    places.set(under, place);
    return place;
  };
  const kept = new Set(pairs.values());
  let under: Line | undefined;
  for (const line of after)
    if (kept.has(line)) under = line;
    else placeUnder(under).added.push(line);
  under = undefined;
  for (const line of before)
    if (pairs.has(line)) under = pairs.get(line);
    else placeUnder(under).gone.push(line);
  return [...places.values()];
}

/** `isNews` can rule out a line that has gone or come. */
export function difference(before: Line[], after: Line[], isNews = (_line: Line) => true): Hunk[] {
  const texts = (lines: Line[]): string[] => lines.filter(isNews).map(({ text }) => text);
  const pairs = pairLines(before, after);
  const hunks = unpaired(before, after, pairs)
    .map(({ under, gone, added }) => ({ under: under?.text, before: texts(gone), after: texts(added) }))
    .filter((hunk) => hunk.before.length + hunk.after.length > 0);
  if (hunks.length > 0) return hunks;
  const kept = new Set(pairs.values());
  const [were, are] = [before.filter((line) => pairs.has(line)), after.filter((line) => kept.has(line))];
  const swapped = swaps(were, are);
  return swapped.length > 0 ? swapped : moves(were, are);
}
