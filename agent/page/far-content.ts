// A snapshot lists a limited number of controls. Once it has enough, parts of the page that lie out of view are only counted.

import { impliedKindOf } from './control-kinds.ts';
import { dialogOnBackdrop } from './dialogs.ts';
import { keptQuery } from './kept-queries.ts';
import { displayOf, viewport } from './layout.ts';
import { childrenNear, stretchesOf } from './long-lists.ts';
import {
  firstChildElementOf,
  focusedElement,
  holdsMoreThan,
  knownRoots,
  matches,
  nativeProperty,
  nextElementOf,
  parentOf,
  shadowRootOf,
  tagAndClassOf,
} from './tree.ts';

/** None of these is passed over, since a screenshot must paint over some. */
const frames = 'iframe, frame';
const otherFormControls =
  'select, input, form button, [role=combobox], [role=checkbox], [role=radio], [role=switch], [role=slider]';
/** What ranks first or is reported wherever it lies. Of each kind, only the first few that are out of view matter. */
const noteworthy = [
  frames,
  'dialog, main, [role$=dialog], [role=main], [popover]',
  '[role=alert], [role=status], [aria-live], [role=menu], [role=listbox]',
  'textarea, [contenteditable], [role=textbox], [role=searchbox], [role=spinbutton], input:not([type=hidden], [type=checkbox], [type=radio], [type=submit], [type=button])',
  otherFormControls,
  'button, [role=button]',
];
const mostOfKind = 120;

const declaredControls = `:any-link, button, summary, select, textarea, input, [onclick], [contenteditable], [role$=box],
  [role=link], [role=button], [role$=radio], [role=switch], [role=slider], [role=tab], [role$=item], [role=option]`;

const plainControls = `:is(:any-link, button):not(:has(${declaredControls}))`;

/** In elements. A larger part is entered, and its children are judged one by one. */
const largestPart = 1500;
/** Each element of a part is measured, since a fixed one may be in view. After this many, a long list's items are taken to be alike. */
const mostMeasured = 3000;
/** Up to this many children may be the sections of a page. One is taken to be like the others only if its tag and class are. */
const mostSections = 200;

const { getBoundingClientRect, checkVisibility } = Element.prototype;
const isShown = (element: Element): boolean =>
  checkVisibility.call(element, { visibilityProperty: true, opacityProperty: true });

const isDrawn = (element: Element): boolean => checkVisibility.call(element) || displayOf(element) === 'contents';

/** Judged by its parent, since a checkbox or a file field that is not drawn may be seen through its label. */
const mayShow = (field: Element): boolean => !matches(field, '[type=hidden]') && isDrawn(parentOf(field) ?? field);

function placeOf(element: Element): 'nowhere' | 'in view' | 'out of view' {
  const { top, bottom, left, right } = getBoundingClientRect.call(element);
  if (top === bottom || left === right) return 'nowhere';
  const view = viewport();
  return top >= view.bottom || bottom <= 0 || left >= view.right || right <= 0 ? 'out of view' : 'in view';
}

/** The children of one element that have been counted. */
interface CountedList {
  items: number;
  controls: number;
  /** Set once the others are no longer measured: the children that may be in view. */
  near?: Set<Node>;
  /** The tags and classes of those that were measured, if the children may be sections. */
  kinds?: Set<string>;
}

export class FarContent {
  /** How many controls the parts that were passed over hold. Past `mostMeasured`, this is an estimate. */
  controls = 0;
  #measured = 0;
  /** Elements that hold something which the snapshot needs. */
  #needed: Set<Element> | undefined;
  readonly #lists = new Map<Element, CountedList>();

  /** Whether the element can be left out of the scan. If so, its controls have been counted. */
  passesOver(element: Element, parent: Element): boolean {
    const list = this.#listOf(parent);
    if (!list.near && this.#measured > mostMeasured && list.items >= 3 && stretchesOf(parent))
      list.near = new Set(childrenNear(parent, viewport()));
    if (
      list.near?.has(element) === false &&
      list.kinds?.has(tagAndClassOf(element)) !== false &&
      !this.#isNeeded(element)
    ) {
      this.controls += list.controls / list.items;
      return true;
    }
    const inside = placeOf(element) === 'out of view' && !this.#isNeeded(element) ? this.#countIn(element) : undefined;
    if (inside === undefined) return false;
    const controls = inside || Number(!!impliedKindOf(element));
    // Only the scan knows a control that has just a listener. If none were counted, a snapshot would seem complete.
    if (controls + this.controls === 0 && this.#measured <= mostMeasured) return false;
    list.kinds?.add(tagAndClassOf(element));
    list.items++;
    list.controls += controls;
    this.controls += controls;
    return true;
  }

  #listOf(parent: Element): CountedList {
    const list = this.#lists.get(parent) ?? {
      items: 0,
      controls: 0,
      kinds: nativeProperty(parent, 'childElementCount') <= mostSections ? new Set<string>() : undefined,
    };
    this.#lists.set(parent, list);
    return list;
  }

  #isNeeded(element: Element): boolean {
    return (this.#needed ?? this.#findNeeded()).has(element);
  }

  /** Nothing, if the part has to be entered. It reads no style and caches nothing, which is what makes it quick. */
  #countIn(part: Element): number | undefined {
    if (holdsMoreThan(part, largestPart)) return undefined;
    let controls = 0;
    const waiting = [part];
    for (let element = waiting.pop(); element; element = waiting.pop()) {
      this.#measured++;
      const place = placeOf(element);
      if (place === 'in view' || shadowRootOf(element) || element instanceof HTMLSlotElement)
        return void this.#need(element);
      if (place === 'nowhere' && getComputedStyle(element).display === 'none') continue;
      if (matches(element, declaredControls)) {
        controls += Number(isShown(element));
        // Its parts are no controls, and it is found by its own box.
        if (place === 'out of view' && matches(element, plainControls)) continue;
      } else if (element instanceof SVGElement) continue;
      for (let child = firstChildElementOf(element); child; child = nextElementOf(child)) waiting.push(child);
    }
    return controls;
  }

  #findNeeded(): Set<Element> {
    this.#needed = new Set();
    for (const selector of noteworthy) {
      const found = knownRoots()
        .values()
        .flatMap((root) => keptQuery(root, selector));
      let room = selector === frames ? Number.POSITIVE_INFINITY : mostOfKind;
      for (const element of found.filter(selector === otherFormControls ? mayShow : isDrawn)) {
        this.#need(element);
        if (placeOf(element) !== 'in view' && --room === 0) break;
      }
    }
    this.#need(focusedElement());
    this.#need(dialogOnBackdrop());
    return this.#needed;
  }

  #need(element: Element | undefined): void {
    for (let at = element; at && !this.#needed?.has(at); at = parentOf(at)) this.#needed?.add(at);
  }
}
