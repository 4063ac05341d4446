// Text that shows for a moment between two calls. A page is watched only while the agent works in it.
import type { Toast } from '../contract/page.ts';
import type { Point } from '../contract/page-actions.ts';
import { isField, isWithheld } from './fields.ts';
import { boxOf, isInViewport, positionOf, styleOf } from './layout.ts';
import { cached, withLayoutCache } from './layout-cache.ts';
import { isItem } from './list-items.ts';
import { withoutDigits } from './strings.ts';
import { type Line, linesOf } from './text.ts';
import { knownRoots, matches, parentOf, selfAndAncestors, walk } from './tree.ts';
import { isFace } from './widget-faces.ts';

/** Marked as a message, floating over the page, or within it. The last counts only soon after some input. */
type Sort = 'declared' | 'floating' | 'inline';

interface Sighting extends Line {
  id: number;
  root: Element;
  sort: Sort;
  cameAt: number;
  /** It was showing at a call. */
  wasOffered?: boolean;
}

const tickMs = 100;
/** How long a changed element may take to fade or slide in. */
const entranceMs = 1000;
const afterInputMs = 5000;
/** What stays for longer is part of the page. */
const longestLifeMs = 60_000;
/** The watch ends when no call has come for this long, as in a tab that was given back. */
const leaseMs = 15 * 60_000;
/** Of each tick, so that a page which never rests is not slowed down. */
const budgetMs = 8;
const most = { changed: 1000, parts: 60, lines: 6, inline: 20, kept: 50 };

const declared = '[role=alert], [role=status], [aria-live=polite], [aria-live=assertive], output';
const noMessage = `dialog, nav, select, textarea, input:not([type=button]), [contenteditable], [role=dialog],
  [role=tooltip], [role=menu], [role=listbox], [role=option], [role=log], [role=timer], [role=marquee]`;
const inputEvents = ['pointerdown', 'pointerover', 'keydown', 'scroll'];

/** Elements that have changed and have shown no new text yet. `isNew` is false if only an attribute did. */
const changed = new Map<Element, { at: number; isNew: boolean }>();
const rewrites = new WeakMap<Element, number>();
/** Kept from before an element was removed. */
const parents = new WeakMap<Element, Element | undefined>();
/** The copies of dragged items, and when each was last seen to follow the pointer. */
const ghosts = new WeakMap<Element, number>();
let draggedTo: Point | undefined;
let showing: Sighting[] = [];
let gone: Sighting[] = [];
let seenAtLastLook = new WeakSet<Element>();
let watched = new WeakSet<Node>();
let observer: MutationObserver | undefined;
let isTicking = false;
let lastId = 0;
const last = { call: 0, press: Number.NEGATIVE_INFINITY, input: Number.NEGATIVE_INFINITY };

function noteInput({ type }: Event): void {
  last.input = performance.now();
  if (type.endsWith('down')) last.press = last.input;
}

function notePointer({ buttons, x, y }: PointerEvent): void {
  draggedTo = buttons > 0 ? { x, y } : undefined;
}

export function watchToasts(): void {
  last.call = performance.now();
  observer ??= new MutationObserver(noteChanges);
  for (const type of inputEvents) addEventListener(type, noteInput, { capture: true, passive: true });
  for (const type of ['pointermove', 'pointerup', 'pointercancel'] as const)
    addEventListener(type, notePointer, { capture: true, passive: true });
  for (const root of knownRoots().filter((root) => !watched.has(root))) {
    watched.add(root);
    const attributeFilter = ['class', 'style', 'hidden', 'open', 'aria-hidden', 'data-state'];
    observer.observe(root, { subtree: true, childList: true, characterData: true, attributeFilter });
  }
}

/** What was in view already does not come anew when its style changes, as when it fades out. */
export function noteSeen(elements: Element[]): void {
  catchUp();
  seenAtLastLook = new WeakSet(elements);
}

