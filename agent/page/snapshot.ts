import type { ControlKind } from '../contract/controls.ts';
import {
  type ChildFrame,
  type ControlRegion,
  type FrameControl,
  type FrameView,
  type LookOptions,
  queryWords,
  shownLengths,
} from '../contract/page.ts';
import { blockersOf } from './blockers.ts';
import { isCheckable, kindOf } from './control-kinds.ts';
import { type ControlScan, scanUpTo } from './control-scan.ts';
import { describeControl, urlOf } from './describe.ts';
import { credentialKindsOf, isNativeField, isWithheld, pageCredentials } from './fields.ts';
import { labelOf } from './labels.ts';
import { boxOf, isInViewport, viewport } from './layout.ts';
import { loadingSigns } from './loading.ts';
import { looksOf } from './looks/describe.ts';
import { rowHasWords, wordsNotInControl } from './query.ts';
import { type Placed, ranked, scanQuota } from './ranking.ts';
import { frameIdOf, idOf, rowOf } from './refs.ts';
import { declaredRowOf, rowsAmong, shownRowTextOf } from './rows.ts';
import { hasWords, oneLine } from './strings.ts';
import { type Line, linesOf, visibleTextOf } from './text.ts';
import { textMatches } from './text-matches.ts';
import { hasToasts, noteSeen } from './toasts.ts';
import { findAll, matches, tagOf } from './tree.ts';
import { virtualLists } from './virtual-lists.ts';
import { isVisible } from './visibility.ts';

type PlacedControl = Placed & { kind: ControlKind };

const mostMessages = 5;
const mostProse = 4000;
/** Controls just past the limit are named too, to find out whether one that is listed shares its label with them. */
const lookahead = 20;

const isControl = (entry: Placed): entry is PlacedControl => entry.kind !== 'frame';

/** Links with one label and one address, like a product's picture and its name, need no telling apart. */
const leadToOnePage = (twins: Element[]): boolean =>
  twins.length <= 3 && twins.every((twin) => matches(twin, 'a[href*="/"]')) && new Set(twins.map(urlOf)).size === 1;

/** Finds the row of a control that shares its label with others. */
function twinRows(controls: PlacedControl[]): (control: Element) => Element | undefined {
  const elements = controls.map(({ element }) => element);
  // A tree's item and its own box have one label, and are told apart by their kinds.
  const nameOf = (element: Element): string => (isCheckable(element) ? '[ ]' : '') + labelOf(element);
  const byLabel = Map.groupBy(elements, nameOf);
  // A query asks for the rows of few labels.
  const finders = new Map<Element[], (control: Element) => Element | undefined>();
  return (control) => {
    const twins = byLabel.get(nameOf(control)) ?? [];
    if (twins.length < 2) return undefined;
    const finder = finders.get(twins) ?? (leadToOnePage(twins) ? declaredRowOf : rowsAmong(twins));
    finders.set(twins, finder);
    return finder(control);
  };
}

function messagesOf({ dialogs, notices }: ControlScan): string[] {
  const messages: string[] = [];
  for (const element of [...dialogs, ...notices]) {
    const text = visibleTextOf(element, { coversIn: element, seenOnly: true });
    if (!messages.some((message) => message.includes(text)) && text) messages.push(text);
    if (messages.length === mostMessages) break;
  }
  return messages;
}

/** The browser's own bubble, on the field that kept a form from being sent. */
function validationMessage(): string[] {
  const field = document.activeElement;
  if (!field || !isNativeField(field) || !matches(field, ':user-invalid')) return [];
  return [
    oneLine(
      isWithheld(field) ? 'A withheld field is empty or not valid.' : `${labelOf(field)}: ${field.validationMessage}`,
    ),
  ];
}

function proseOf({ found }: ControlScan, coversIn: Element | undefined): Line[] {
  const controls = new Set(found.flatMap(({ element, kind }) => (kind === 'area' ? [] : element)));
  const skip = (element: Element): boolean =>
    controls.has(element) || (boxOf(element).height > 0 && !isInViewport(element));
  const lines = linesOf(document.documentElement, { skip, near: viewport(), limit: mostProse, coversIn });
  return lines.filter(({ text }) => hasWords(text));
}

/** The scan, and after it the visible elements that match `selector` and are not in it yet. */
function withOthers(scan: ControlScan, selector: string): ControlScan {
  if (!selector) return scan;
  const known = new Set(scan.found.map(({ element }) => element));
  const others = findAll(document.documentElement, selector).filter((other) => !known.has(other) && isVisible(other));
  return { ...scan, found: [...scan.found, ...others.map((element) => ({ element, kind: kindOf(element) }))] };
}

