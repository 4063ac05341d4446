import { unescape as decode } from 'node:querystring';
import { clip, folded, plain } from '../base/text.ts';
import { shortAddress } from '../contract/addresses.ts';
import { hostOf } from '../gate/sites.ts';

/** A page's title, or '' if it has none. Chromium then gives the address as the title, and that may hold a password. */
export function pageTitle({ title, url }: { title: string; url: string }): string {
  return url.includes(title) && title.includes(hostOf(url)) ? '' : clip(plain(title), 300);
}

/** The text that a search runs on, without case or accents. */
export const searchableText = (url: string, ...texts: string[]): string =>
  folded([decode(shortAddress(url)).slice(0, 300), ...texts].join(' '));

/** The words that a `searchableText` must all hold to match the query. */
export function searchTerms(query: string): string[] {
  return folded(query)
    .split(/\s+/)
    .map((term) => decode(term.replace(/^(?:https?:\/\/)?(?:www\.)?(?=.)/, '')))
    .filter(Boolean)
    .slice(0, 12);
}