function catchUp(): void {
  watchToasts();
  const records = observer?.takeRecords() ?? [];
  if (records.length > 0) noteChanges(records);
  if (changed.size + showing.length > 0) review();
}

function noteChanges(records: MutationRecord[]): void {
  const at = performance.now();
  if (at - last.call > leaseMs) {
    observer?.disconnect();
    watched = new WeakSet();
    return;
  }
  for (const { type, target, addedNodes } of records.slice(-most.changed))
    for (const node of type === 'childList' ? addedNodes : [target]) {
      const element = node instanceof Element ? node : node.parentElement;
      if (!element) continue;
      if (changed.size >= most.changed) changed.delete(changed.keys().next().value ?? element);
      changed.set(element, { at, isNew: type !== 'attributes' || !!changed.get(element)?.isNew });
    }
  if (!isTicking) setTimeout(tick, tickMs / 2);
  isTicking = true;
}

function tick(): void {
  isTicking = changed.size + showing.length > 0;
  if (isTicking) setTimeout(tick, changed.size > 0 ? tickMs : tickMs * 3);
  review();
}

/** The element that holds its first words, unless it is too large to be a message. */
function firstWordsIn(root: Element): Element | undefined {
  let [parts, found]: [number, Element | undefined] = [0, undefined];
  walk(root, {
    enter: (element) => ++parts > 0 && !matches(element, 'style, script, svg'),
    text(node, parent) {
      if (/\p{L}/u.test(node.data)) found ??= parent;
    },
    done: () => parts > most.parts,
  });
  return parts > most.parts ? undefined : found;
}

/** An app's whole frame may be fixed too. A layer for toasts is small, or lets the pointer through. */
const floats = cached((element: Element): boolean => {
  const position = positionOf(element);
  if (position !== 'fixed' && !(position === 'absolute' && parentOf(element) === document.body)) return false;
  return boxOf(element).height < innerHeight / 2 || styleOf(element).pointerEvents === 'none';
});

function isGhost(element: Element): boolean {
  const { left, top, right, bottom, height } = boxOf(element);
  const { x = Number.NaN, y = Number.NaN } = draggedTo ?? {};
  if (x >= left && x <= right && y >= top && y <= bottom && height < innerHeight / 2)
    ghosts.set(element, performance.now());
  // It may glide into its place once it is dropped.
  return performance.now() - (ghosts.get(element) ?? Number.NEGATIVE_INFINITY) < entranceMs;
}

function sortOf(element: Element): Sort | undefined {
  const lineage = selfAndAncestors(element, 12);
  const holder = lineage.find((at) => matches(at, declared)) ?? lineage.find(floats);
  const inside = holder ? lineage.slice(0, lineage.indexOf(holder) + 1) : lineage;
  if (isWithheld(element) || inside.some((at) => isField(at) || isFace(at))) return undefined;
  if (holder && matches(holder, declared)) return matches(holder, ':has(table)') ? undefined : 'declared';
  if (holder) {
    const isOperated = matches(holder, `button, :has(${noMessage})`) || inside.some((at) => matches(at, noMessage));
    return isOperated || isGhost(holder) ? undefined : 'floating';
  }
  const isContent = (at: Element): boolean =>
    isItem(at) ||
    matches(at, 'a, button, [role=button], [role=tooltip], [role=menu], [role=option], [aria-hidden=true]');
  return performance.now() - last.press < afterInputMs && !lineage.some(isContent) ? 'inline' : undefined;
}

const linesIn = cached((root: Element): Line[] =>
  root.isConnected
    ? linesOf(root, { limit: 2000, skip: (part) => matches(part, 'button'), coversIn: root, seenOnly: true }).filter(
        ({ text, element }) => /\p{L}.*\p{L}/u.test(text) && isInViewport(element),
      )
    : [],
);