/** Plain text ranks below the controls that a query finds. */
const afterControls = (entry: Placed): Placed => ({ ...entry, place: entry.place === 'dialog' ? 'dialog' : 'menu' });

function leastLengthOfAddress(url: string): number {
  const [, host, path = ''] = /^https?:\/\/([^/@]+)(\/.*)/.exec(url) ?? [];
  if (!host) return 0;
  if (host === location.host)
    return path.length <= shownLengths.wholeUrl && !path.includes('#') ? ` -> ${path}`.length : 0;
  const [name = ''] = host.split(':');
  const isOtherSite = !location.hostname.endsWith(name.split('.').slice(-2).join('.'));
  return ` -> ${name.slice(0, 80)}${isOtherSite ? ' (other site)' : ''}`.length;
}

/** The fewest characters that the control's line can take, unless a secret in it is masked. */
function leastLengthOf({ kind, label, looks, row, url = '' }: FrameControl): number {
  return (
    `e1 ${kind} ""\n`.length +
    Math.min(label.length, shownLengths.label) +
    leastLengthOfAddress(url) +
    (row && !looks ? ' in ""'.length + Math.min(row.length, shownLengths.repeatedRow) : 0)
  );
}

export function takeSnapshot(options: LookOptions): FrameView {
  const { query = '', limit, also = [], keyFields, quotesProse } = options;
  const words = queryWords(query);
  const { menusUpTo = limit } = options;
  const quota = options.isBrief && words.length === 0 ? scanQuota(limit + lookahead, menusUpTo + lookahead) : undefined;
  const scan = scanUpTo(document.documentElement, quota);
  const listed = keyFields ? { ...scan, found: scan.withKeyFields } : scan;
  const others = also.join();
  const all = ranked(withOthers(listed, others));
  if (words.length > 0) all.push(...ranked({ ...scan, found: textMatches(words, all) }).map(afterControls));
  const mayBeListed = ({ place }: Placed, rank: number): boolean =>
    rank < (place === 'menu' ? menusUpTo : limit) + lookahead;
  const twinRowOf = twinRows(
    all.filter(isControl).filter((entry, rank) => words.length > 0 || mayBeListed(entry, rank)),
  );
  const anyRowOf = (control: Element): Element | undefined => twinRowOf(control) ?? declaredRowOf(control);
  const controls: FrameControl[] = [];
  const frames: ChildFrame[] = [];
  let total = 0;
  let length = 0;
  let cutIn: ControlRegion | undefined;
  for (const entry of all) {
    const { element, place } = entry;
    if (!isControl(entry)) {
      frames.push({ id: frameIdOf(element), place, after: total });
      continue;
    }
    const format = others && matches(element, others) ? tagOf(element) : undefined;
    const inRow = wordsNotInControl(words, entry).filter((word) => word !== format);
    if (inRow.length > 0 && !rowHasWords(inRow, element, anyRowOf)) continue;
    if (total++ >= (place === 'menu' ? menusUpTo : limit)) continue;
    if (length > (options.characters?.[place] ?? Number.POSITIVE_INFINITY)) cutIn ??= place;
    if (cutIn) continue;
    const row = inRow.length > 0 ? anyRowOf(element) : twinRowOf(element);
    const text = row && shownRowTextOf(element, row);
    const id = idOf(element, row ?? rowOf(element));
    const control = {
      id,
      place,
      ...describeControl(element, entry.kind),
      ...looksOf(element),
      ...(format && { format }),
      ...(text && { row: text }),
    };
    controls.push(control);
    length += leastLengthOf(control);
  }
  const prose = proseOf(scan, quotesProse ? document.documentElement : undefined);
  noteSeen(
    [...prose, ...all.filter(({ place }) => place === 'viewport' || place === 'dialog')].map(({ element }) => element),
  );
  return {
    title: oneLine(document.title),
    controls,
    total: total + scan.unscanned,
    cutIn,
    withheld: credentialKindsOf(pageCredentials()),
    blockers: blockersOf(scan),
    frames,
    lists: virtualLists().map(({ drawn, length, isExact }) => ({ drawn, length, isExact })),
    messages: [...validationMessage(), ...messagesOf(scan)],
    prose: prose.map(({ text }) => text),
    loading: loadingSigns(),
    hasToasts: hasToasts(),
  };
}
