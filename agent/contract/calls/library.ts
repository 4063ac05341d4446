import { z } from 'zod';
import { Address, call, None, OfTab, ProfileName } from './call.ts';

/** `icon` is a data: address from the store, since the window loads nothing remote. */
export interface PageLink {
  url: string;
  title: string;
  icon: string | null;
}

export interface Visit extends PageLink {
  id: number;
  site: string;
  at: number;
}

export interface Bookmark extends PageLink {
  id: number;
  parent: number;
  kind: 'link' | 'folder' | 'separator';
  note: string;
}

export interface Folder {
  id: number;
  parent: number | null;
  title: string;
  depth: number;
}

export interface Suggestion extends PageLink {
  kind: 'address' | 'search' | 'tab' | 'bookmark' | 'history';
  tab?: string;
}

export interface Suggestions {
  /** What was typed. */
  text: string;
  /** A host that starts with it, and where that leads. */
  completion?: { host: string; url: string };
  /** The first is where Enter leads. */
  rows: Suggestion[];
}

export interface AddressFacts {
  origin: string;
  /** The host in its own letters, or in punycode if they could be mistaken. */
  host: string;
  lookalike: boolean;
  /** Plain http, beyond this machine and its network. */
  insecure: boolean;
  bookmark?: Bookmark;
}

const Row = z.int().positive();
const Title = z.string().trim().max(10_000);
const Query = z.string().max(1000);
const OfProfile = z.object({ profile: ProfileName });
const OfBookmark = z.object({ id: Row });

export const libraryCalls = {
  'address.suggest': call(z.object({ text: Address, completes: z.boolean() })).gives<Suggestions>(),
  'address.facts': call(z.object({ url: z.string() })).gives<AddressFacts>(),
  /** Opens a stored address: in the tab in front, unless that is a sheet or the agent's. */
  'library.open': call(z.object({ url: Address, profile: ProfileName.optional(), newTab: z.boolean().optional() })),

  /** `before` is the last visit on the previous page. */
  'history.list': call(
    OfProfile.extend({ query: Query, before: z.object({ at: z.number(), id: Row }).optional() }),
  ).gives<{
    visits: Visit[];
    more: boolean;
  }>(),
  'history.top': call(OfProfile).gives<PageLink[]>(),
  /** Removes a page's visits on one day. */
  'history.removeVisit': call(z.object({ id: Row })),
  'history.removePage': call(OfProfile.extend({ url: Address })),
  'history.removeSite': call(OfProfile.extend({ site: z.string().max(1000) })),
  'history.clear': call(OfProfile.extend({ since: z.int().min(0) })),

  /** A folder's entries, or with a query those that match in any folder. */
  'bookmarks.list': call(z.object({ folder: Row, query: Query.optional() })).gives<Bookmark[]>(),
  'bookmarks.folders': call(None).gives<Folder[]>(),
  /** Bookmarks the tab's page, unless it is bookmarked already. */
  'bookmarks.star': call(OfTab).gives<Bookmark>(),
  /** Without an address, a folder. */
  'bookmarks.add': call(z.object({ parent: Row, title: Title, url: Address.optional() })),
  'bookmarks.edit': call(OfBookmark.extend({ parent: Row, title: Title, url: Address.optional() })),
  'bookmarks.reorder': call(OfBookmark.extend({ index: z.int().min(0) })),
  'bookmarks.remove': call(OfBookmark),
  /** Brings back what was removed last. */
  'bookmarks.undo': call(None),
  /** Shows a folder as a native menu, at a point of the window. */
  'bookmarks.menu': call(OfBookmark.extend({ x: z.int(), y: z.int() })),
  /** Each gives a sentence on what was done, which is empty if the picker was cancelled. */
  'bookmarks.import': call(None).gives<string>(),
  'bookmarks.export': call(None).gives<string>(),
};

export type LibraryPush = { type: 'library'; changed: 'history' | 'bookmarks' };