/** Tells whether the element shows any text yet. */
function noteArrivals(root: Element, sort: Sort, isNew: boolean): boolean {
  const lines = linesIn(root);
  if (lines.length > most.lines) return true;
  const now = performance.now();
  for (const line of lines) {
    const wasSeen = selfAndAncestors(line.element, 4).some((at) => seenAtLastLook.has(at));
    const known = showing.find(({ element }) => element === line.element);
    if ((wasSeen && !isNew) || showing.some(({ element, text }) => element === line.element && text === line.text))
      continue;
    const isRewritten = !!known && !linesIn(root).some(({ text }) => text === known.text);
    if (isRewritten) rewrites.set(line.element, (rewrites.get(line.element) ?? 0) + 1);
    // A count that runs is one message, and text that keeps changing in its place is a ticker.
    if (isRewritten && withoutDigits(known.text) === withoutDigits(line.text) && now - known.cameAt < 1500)
      Object.assign(known, { text: line.text, cameAt: now });
    else if (sort === 'declared' || (rewrites.get(line.element) ?? 0) < 3)
      showing = [...showing.slice(1 - most.kept), { ...line, id: ++lastId, root, sort, cameAt: now }];
  }
  return lines.length > 0;
}

function isMessage({ root, sort, text, wasOffered }: Sighting, arrived: Set<Element | undefined>): boolean {
  // "Saving…" is over once it has gone.
  if (/^\S+( \S+){0,2} ?(…|\.\.\.)$/.test(text)) return false;
  if (sort === 'declared') return true;
  const wasDismissed = wasOffered && performance.now() - last.input < 800;
  return sort === 'floating' ? !wasDismissed : !wasOffered && !arrived.has(parents.get(root));
}

function review(): void {
  withLayoutCache(() => {
    const start = performance.now();
    const candidates: { root: Element; sort: Sort; isNew: boolean }[] = [];
    for (const [root, { at, isNew }] of [...changed].reverse()) {
      const isLate =
        performance.now() - start > budgetMs && !matches(root, declared) && parentOf(root) !== document.body;
      const first = !isLate && root.isConnected && firstWordsIn(root);
      const sort = first ? sortOf(first) : undefined;
      if (sort) candidates.unshift({ root, sort, isNew });
      if ((!sort && !isLate) || start - at > entranceMs) changed.delete(root);
      if (first === undefined && isNew)
        for (const inner of Element.prototype.querySelectorAll.call(root, declared).values().take(most.lines))
          changed.set(inner, { at, isNew });
    }
    const isRedrawn = candidates.filter(({ sort }) => sort === 'inline').length > most.inline;
    // Where other text has taken its place, text within the page was content, such as a slide or a placeholder.
    const arrived = new Set<Element | undefined>();
    for (const { root, sort, isNew } of candidates) {
      if (!(sort === 'inline' && isRedrawn) && !noteArrivals(root, sort, isNew)) continue;
      changed.delete(root);
      parents.set(root, parentOf(root));
      arrived.add(parentOf(root)).add(root);
    }
    showing = showing.filter((sighting) => {
      const { root, element, text, cameAt, sort } = sighting;
      if (start - cameAt > longestLifeMs || (sort === 'floating' && isGhost(root))) return false;
      if (linesIn(root).some((line) => line.text === text)) return true;
      for (const at of selfAndAncestors(element, 4)) seenAtLastLook.delete(at);
      const isScrolledAway = element.isConnected && linesOf(root, { limit: 2000 }).some((line) => line.text === text);
      if (isMessage(sighting, arrived) && !(isScrolledAway && sort === 'inline'))
        gone = [...gone.slice(1 - most.kept), sighting];
      return false;
    });
  });
}

export const hasToasts = (): boolean => gone.length + showing.length > 0;

/** Those that have gone since the last time, and those that are showing. */
export function takeToasts(): Toast[] {
  catchUp();
  const toasts = [...gone.splice(0), ...showing].map((sighting) => ({
    id: sighting.id,
    text: sighting.text,
    ageMs: performance.now() - sighting.cameAt,
    isGone: !showing.includes(sighting),
  }));
  for (const sighting of showing) sighting.wasOffered = true;
  return toasts.toSorted((one, other) => one.id - other.id);
}
