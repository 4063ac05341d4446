// Moving in from another browser: what the command and the window both say.

export const browserNames = {
  chrome: 'Chrome',
  chromium: 'Chromium',
  edge: 'Edge',
  brave: 'Brave',
  firefox: 'Firefox',
} as const;
export type BrowserId = keyof typeof browserNames;
export const browserIds = Object.keys(browserNames) as [BrowserId, ...BrowserId[]];

/** One profile of another browser. */
export interface ImportSource {
  browser: BrowserId;
  /** What that browser calls the profile. */
  name: string;
  folder: string;
}

/** A site that the other browser has cookies for. */
export interface SourceSite {
  site: string;
  /** Why its sign-in cannot be brought over. */
  withheld?: string;
}

export interface ImportProgress {
  /** Visits stored so far. */
  done: number;
  total: number;
}

interface Tally {
  found: number;
  added: number;
}

export interface ImportReport {
  source: ImportSource;
  /** The name of the profile in Belay. */
  profile: string;
  bookmarks: Tally;
  visits: Tally;
  signIns: { site: string; cookies: number }[];
  /** What the person may have expected and did not get. */
  notes: string[];
}

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/** One sentence a line. */
export function describeImport({ source, profile, bookmarks, visits, signIns, notes }: ImportReport): string[] {
  const both = (links: number, pages: number): string => `${counted(links, 'bookmark')} and ${counted(pages, 'visit')}`;
  const known = [bookmarks.found - bookmarks.added, visits.found - visits.added] as const;
  const sites = signIns.filter(({ cookies }) => cookies > 0).map(({ site }) => site);
  return [
    `Imported ${both(bookmarks.added, visits.added)} from ${browserNames[source.browser]} into ${profile}.`,
    ...(known.some(Boolean) ? [`You had ${both(...known)} already.`] : []),
    sites.length > 0 ? `Brought your sign-ins for ${sites.join(', ')}.` : 'No sign-ins were brought over.',
    ...notes,
  ];
}
