// What the browser layer offers to tools and the action path. Expected failures are thrown as `Refusal`s.
import type { Control, ControlDetails, CredentialKind, PageBlocker, RequestClues } from '../contract/controls.ts';
import type {
  ControlRegion,
  CredentialReport,
  InspectOptions,
  LoadingSign,
  LookOptions,
  PartialList,
  RowList,
} from '../contract/page.ts';
import type { PageStorage, RestorablePageState } from '../contract/page-actions.ts';
import type { TabConnection } from './connection.ts';
import type { Deadline } from './deadline.ts';
import type { DragOutcome } from './drag.ts';
import type { FillOptions } from './fill.ts';
import type { InputOperation } from './input-operation.ts';
import type { Operation } from './operation.ts';
import type { ClickOptions } from './pointer.ts';
import type { Devtools, DialogReply, HeldRequest, PageDialog, ProfilePort, TabPort } from './port.ts';
import type { ResolvedControl } from './resolved-element.ts';
import type { PictureOptions } from './screenshot.ts';
import type { MessageOrigin } from './wire-watch.ts';

/** One DevTools session of a guarded tab: the top frame's, or that of a frame in another process. */
export interface DevtoolsSession {
  tab: Tab;
  connection: TabConnection;
  devtools: Devtools;
  top: boolean;
  /** Aborts when the frame goes, or the tab is closed or given back. */
  gone: AbortSignal;
}

/** Whether a message may leave. With `later` it waits, but the tab does not: `gone` aborts if the page gives it up. */
export type RequestVerdict = boolean | { later(gone: AbortSignal): Promise<boolean> };

/** The decisions that the browser layer leaves to its owner. */
export interface TabPolicy {
  /** Every message of every tab, pop-ups included, before it leaves. The tab's steps wait for a promise. */
  request(
    tab: Tab,
    request: HeldRequest,
    origin: () => Promise<MessageOrigin | undefined>,
  ): boolean | Promise<RequestVerdict>;
  /** URL patterns of the WebSockets that must not connect. */
  blockedSockets?(): string[];
  /** The path to save to, or nothing to cancel. */
  download(tab: Tab, download: { url: string; filename: string }): Promise<string | undefined>;
  /** Whether a child frame's content may be seen. `url` is the address that gives the frame its origin. */
  mayRead(tab: Tab, url: string): boolean;
  /** While true, page dialogs go to the person, and no notices, console lines or requests are recorded. */
  personInControl(): boolean;
  /** The outgoing filter, if there are secrets. Text is searched after it, or guesses could spell a secret out. */
  mask?(text: string): string;
  /** Whether API-key and token fields get write-only refs. */
  listsKeyFields?(): boolean;
  credential(report: CredentialReport): void;
  touched(tab: Tab): void;
  /** The session is not used until this has resolved. */
  session?(session: DevtoolsSession): Promise<unknown>;
  /** Selectors for elements that get refs, though they are no controls. */
  alsoListed?(): string[];
  /** A ref that this conversation has never used. */
  nextRef(): string;
}

export interface ActionOptions {
  deadline: Deadline;
  /** What the deadline is extended to when the step loads a page. */
  loadMs: number;
  /** Called once the pointer or the focus is in place, just before the input that makes the change. Throws to call it off. */
  recheck(): Promise<void>;
  /** The action that the step is part of. Messages that its input sets off come with its `id`. */
  cause?: { id: number; noteTimers(dueMs: number[]): void };
}

export interface TabFillOptions extends FillOptions {
  /** With it, a dropdown's option is picked as by `select`. */
  approveOption?(label: string): Promise<boolean>;
}

export interface ListedControl extends Control {
  ref: string;
  place: ControlRegion;
}

export interface PageView {
  title: string;
  url: string;
  /** Ranked, across all frames that may be read. */
  controls: ListedControl[];
  total: number;
  /** The region in which `characters` ended the describing. */
  cutIn?: ControlRegion;
  withheld: CredentialKind[];
  blockers: PageBlocker[];
  lists: PartialList[];
  messages: string[];
  prose: string[];
  loading: LoadingSign[];
  /** The addresses of visible frames that the policy kept closed. */
  closedFrames: string[];
}

