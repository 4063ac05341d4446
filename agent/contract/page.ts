import { folded } from '../base/text.ts';
import type { Control, ControlDetails, CredentialKind, PageBlocker, RequestClues } from './controls.ts';
import type { Failure } from './failure.ts';
import type { ElementHandle } from './page-actions.ts';

/** In CSS pixels, from the corner of the frame's own viewport. */
export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Where a control is, in order of how much it matters. The last three are out of view. */
export const controlRegions = ['dialog', 'viewport', 'form', 'page', 'menu'] as const;

export type ControlRegion = (typeof controlRegions)[number];

export interface RowList {
  /** The page marks the row as one of a list's, and not as its heading, toolbar or menu. */
  isEntry?: boolean;
  before: string[];
  own: string;
  after: string[];
}

/** A list that draws only the rows near the view. */
export interface PartialList {
  drawn: number;
  length: number;
  /** The page states the length. Otherwise it is reckoned from the list's height. */
  isExact: boolean;
}

/** A row of such a list as Markdown, and how many pixels down the list it is. */
export interface ListRow {
  text: string;
  offset: number;
}

/** Begins the line that stands where `read` has stopped in such a list. */
export const unreadRowsLead = 'Not read or searched in this list: ';
/** Ends the text of a large page of which only the start was read. */
export const unreadRestLine = '[The rest of the page was not read]';

/** Something in view which says that content is on its way. */
export interface LoadingSign {
  kind: 'skeleton' | 'spinner' | 'progress indicator' | 'busy part';
  /** The same when the page draws it again. */
  key: string;
}

/** A line of text that has come by itself, and may go again. */
export interface Toast {
  id: number;
  text: string;
  /** How long ago it came. */
  ageMs: number;
  isGone: boolean;
}

export interface FrameControl extends Control {
  /** Unique in its document. An element gets a new id when its kind, label or row changes. */
  id: number;
  place: ControlRegion;
}

export interface ChildFrame {
  id: number;
  place: ControlRegion;
  /** How many of the parent's controls come before it. */
  after: number;
}

export interface LookOptions {
  /** Keeps the controls whose kind, label, row, value or address holds every word, and adds plain text that does. */
  query?: string;
  /** At most this many controls are described; the rest are only counted. */
  limit: number;
  /** What is out of view and cannot be listed may be passed over, and `total` is then an estimate. */
  isBrief?: boolean;
  /** Controls of menus and footers that are out of view are described only up to this rank. */
  menusUpTo?: number;
  /** By region: describing also stops once the lines so far are sure to take more characters than this. */
  characters?: Record<ControlRegion, number>;
  /** Also lists API-key and token fields, which can be written to and never read. */
  keyFields?: boolean;
  /** The text in view will be shown, so what is covered is left out of it. That takes a second pass over the page. */
  quotesProse?: boolean;
  /** Skeletons and spinners are waited for first. */
  awaitsLoading?: boolean;
  /** Selectors for elements to list, though they are no controls. */
  also?: string[];
}

/** How many characters of a label, a row or an address a snapshot's line shows. */
export const shownLengths = { label: 80, row: 80, repeatedRow: 40, url: 60, wholeUrl: 32 };

export const queryWords = (query: string): string[] => folded(query).split(/\s+/).filter(Boolean);

export interface InspectOptions {
  /** Leaves `figures` empty, which saves reading the page. Only a payment's claim is made from them. */
  skipsFigures?: boolean;
}

export interface ViewportReading {
  /** The text and field values in the viewport, so that secrets can be looked for outside the page's process. */
  text: string;
  /** What a screenshot must paint over: credential fields, and wherever one of the given secrets shows. */
  masks: Rect[];
}

export interface FrameView {
  title: string;
  /** Ranked: an open dialog's controls, then the viewport's, then the rest. */
  controls: FrameControl[];
  /** How many controls match, described or not. */
  total: number;
  /** The region in which `characters` ended the describing. */
  cutIn?: ControlRegion;
  withheld: CredentialKind[];
  blockers: PageBlocker[];
  /** The visible child frames. */
  frames: ChildFrame[];
  lists: PartialList[];
  /** The text of an open dialog and of alerts and status messages. */
  messages: string[];
  /** The first lines of text in the viewport, without the controls' own. */
  prose: string[];
  loading: LoadingSign[];
  /** If not, there is no need to ask for them after this look. */
  hasToasts?: boolean;
}

/** What page code can see in its own frame. */
export interface PageReader {
  look(options: LookOptions): FrameView;
  /** Fails with `stale_ref` unless the element is still there with the same kind, label and row. */
  inspect(id: number, options?: InspectOptions): ControlDetails | Failure;
  /** The same without what stands around the control, which on a large page is most of the work. */
  control(id: number): Control | Failure;
  requestClues(id: number): RequestClues | Failure;
  /** The whole text of the control's row and of the others in its list, whether or not they have such a control. */
  rowList(id: number): RowList | Failure;
  /** In lower case: words of the control's row that are nowhere else in its frame. */
  uniqueWordsInRow(id: number): string[] | Failure;
  /**
   * The visible text as Markdown, in pieces; a child frame's id stands where its text belongs.
   * On a large page, `unreadRestLine` stands for what follows `enough` characters, unless that is 0.
   * The frames after it are to be read too, since that reports their credentials.
   */
  read(enough?: number): (string | { frame: number })[];
  /** From now on, `read` leaves out what the markup gives away as adverts, clocks and counters. */
  leaveOutAsides(): void;
  loadingSigns(): LoadingSign[];
  /** Those that have gone since the last time, and those that are showing. */
  takeToasts(): Toast[];
  /** For each control, the part of it that can be seen in the viewport. */
  boxesInView(ids: number[]): (Rect | null)[];
  inView(secrets: string[]): ViewportReading;
  /** Whether there is a credential field, shown or not, in the document or else at or in the held element. */
  holdsCredentials(handle?: ElementHandle): boolean;
}

/**
 * Page code calls this function, where it exists, with a `CredentialReport` as JSON whenever a credential field
 * is found with a value or gets one. The filter can then mask the value wherever the page repeats it.
 */
export const credentialBinding = 'belayCredential';

export interface CredentialReport {
  /** The same for each report on one field, so that half-typed values can be dropped. */
  field: string;
  kind: CredentialKind;
  value: string;
}

/** What the person has selected in one frame. */
export interface FrameSelection {
  text: string;
  credentials: CredentialReport[];
  hasStorage: boolean;
}

/** What an element listens for. */
export type ListenerKind = 'click' | 'drop' | 'hover';

export interface ListenerSync {
  /** The nodes with listeners that page code does not know yet. */
  unknownNodes: number[];
  /** How many of the document's closed shadow roots it knows. */
  closedRoots: number;
}

/** How page code is told what only the DevTools protocol can see. Nodes go by their backend ids. */
export interface PageListenerIndex {
  /** The node that holds all that the document can show, and a mark that changes when another takes its place. */
  contentRoot(): [node: unknown, mark: number];
  /** Replaces what it knows about listeners, unless the mark is out of date. */
  setListeners(mark: number, listening: Record<number, ListenerKind>): ListenerSync | undefined;
  unknownNodes(ids: number[]): number[];
  /** Ties each id to its node, which is null if it is gone or belongs to a child frame. */
  addNodes(ids: number[], ...nodes: unknown[]): void;
}
