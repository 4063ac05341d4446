// A page's text as lines that can be compared.
import { advert, clockLead, countdown, counted, counter, eventWord, pastTime, stamp, timeOfDay } from './noise.ts';

/** Stands in a line for words that differed from one load to the next. */
export const gap = '⟨…⟩';
export const ago = '\u0001';
export const stampMark = '\u0002';
const noise = '\u0003';

export interface Stamp {
  text: string;
  /** By its label or its seconds. */
  clock?: 'likely' | 'possible';
  /** If it shows the time of its reading: how far ahead of UTC and of this computer, and its date, also in numbers. */
  present?: { zones: number[]; date: string; day?: string };
}

export interface Line {
  text: string;
  /** The text without what is known to change by itself. Lines with one key are the same. */
  key: string;
  /** The key with the day that each "tomorrow" or "in 3 days" meant. */
  dated: string;
  /** The key with a mark for each date or time. */
  shape: string;
  stamps: Stamp[];
}

const minuteMs = 60_000;
const dayMs = 86_400_000;
const halfDayMinutes = 720;
const counterLabel = new RegExp(`^(?:total )?(?:${counted})(?: today)?:?$`, 'iu');
const bareCount = /^\d[\d,. ]*[km]?$/i;
const withoutMarker = (text: string): string => text.replace(/^(?:#{1,6}|[->]|\d{1,6}\.) /, '');

export const splitLines = (markdown: string): string[] =>
  markdown
    .split('\n')
    .map((line) => line.replace(/\s+/g, ' ').trim())
    .filter((line) => line && line !== '```' && !/^\[A frame from \S+, not read\]$/.test(line));

/** Nothing, unless `text` gives the moment `at` in some time zone. */
function asPresent(text: string, at: number): Stamp['present'] {
  const [time = ''] = timeOfDay.exec(text) ?? [];
  const [hours = 0, minutes = 0] = time.split(/\D/).map(Number);
  const now = Math.floor(at / minuteMs);
  const behind = (now - minutes) % 30;
  if (time && behind > 1) return undefined;
  const ahead = time ? hours * 60 + minutes + behind - now : 0;
  const zones = [ahead, ahead + new Date(at).getTimezoneOffset()].map((zone) => zone % halfDayMinutes);
  const date = text.replace(time, '');
  const numbers = date.match(/\d+/g)?.map(Number);
  if (!numbers) return { zones, date };
  const day = [0, -0.5, 0.5]
    .map((days) => new Date(at + days * dayMs))
    .map((one) => [one.getUTCDate(), one.getUTCMonth() + 1, one.getUTCFullYear(), one.getUTCFullYear() % 100])
    .find(([day = 0, ...rest]) => numbers.includes(day) && numbers.every((one) => one === day || rest.includes(one)));
  return day && { zones, date, day: numbers.join() };
}

/** No timetable gives seconds, unless they are 00. */
function stampOf(text: string, lead: string, at: number): Stamp {
  const clause = lead.split(/[·•|;,.(—–]| - /).at(-1) ?? '';
  const present = asPresent(text, at);
  const hasSeconds = /:\d\d:(?!00)\d\d/.test(text);
  if (clockLead.test(clause) && !eventWord.test(clause)) return { text, present, clock: 'likely' };
  if (eventWord.test(lead) && !(hasSeconds && present)) return { text };
  return { text, present, clock: hasSeconds ? 'likely' : /:\d\d:00/.test(text) ? 'possible' : undefined };
}

function withDays(key: string, at: number): string {
  const today = Math.floor((at - new Date(at).getTimezoneOffset() * minuteMs) / dayMs);
  return key.replace(/\b(?:today|(tomorrow|in a day)|in (\d{1,3}) days?)\b/gi, (_, next, days) =>
    String(today + Number(days ?? !!next)),
  );
}

/** In a table, the heading of a column or of a row says what a number counts. */
function withoutCountedCells(row: string, headings: string[]): string {
  const cells = row.split('|');
  const isCount = (cell: string, column: number): boolean =>
    bareCount.test(cell.trim()) &&
    [headings[column], cells[column - 1]].some((label = '') => counterLabel.test(label.trim()));
  return cells.map((cell, column) => (isCount(cell, column) ? noise : cell)).join('|');
}

/** `at` is when the page was read. Lines that hold nothing but noise are left out. */
export function parseLines(texts: string[], at: number): Line[] {
  let headings: string[] = [];
  return texts.flatMap((text, index) => {
    const [above, below] = [withoutMarker(texts[index - 1] ?? ''), texts[index + 1] ?? ''];
    if (below.startsWith('|---') || !text.startsWith('|')) headings = below.startsWith('|---') ? text.split('|') : [];
    if (text.startsWith('|---')) return [];
    const own = withoutMarker(text);
    // A label above a number begins with a capital, and a unit below it does not.
    const labels = [/^\p{Lu}/u.test(above) ? above : '', /^\p{Ll}/u.test(below) ? below : ''];
    if (bareCount.test(own) && labels.some((label) => counterLabel.test(label))) return [];
    const key = (own.startsWith('|') ? withoutCountedCells(own, headings) : own)
      .replace(advert, '')
      .replace(counter, noise)
      .replace(pastTime, ago)
      .replace(countdown, noise)
      .trim();
    if (key !== own && !/[\p{L}\d]/u.test(key) && !key.includes(ago)) return [];
    const stamps: Stamp[] = [];
    let [end, column] = [0, 0];
    const shape = key.replace(stamp, (shown, start: number) => {
      const between = key.slice(end, start);
      column += between.split('|').length - 1;
      // A line with a date or time of its own is no label.
      const label = start === 0 ? (above.search(stamp) < 0 ? above : '') : between.slice(-60).replace(/[| ]+$/, '');
      const heading = headings[column]?.trim() ?? '';
      const lead = clockLead.test(heading) ? heading : `${heading} ${label.slice(-60)}`;
      stamps.push(stampOf(shown, lead, at));
      end = start + shown.length;
      return stampMark;
    });
    return { text, key, dated: withDays(key, at), shape, stamps };
  });
}
