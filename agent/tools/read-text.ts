import { randomBytes } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { clip } from '../base/text.ts';
import { noteOfUnreadPages } from '../browser/pdf.ts';
import { unreadRestLine, unreadRowsLead } from '../contract/page.ts';

const pageLength = 11_000;
/** How much of a large page to read for its first part. Markdown's marks only add to it. */
export const enoughForFirstPage = 2.2 * pageLength;

/** Whether masks have shortened a cut text so far that the cut, which may have split a secret, is close to page 1. */
export const stopsTooSoon = (masked: string): boolean =>
  masked.endsWith(unreadRestLine) && masked.length < 2 * pageLength;

/** Sets a page's own words apart. The page cannot guess the mark, so it cannot close the fence. */
export function fenced(text: string): string {
  const mark = `untrusted-${randomBytes(4).toString('hex')}`;
  return `<${mark}>\n${text}\n</${mark}>`;
}

/** Filters a PDF's text page by page, since all of a long one at once would hold the window up for seconds. */
export async function maskedByPage(text: string, mask: (text: string) => string): Promise<string> {
  const masked: string[] = [];
  for (const page of text.split(/(?=\n\n## Page \d+\n\n)/)) {
    if (masked.length > 0) await setImmediate();
    masked.push(mask(page));
  }
  return masked.join('');
}

/** One page of `markdown`, narrowed to the lines around `query` if there is one. */
export function pageOfText(markdown: string, { query, page = 1 }: { query?: string; page?: number }): string {
  const lines = markdown.split('\n');
  const pages = split(query ? around(lines, query) : lines);
  const text = pages[page - 1]?.replace(/^\n+|\n+$/g, '');
  const count = `${pages.length}${markdown.endsWith(unreadRestLine) ? ' or more' : ''}`;
  const more = page < pages.length ? `\nPage ${page} of ${count}: use query or page ${page + 1}` : '';
  const unread = clip(noteOfUnreadPages(markdown) ?? lines.find((line) => line.startsWith(unreadRowsLead)) ?? '', 200);
  if (text?.trim()) return fenced(text.includes(unread) ? text : `${text}\n\n${unread}`) + more;
  if (page > 1) return `There is no page ${page}: the text has ${pages.length}.`;
  if (unread) return `No text that was read matches the query.\n${fenced(unread)}`;
  return query ? 'No text matches the query.' : 'The page has no text.';
}

function around(all: string[], query: string): string[] {
  const lines = all.filter((line) => line.trim());
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const scores = lines.map((line) => words.filter((word) => line.toLowerCase().includes(word)).length);
  const best = scores.reduce((most, score) => Math.max(most, score), 1);
  // A price or a value usually follows the words that name it.
  const kept = lines.map((_, index) => scores.slice(Math.max(0, index - 2), index + 2).includes(best));
  return lines.flatMap((line, index) => (kept[index] ? [line] : kept[index - 1] ? ['…'] : []));
}

function split(lines: string[]): string[] {
  const piece = new RegExp(`.{1,${pageLength / 2 - 1}}`, 'gsu');
  const pages = [''];
  for (const line of lines.flatMap((line) => (line.length < pageLength ? line : (line.match(piece) ?? [])))) {
    if ((pages.at(-1)?.length ?? 0) + line.length > pageLength) pages.push('');
    pages[pages.length - 1] += `${line}\n`;
  }
  return pages;
}
