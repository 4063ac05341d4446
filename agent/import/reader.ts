import type { StoredCookie } from '../chromium/cookies.ts';
import type { ImportSource } from '../contract/import.ts';
import type { BookmarkTree } from '../library/bookmark-tree.ts';
import type { VisitOrigin } from '../store/visits.ts';

export interface SourceVisit {
  url: string;
  title: string | null;
  /** Milliseconds since 1970. */
  at: number;
  arrival: VisitOrigin;
}

export interface SourceCookie extends Omit<StoredCookie, 'value'> {
  /** Decrypts, so it is called only for the sites that the person chose. */
  value(): Promise<string>;
  /** Why the value cannot be had, if that is known without trying. */
  withheld?: string;
  /** It belongs to one of Firefox's containers, which is another identity on the same site. */
  inContainer?: boolean;
}

/** Reads the profiles of one family of browsers. Each function throws a `SourceError` that names what is wrong. */
export interface ProfileReader {
  bookmarks(source: ImportSource): Promise<BookmarkTree>;
  visits(source: ImportSource): SourceVisit[];
  cookies(source: ImportSource): SourceCookie[];
}

/** As deep as a bookmarks file may go. */
export const deepestFolder = 100;
