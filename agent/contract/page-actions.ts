import type { PageExportActions } from './copy.ts';
import type { Failure } from './failure.ts';
import type { ListRow, Rect } from './page.ts';

export interface Point {
  x: number;
  y: number;
}

/** Names one element for the length of an action. Unlike a control's id, it outlives a change of label. */
export type ElementHandle = number;

/** Where a child frame's viewport lies in its parent's. */
export interface FrameBox extends Point {
  scale: number;
  /** False when it is turned, mirrored or stretched, so that corner and scale do not describe it. */
  upright: boolean;
  /** The box around the whole frame element. */
  outline: Rect;
}

/**
 * What became of the input while a guard was up: all of it reached its element, only its start did, none of it did,
 * or none was seen in this frame. What did not reach the element was swallowed.
 */
export type InputOutcome = 'whole' | 'partial' | 'astray' | 'unseen';

/**
 * `typing` may go on in the text field that the page moves the focus to. A `drop` may end anywhere in the element's frame,
 * but never as a click. A `gesture` guards moves and the wheel too.
 */
export type GuardedInput = 'pointer' | 'double-click' | 'keys' | 'typing' | 'drop' | 'gesture';

/** Where an item stands: in which list, after which other, and in the page's pixels. */
export interface ItemPlace extends Point {
  list: string;
  index: number;
  count: number;
  after?: string;
}

export interface DragPlan {
  /** What to press: the item's handle, if it has one. */
  grip: ElementHandle;
  /** What to let go over, and where in its box, as shares of its width and height. */
  onto: ElementHandle;
  spot: Point;
  place: ItemPlace;
}

export interface AfterDrag {
  /** Missing if the item is no longer shown. */
  place?: ItemPlace;
  /** Two lists may have one name, or none. */
  isInOtherList: boolean;
  /** The page got a drop, or may have taken the release for one. */
  mayBeTaken: boolean;
}

export interface FieldState {
  /**
   * `rich` is an editable element, and `code` an editor that completes and indents what is typed. `keys` hears only key
   * events. `set` is for inputs that take no typed text: dates, times, colours and ranges.
   */
  entry: 'line' | 'lines' | 'rich' | 'code' | 'terminal' | 'keys' | 'set' | 'none';
  /** Its text only narrows a dropdown's options. */
  onlyFilters?: boolean;
  value: string;
  maxLength?: number;
  /** A slider's least and greatest value. */
  range?: [number, number];
}

export type ScrollDirection = 'up' | 'down' | 'left' | 'right' | 'top' | 'bottom';

/** An origin's local and session storage, as keys and values, and its IndexedDB, as names and copies. */
export interface PageStorage {
  origin: string;
  local: [string, string][];
  session: [string, string][];
  databases?: [string, string][];
  /** Something was left out. */
  isPartial?: boolean;
}

export interface StorageCopy {
  entries: [string, string][];
  isPartial: boolean;
}

/** What a page has beyond its address. `loadedAt` tells one load of that address from the next. */
export interface RestorablePageState {
  loadedAt: number;
  storage: PageStorage;
}

export interface Aim {
  points: Point[];
  box: Rect;
}

export const leftPointer: Failure = {
  code: 'covered',
  message: 'The control does not stay under the pointer. Wait, then take a snapshot.',
};

/** What page code does to prepare and to confirm an action in its own frame. Expected failures are `Refusal`s. */
export interface PageActions extends PageExportActions {
  hold(id: number): ElementHandle;