/** A live control. */
export interface InspectedControl extends ControlDetails {
  ref: string;
  /** The address that gives the control's frame its origin. */
  frameUrl: string;
}

/** Something that happened beside what a step set out to do. Each is reported once. */
export type TabNotice =
  | { kind: 'popup'; tab: Tab }
  | { kind: 'closed'; tab: Tab }
  /** Without `savedTo` it was blocked. */
  | { kind: 'download'; filename: string; savedTo?: string }
  /** It was allowed, and did not arrive. */
  | { kind: 'broken-download'; filename: string };

export interface ArrivingDownload {
  filename: string;
  /** Resolves once its notice can be taken. */
  ended: Promise<void>;
}

export interface NetworkEntry {
  method: string;
  url: string;
  status?: number;
  bytes?: number;
  error?: string;
}

export interface ReadOptions {
  /**
   * The part that the caller will show. A later part than last time gets the same text again, unless the tab has acted
   * or loaded since, so that the parts fit and cost one reading.
   */
  page?: number;
  /** What the deadline is extended to for a PDF, a virtual list or an editor. */
  longMs?: number;
  /** A virtual list is read whole for a search. */
  isSearch?: boolean;
  /** A large page's text may stop after this many characters. It then ends with `unreadRestLine`. */
  enough?: number;
}

/**
 * One tab under the agent's guard. Each action uses trusted input, confirms its effect, and returns once the
 * requests that it caused have been sent and the page has settled, or at once when the page opens a dialog.
 * While a dialog is open, all that needs the page fails with `dialog_open`.
 */
export interface Tab {
  /** `t1`, `t2`: how the model names it. */
  readonly id: string;
  readonly port: TabPort;
  /** The page's open alert, confirm, prompt or beforeunload box. */
  readonly dialog: PageDialog | undefined;
  url(): string;
  title(deadline: Deadline): Promise<string>;

  look(options: LookOptions, deadline: Deadline): Promise<PageView>;
  /** The page, or PDF, as Markdown. */
  read(deadline: Deadline, options?: ReadOptions): Promise<string>;
  /** The signs of loading that the last `read` had waited for in vain. */
  readonly loadingAtRead: LoadingSign[];
  /** The toasts that came after the time `since` and have gone, filtered, each once. `result` is what they are added to. */
  takeToasts(result: string, since: number, deadline: Deadline): Promise<string[]>;
  /** A field's or an editor's exact text, or any other control as Markdown. */
  readControl(ref: string, deadline: Deadline): Promise<string>;
  /** Scrolls a virtual list to the first row that matches, and tells whether there is one. */
  seek(query: string, deadline: Deadline, longMs: number): Promise<boolean>;
  focusedRef(deadline: Deadline): Promise<string>;
  /** A PNG of the viewport, with credential fields, closed frames and what `secretsIn` finds painted over. */
  screenshot(
    secretsIn: (text: string) => string[],
    deadline: Deadline,
    options?: PictureOptions & { refs?: boolean },
  ): Promise<Buffer>;
  inspect(ref: string, deadline: Deadline, options?: InspectOptions): Promise<InspectedControl>;
  requestClues(ref: string, deadline: Deadline): Promise<RequestClues>;
  rowList(ref: string, deadline: Deadline): Promise<RowList>;
  uniqueWordsInRow(ref: string, deadline: Deadline): Promise<string[]>;
  /** Whether the page that is showing has had no input from the agent. */
  readonly isBeforeInput: boolean;
  /** Whether the page's origin keeps anything in local storage, session storage or IndexedDB. */
  hasStorage(deadline: Deadline): Promise<boolean>;
  /** Nothing, if the page cannot answer just now. */
  memory(deadline: Deadline, room: number): Promise<RestorablePageState | undefined>;
  /** Each origin gets its storage back when this tab next loads it, before its scripts run. */
  restoreStorage(saved: PageStorage[], deadline: Deadline): Promise<void>;
  console(): { level: string; text: string }[];
  network(): NetworkEntry[];

