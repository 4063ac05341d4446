// One pass over the page, or a part of it, that finds its controls, frames and messages, and describes none of them.
import type { ControlKind } from '../contract/controls.ts';
import {
  hasHandCursor,
  impliedKindOf,
  isScroller,
  kindOf,
  labelsControl,
  listensForClicks,
  roleKindOf,
  visibleElementOf,
} from './control-kinds.ts';
import { isDialog } from './dialogs.ts';
import { FarContent } from './far-content.ts';
import { credentialOf, isField, isKeyField, isNativeField } from './fields.ts';
import { linkedAreasOf } from './image-maps.ts';
import { holdsValue } from './labels.ts';
import { boxOf, isRendered, viewport } from './layout.ts';
import { cached } from './layout-cache.ts';
import { listenerKindOf } from './listener-index.ts';
import { childElementsAsSeen, childrenAsSeen } from './seen-order.ts';
import { longestString } from './strings.ts';
import { attributeOf, isWithin, matches, nativeProperty, referencesOf, roleOf, tagOf, walk } from './tree.ts';
import { isVisible } from './visibility.ts';
import { faceOf, takesCode } from './widget-faces.ts';

export interface FoundControl {
  element: Element;
  kind: ControlKind | 'frame';
}

export interface ControlScan {
  /** Visible controls and child frames, in the page's order. */
  found: FoundControl[];
  /** The same, with the fields that can have write-only refs. */
  withKeyFields: FoundControl[];
  dialogs: Element[];
  notices: Element[];
  /** How many more controls lie in parts that were passed over. */
  unscanned: number;
}

/** Lets a scan leave out what cannot be listed anyway. */
export interface ScanQuota {
  add(control: FoundControl): void;
  /** Whether enough has been found to outrank all that is out of view in this element. */
  isMetIn(element: Element): boolean;
}

/** What has been seen so far. The difference between before and after an element tells what is inside it. */
interface Tally {
  controls: number;
  /** In square pixels. */
  controlArea: number;
  /** Characters of text outside any control. */
  looseText: number;
}

export const isFrame = (element: Element): boolean => tagOf(element) === 'iframe' || tagOf(element) === 'frame';

const liveValues = new Set<string | null>(['polite', 'assertive']);

const isNotice = (element: Element): boolean =>
  roleOf(element) === 'alert' ||
  roleOf(element) === 'status' ||
  // Whole sections are marked live too, and they are no messages.
  (liveValues.has(attributeOf(element, 'aria-live')) && !matches(element, ':has(table, li, a, img)'));

function isListItem(element: Element): boolean {
  const neighbours = [nativeProperty(element, 'previousElementSibling'), nativeProperty(element, 'nextElementSibling')];
  return (
    matches(element, 'tr, li, [role=row]') ||
    neighbours.some((other) => other?.className === element.className && listensForClicks(other))
  );
}

/** Tells an element that is itself operated from one that wraps a control, or listens on behalf of its content. */
function isControlItself(element: Element, kind: ControlKind, inside: Tally): boolean {
  const { width, height } = boxOf(element);
  const fillsViewport = width * height > viewport().right * viewport().bottom * 0.6;
  if (isScroller(element)) return true;
  if ((kind === 'option' || kind === 'menuitem') && inside.looseText === 0) return false;
  if (kind === 'area' && listenerKindOf(element) !== 'hover') return !fillsViewport || inside.controls === 0;
  if (inside.controls === 0) {
    return hasHandCursor(element) || (!fillsViewport && (inside.looseText <= longestString || isListItem(element)));
  }
  if (inside.looseText === 0 || fillsViewport || inside.controlArea > width * height * 0.7) return false;
  return isListItem(element) ? inside.controls <= 10 : hasHandCursor(element) && inside.controls <= 2;
}

/** A widget is listed once. Its parts stand around its control, at `since`. Those that remove a choice stay. */
function dropPartsOfWidget(control: Element, found: (FoundControl | undefined)[], since: number): void {
  const face = faceOf(control) ?? control;
  for (const step of [-1, 1])
    for (let index = since + step; index >= 0 && index < found.length; index += step) {
      const part = found[index]?.element;
      if (!part) continue;
      const wrapsFace =
        isWithin(face, part) && !isScroller(part) && !isListItem(part) && boxOf(part).height <= boxOf(face).height + 16;
      if (!isWithin(part, face) && !wrapsFace) break;
      if (!roleKindOf(part) && (takesCode(control) || isWithin(control, part))) found[index] = undefined;
    }
}