  /** Scrolls the element into view, and finds the points at which a pointer would reach it, best first. */
  aim(handle: ElementHandle, centre: boolean): Aim;
  /** The same for a control that is about to be held. Nothing, if it is disabled or covered. */
  tryAim(id: number): Aim | undefined;
  /** Whether a pointer at `point` reaches the element now. */
  isHitAt(handle: ElementHandle, point: Point): boolean;
  mustBeHitAt(handle: ElementHandle, point: Point): void;
  /** Whether the browser sends pointer input to this frame. */
  hasPointer(): boolean;
  /** Those of a child frame's points that nothing in this frame covers, in this frame's pixels. */
  uncoveredPoints(frame: number, points: Point[]): (Point | null)[];
  frameBox(frame: number): FrameBox;
  focus(handle: ElementHandle, selectAll: boolean): Rect;
  /** An element that has the focus keeps its caret. Tells whether text is selected. */
  focusAtEnd(handle: ElementHandle): Promise<boolean>;
  /** The id of the control that has the keyboard, or of the child frame that it is in. */
  focusedControl(): { id: number } | { frame: number };
  /** All of it, or a range of `exactText`. In a code editor, always all. */
  selectText(handle: ElementHandle, range?: [start: number, end: number]): Promise<void>;
  /** A field's text with its line breaks and indents, or any other element as Markdown. Nothing once it is gone. */
  exactText(handle: ElementHandle, milliseconds: number): Promise<string | undefined>;
  /** The same without invisible characters. */
  readControl(handle: ElementHandle, milliseconds: number): Promise<string>;
  /** The text of each rich editor in the frame. */
  editorTexts(): string[];

  planDrag(from: ElementHandle, to: ElementHandle): DragPlan;
  /** Nothing if the element is not at that point. */
  spotIn(handle: ElementHandle, spot: Point): Point | undefined;
  /** Nothing if the item is no longer shown. */
  afterDrag(handle: ElementHandle): AfterDrag;

  /** Whether there is a virtual list, a code editor or a terminal whose text is not all in the page. */
  isPartlyDrawn(): boolean;
  /** Gathers their text for the next `read`, up to about so many characters of each list. */
  readAhead(characters: number, milliseconds: number): Promise<void>;
  /** The rows of each virtual list. It is left scrolled as it was. */
  listRows(milliseconds: number): Promise<ListRow[][]>;
  showRow(list: number, offset: number): Promise<void>;

  /** For at most `milliseconds`, swallows the input that is not for `expected`. */
  guard(milliseconds: number, expected: { handle: ElementHandle; input: GuardedInput }): void;
  /** Whether any input has reached the frame since `guard`. */
  hasSeenInput(): boolean;
  unguard(): InputOutcome;

  field(handle: ElementHandle): FieldState;
  /** Sets an input that takes no typed text, and returns the text in the form that the input keeps it in. */
  setValue(handle: ElementHandle, text: string): string;
  /** Has the browser fire the `change` that a field owes for typed text. The field keeps the focus. */
  fireChange(handle: ElementHandle): void;
  leaveField(handle: ElementHandle): void;
  /** Offers a paste event, and tells whether the page took it. */
  paste(handle: ElementHandle, data: Record<string, string>): boolean;
  /** Nothing when the element has left the page, or has no such state. */
  isChecked(handle: ElementHandle): boolean | undefined;

  /** The options of a select, or those that a combobox or list shows now. */
  options(handle: ElementHandle): {
    native: boolean;
    /** `fills` is the text that an option of a `datalist` puts into its field. */
    options: { handle: ElementHandle; label: string; disabled: boolean; fills?: string }[];
  };
  /** Picks an option of a native select. */
  pick(handle: ElementHandle, option: ElementHandle): void;
  isPicked(handle: ElementHandle, option: ElementHandle): boolean;
  /** Whether a dropdown's face shows this as a choice. */
  isShown(handle: ElementHandle, label: string): boolean;
  /** Scrolls the virtual list that an option is in, and tells whether it could. */
  scrollOptions(option: ElementHandle, to: 'start' | 'next'): Promise<boolean>;

  scroll(to: ScrollDirection, handle?: ElementHandle): number;
  viewport(): { width: number; height: number };
  contentType(): string;
  hasStorage(): Promise<boolean>;
  restorableState(room: number): Promise<RestorablePageState>;
  title(): string;
  isClosing(): boolean;
  /** Resolves when the document has been parsed, or has loaded. */
  ready(stage: 'parsed' | 'loaded'): Promise<void>;
  /** Resolves when the document has stopped changing, or has shown that it will not. */
  quiet(): Promise<void>;
  /** Whether a download link was followed since the last call. No request shows for one. */
  startedDownload(): boolean;
}
