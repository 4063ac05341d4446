// Hit testing: where a pointer reaches an element, in its own frame and through the frames around it.
import { Refusal } from '../../contract/failure.ts';
import { type Aim, type ElementHandle, type FrameBox, leftPointer, type Point } from '../../contract/page-actions.ts';
import { roleKindOf, visibleElementOf } from '../control-kinds.ts';
import { labelsOf } from '../fields.ts';
import { outlineOf, pictureOf } from '../image-maps.ts';
import { type Box, rectOf } from '../layout.ts';
import { frameElement } from '../refs.ts';
import { visibleTextOf } from '../text.ts';
import { elementAt, matches, selfAndAncestors } from '../tree.ts';
import { takesRoom } from '../visibility.ts';
import { faceOf, takesCode } from '../widget-faces.ts';
import { listedElement, requireUnchanged } from './held.ts';

const spread = [0.5, 0.15, 0.85];
/** A shape may fill little of the rectangle around it. */
const fineSpread = [0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8, 0.1, 0.9, 0.03, 0.97];
const ownsItsClicks = 'label[for], iframe';

export const aim = (handle: ElementHandle, centre: boolean): Aim => aimAt(requireUnchanged(handle), centre);

export function tryAim(id: number): Aim | undefined {
  const element = listedElement(id);
  try {
    return matches(element, ':disabled') ? undefined : aimAt(element, false);
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

function aimAt(element: Element, centre: boolean): Aim {
  if (element instanceof HTMLAreaElement) return aimAtArea(element);
  let obstacle: Element | undefined;
  // Scrolling to an editor's hidden input would shift what the editor has drawn.
  const isHidden = (target: Element): boolean => !!faceOf(target) && (takesCode(target) || !takesRoom(target));
  for (const target of clickTargetsOf(element).filter((target) => !isHidden(target))) {
    const position = centre ? 'center' : 'nearest';
    target.scrollIntoView({ block: position, inline: position, behavior: 'instant' });
    const candidates = [...target.getClientRects()].slice(0, 3).flatMap((rect) => pointsIn(rect));
    const points = candidates.filter((point) => activates(elementAt(point), element));
    if (points.length > 0) return { points, box: rectOf(target) };
    obstacle ??= candidates[0] && elementAt(candidates[0]);
  }
  throw covered(obstacle, element);
}

function aimAtArea(area: HTMLAreaElement): Aim {
  const picture = pictureOf(area);
  if (!picture) throw covered(undefined, area);
  picture.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
  // The picture may be larger than the window.
  const first = outlineOf(area, picture);
  if (pointsIn(first).length === 0) {
    scrollBy({ left: first.left - innerWidth / 4, top: first.top - innerHeight / 4, behavior: 'instant' });
  }
  const outline = outlineOf(area, picture);
  const candidates = pointsIn(outline, fineSpread);
  const points = candidates.filter((point) => elementAt(point) === area);
  if (points.length === 0) throw covered(candidates[0] && elementAt(candidates[0]), picture);
  const { left, top, right, bottom } = outline;
  return { points, box: { x: left, y: top, width: right - left, height: bottom - top } };
}

export function isHitAt(handle: ElementHandle, point: Point): boolean {
  return activates(elementAt(point), requireUnchanged(handle));
}

export function mustBeHitAt(handle: ElementHandle, point: Point): void {
  if (!isHitAt(handle, point)) throw new Refusal(leftPointer.code, leftPointer.message);
}

export function hasPointer(): boolean {
  return document.querySelector(':root:hover') !== null;
}

/** Whether a click on `hit` is a click on `element`, and on no other control that lies within it. */
export function activates(hit: Element | undefined, element: Element): boolean {
  if (!hit) return false;
  const ancestors = selfAndAncestors(hit);
  const targets = clickTargetsOf(element);
  const end = ancestors.findIndex((ancestor) => targets.includes(ancestor));
  if (end < 0) return false;
  return !ancestors.slice(0, end).some((between) => roleKindOf(between) || matches(between, ownsItsClicks));
}

/** A styled checkbox is often hidden, and used through its label. */
export function clickTargetsOf(element: Element): Element[] {
  if (element instanceof HTMLAreaElement) return [element];
  return [...new Set([element, visibleElementOf(element) ?? element, ...labelsOf(element)])];
}

export function uncoveredPoints(frame: number, points: Point[]): (Point | null)[] {
  const owner = ownerOf(frame);
  const { x, y, scale } = frameBox(frame);
  const outer = points.map((point) => ({ x: x + point.x * scale, y: y + point.y * scale }));
  const open = outer.map((point) => (elementAt(point) === owner ? point : null));
  if (open.some(Boolean)) return open;
  throw covered(outer[0] && elementAt(outer[0]), owner);
}

export function frameBox(frame: number): FrameBox {
  const owner = ownerOf(frame);
  const box = rectOf(owner);
  const style = getComputedStyle(owner);
  const scale = owner instanceof HTMLElement && owner.offsetWidth > 0 ? box.width / owner.offsetWidth : 1;
  const left = (owner.clientLeft + Number.parseFloat(style.paddingLeft)) * scale;
  const top = (owner.clientTop + Number.parseFloat(style.paddingTop)) * scale;
  return { x: box.x + left, y: box.y + top, scale, upright: selfAndAncestors(owner).every(isUpright), outline: box };
}

function isUpright(element: Element): boolean {
  const { transform, rotate, scale, zoom } = getComputedStyle(element);
  const { a, b, c, d } = new DOMMatrix(transform);
  return a > 0 && a === d && b === 0 && c === 0 && rotate === 'none' && !/[ -]/.test(scale) && zoom === '1';
}

function ownerOf(frame: number): Element {
  const owner = frameElement(frame);
  if (owner instanceof Element && owner.isConnected) return owner;
  throw new Refusal('stale_ref', 'The frame has left the page. Take a new snapshot.');
}

function pointsIn(rect: Box, fractions = spread): Point[] {
  const [left, top] = [Math.max(rect.left, 0), Math.max(rect.top, 0)];
  const [width, height] = [Math.min(rect.right, innerWidth) - left, Math.min(rect.bottom, innerHeight) - top];
  if (width < 2 || height < 2) return [];
  // A click event rounds its position, and is checked against the same point.
  return fractions.flatMap((down) =>
    fractions.map((across) => ({ x: Math.floor(left + width * across), y: Math.floor(top + height * down) })),
  );
}

function covered(obstacle: Element | undefined, element: Element): Refusal {
  const ancestors = selfAndAncestors(element);
  const layers = obstacle ? selfAndAncestors(obstacle).filter((layer) => !ancestors.includes(layer)) : [];
  if (layers.length === 0) {
    return new Refusal('covered', 'The pointer cannot reach the control. Take a snapshot to see what is open.');
  }
  const name = layers
    .toReversed()
    .map((layer) => visibleTextOf(layer, { limit: 80 }) || layer.ariaLabel)
    .find(Boolean);
  return new Refusal('covered', `${name ? JSON.stringify(name) : 'An overlay'} is in the way. Close it first.`);
}