const isLabelOf = (element: Element, control: Element | undefined): boolean =>
  !!control &&
  !roleKindOf(element) &&
  holdsValue(control) &&
  referencesOf(control, 'aria-labelledby').includes(element);

export const scanControls = cached((root: Element): ControlScan => scanUpTo(root));

export function scanUpTo(root: Element, quota?: ScanQuota): ControlScan {
  const found: (FoundControl | undefined)[] = [];
  const scan: Pick<ControlScan, 'dialogs' | 'notices'> = { dialogs: [], notices: [] };
  const tally: Tally = { controls: 0, controlArea: 0, looseText: 0 };
  /** The controls that have a face, each with its place in `found`. */
  const faced: { element: Element; since: number }[] = [];
  /** How many declared controls and labels the walk is inside. */
  let enclosingControls = 0;
  /** How many elements the walk is inside whose content decides whether they are controls. */
  let undecided = 0;
  /** How many of those are small enough for each part of them to matter. */
  let undecidedAndSmall = 0;
  const far = new FarContent();

  function enterControl(): () => void {
    enclosingControls++;
    return () => enclosingControls--;
  }

  function enterImplied(element: Element, kind: ControlKind): () => void {
    const before = { ...tally };
    const index = found.push(undefined) - 1;
    const isSmall = Number(!isScroller(element) && boxOf(element).height < viewport().bottom * 2);
    undecided++;
    undecidedAndSmall += isSmall;
    return () => {
      undecided--;
      undecidedAndSmall -= isSmall;
      const inside = {
        controls: tally.controls - before.controls,
        controlArea: tally.controlArea - before.controlArea,
        looseText: tally.looseText - before.looseText,
      };
      if (!isControlItself(element, kind, inside)) return;
      found[index] = { element, kind };
      quota?.add({ element, kind });
      // A hover effect on a part must not keep the whole from being a button.
      if (kind === 'area') return;
      tally.controls++;
      tally.looseText = before.looseText;
    };
  }

  function enterDeclared(element: Element, kind: ControlKind): false | (() => void) {
    const credential = credentialOf(element);
    const visible = visibleElementOf(element);
    if (visible) {
      tally.controls++;
      tally.controlArea += boxOf(visible).width * boxOf(visible).height;
      if (faceOf(element)) faced.push({ element, since: found.length });
      if (!credential || (kind === 'textbox' && isKeyField(element))) found.push({ element, kind });
      if (!credential) quota?.add({ element, kind });
    }
    return !credential && !isField(element) && enterControl();
  }

  const countsText = (): boolean => enclosingControls === 0 && undecided > 0;

  walk(root, {
    childrenOf: (element) => (countsText() ? childrenAsSeen(element) : childElementsAsSeen(element)),
    enter(element, parent) {
      if (parent && enclosingControls + undecidedAndSmall === 0 && quota?.isMetIn(parent)) {
        const before = far.controls;
        const isPassed = far.passesOver(element, parent);
        tally.controls += far.controls - before;
        if (isPassed) return false;
      }
      // A field that is not rendered may still be seen through its label, or hold a credential.
      if (!isRendered(element) && !isNativeField(element)) return false;

      if (isDialog(element)) scan.dialogs.push(element);
      if (isNotice(element)) scan.notices.push(element);
      if (isFrame(element)) {
        if (isVisible(element)) found.push({ element, kind: 'frame' });
        return false;
      }
      // A map's areas are found at its picture, since the map itself may be anywhere, and hidden.
      if (tagOf(element) === 'area') return false;
      if (tagOf(element) === 'img')
        found.push(...linkedAreasOf(element).map((area) => ({ element: area, kind: kindOf(area) })));
      const declared = roleKindOf(element);
      if (declared) return enterDeclared(element, declared);
      if (labelsControl(element)) return enterControl();
      if (enclosingControls > 0) return tagOf(element) !== 'svg';
      const implied = impliedKindOf(element);
      return implied && isVisible(element) ? enterImplied(element, implied) : true;
    },
    text(node) {
      if (countsText()) tally.looseText += node.data.trim().length;
    },
  });
  for (const { element, since } of faced) dropPartsOfWidget(element, found, since);
  const withKeyFields = found
    .filter((entry) => entry !== undefined)
    .filter(({ element }, index, all) => !isLabelOf(element, all[index + 1]?.element));
  const open = withKeyFields.filter(({ element, kind }) => kind !== 'textbox' || !isKeyField(element));
  return { ...scan, found: open, withKeyFields, unscanned: Math.round(far.controls) };
}