  /** Dismisses an open dialog. Resolves false when the policy refused the load, and the tab stayed where it was. */
  navigate(url: string, step: ActionOptions): Promise<boolean>;
  /** Where `back` would go. */
  previousUrl(deadline: Deadline): Promise<string | undefined>;
  back(step: ActionOptions): Promise<void>;
  /** Scrolls the page, or the container at or around `ref`. Resolves with how far down it now is, from 0 to 1. */
  scroll(
    to: 'up' | 'down' | 'left' | 'right' | 'top' | 'bottom',
    ref: string | undefined,
    step: ActionOptions,
  ): Promise<number>;
  /** Waits until `text` shows, or no longer does; with no text, until the page settles. */
  wait(until: { text?: string; gone?: boolean }, step: ActionOptions): Promise<void>;

  /** False if the control changed or moved after the press, and so did not get the rest. */
  click(ref: string, step: ActionOptions, options?: ClickOptions): Promise<boolean>;
  hover(ref: string, step: ActionOptions): Promise<void>;
  /** Replaces the field's text. A line break is never the Enter key. A field that gets a secret becomes write-only. */
  fill(ref: string, text: string, step: ActionOptions, options?: TabFillOptions): Promise<'filled' | 'filtered'>;
  /** Presses a key for each character. `text` has no line break or tab. */
  type(ref: string, text: string, step: ActionOptions): Promise<void>;
  /** Pastes rows into a grid or editor, without the system clipboard. Cells that look like formulas stay text. */
  pasteTable(ref: string, rows: string[][], step: ActionOptions): Promise<void>;
  /** `approveOption` sees the option, once it is found and before it is picked. It throws to call it off, and tells whether it asked. */
  select(
    ref: string,
    option: string,
    step: ActionOptions,
    approveOption: (label: string) => Promise<boolean>,
  ): Promise<void>;
  check(ref: string, checked: boolean, step: ActionOptions): Promise<void>;
  /** `key` is one that `parseKey` accepts. It reaches the control at `ref` and no other. */
  press(ref: string, key: string, step: ActionOptions): Promise<void>;
  /** The field that was last written in, if it still has the focus and no key has ended the entry. It is given once. */
  takeUnfinishedField(deadline: Deadline): Promise<string | undefined>;
  leaveField(ref: string, step: ActionOptions): Promise<void>;
  drag(ref: string, onto: string, step: ActionOptions): Promise<DragOutcome | undefined>;
  answerDialog(reply: DialogReply, step: ActionOptions): Promise<void>;
  /** Leaves the page's open boxes for the person to answer. */
  cedeDialogs(): void;

  /** For opt-ins, what the methods above are built on: reading the tab, acting on it, and acting on a live control. */
  observe<T>(deadline: Deadline, work: (operation: Operation) => Promise<T>): Promise<T>;
  act(step: ActionOptions, work: (action: InputOperation) => Promise<void>): Promise<void>;
  /** Resolves with nothing if the work's own effect, such as a dialog, cuts it short. */
  use<T>(ref: string, step: ActionOptions, work: (held: ResolvedControl) => Promise<T>): Promise<T | undefined>;
}

/** The tabs of one conversation. */
export interface Browser {
  readonly tabs: readonly Tab[];
  /** Where tools act. A new tab or pop-up becomes current; when it closes, its opener does. */
  readonly current: Tab | undefined;
  open(profile: ProfilePort): Promise<Tab>;
  /** Puts the guard on a tab that the person gave, and makes it current. */
  adopt(port: TabPort): Promise<Tab>;
  switchTo(tab: Tab): void;
  /** Takes the guard off a tab, and leaves it open. */
  release(tab: Tab): Promise<void>;
  /** The allowed downloads that are under way. They outlive their tabs. */
  readonly arriving: readonly ArrivingDownload[];
  takeNotices(only?: 'downloads'): TabNotice[];
}
