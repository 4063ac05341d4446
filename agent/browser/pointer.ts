import type { Protocol } from 'devtools-protocol';
import { Refusal } from '../contract/failure.ts';
import { type Aim, type InputOutcome, leftPointer, type Point } from '../contract/page-actions.ts';
import {
  highlight,
  mustBeEnabled,
  mustBeLive,
  type ResolvedControl,
  type ResolvedElement,
  retryIfUnseen,
  withInputGuard,
} from './resolved-element.ts';

/** Whatever covers or moves a control may be on its way out. */
const tries = 4;
/** Longer than a frame takes in a tab that is being drawn. */
const frameMs = 25;
/** How long a busy machine may take to draw a child frame where it has been scrolled to. */
const drawingMs = 2000;

export interface PointerPosition {
  /** In the pixels of the element's frame, and of the top frame. */
  inner: Point;
  outer: Point;
}

export interface ClickOptions {
  count?: 1 | 2;
  button?: 'left' | 'right';
}

/** Resolves with whether the whole of the click reached the control. If not, its press did. */
export async function click(held: ResolvedControl, options: ClickOptions = {}): Promise<boolean> {
  mustBeEnabled(held);
  if (held.control.kind === 'file') {
    throw new Refusal('wrong_kind', 'This control picks a file, which only the person can do.');
  }
  if (held.control.kind === 'select' && (await held.document.call('options', held.handle)).native) {
    throw new Refusal('wrong_kind', 'This is a dropdown. Use select.');
  }
  const isWhole = await tap(held, { ...options, aimed: held.aimed });
  await held.action.settle();
  return isWhole;
}

export async function hover(held: ResolvedElement): Promise<void> {
  await held.action.watch(held.document);
  await pointAt(held);
  await held.action.settle();
}

interface TapOptions extends ClickOptions {
  /** False for a click that only prepares the one that makes the change. */
  commits?: boolean;
  recheck?(): Promise<void>;
  /** For the first try, if it has only just been found. */
  aimed?: Aim;
}

/** Clicks, and tells whether all of that reached the element. When it throws, none did. */
export async function tap(held: ResolvedElement, options: TapOptions = {}): Promise<boolean> {
  const { count, recheck = () => held.action.step.recheck() } = options;
  const press = ({ inner, outer }: PointerPosition): Promise<InputOutcome> =>
    withInputGuard(held, count === 2 ? 'double-click' : 'pointer', () => pressAndRelease(held, outer, options), [
      ['mustBeHitAt', held.handle, inner],
    ]);
  let { aimed } = options;
  const outcome = await retryIfUnseen(held, () =>
    withPointerOn(held, press, recheck, aimed).finally(() => {
      aimed = undefined;
    }),
  );
  if (outcome === 'whole' || outcome === 'partial') return outcome === 'whole';
  throw new Refusal('covered', 'The page changed under the pointer, so nothing was clicked. Take a snapshot.');
}

/** For a click whose effect cannot be read back. */
export async function tapWhole(held: ResolvedElement): Promise<void> {
  if (!(await tap(held)))
    throw new Refusal('no_effect', 'The control changed while it was pressed, and got no click. Take a snapshot.');
}

async function pressAndRelease(
  held: ResolvedElement,
  point: Point,
  { count = 1, button = 'left', commits = true }: TapOptions,
): Promise<void> {
  mustBeLive(held);
  held.action.committed = commits;
  // A page may leave on any press or release.
  for (let clickCount = 1; clickCount <= count && held.document.alive; clickCount++) {
    const click = { ...point, button, clickCount };
    await mouse(held, { type: 'mousePressed', buttons: button === 'left' ? 1 : 2, ...click });
    if (held.document.alive) await mouse(held, { type: 'mouseReleased', buttons: 0, ...click });
  }
}

/** Moves the pointer onto the element, and makes sure that it is still there after `meanwhile`. */
export function pointAt(held: ResolvedElement, meanwhile?: () => Promise<void>): Promise<Point> {
  const confirm = ({ inner, outer }: PointerPosition): Promise<Point> =>
    held.document.call('mustBeHitAt', held.handle, inner).then(() => outer);
  return withPointerOn(held, confirm, meanwhile);
}

/** `use` must begin with `mustBeHitAt`. If that fails, the pointer follows the element, and it is tried again. */
async function withPointerOn<T>(
  held: ResolvedElement,
  use: (spot: PointerPosition) => Promise<T>,
  meanwhile?: () => Promise<void>,
  aimed?: Aim,
): Promise<T> {
  const { deadline } = held.action;
  const drawnBy = deadline.elapsed + Math.min(drawingMs, deadline.remaining / 2);
  for (let attempt = 1; ; attempt++) {
    let mayBeUndrawn = false;
    try {
      const spot = await aim(held, attempt > 1, attempt === 1 ? aimed : undefined);
      await moveTo(held, spot.outer);
      await meanwhile?.();
      if (!held.document.owner || (await isUnderPointer(held, spot))) return await use(spot);
      mayBeUndrawn = deadline.elapsed < drawnBy;
      throw new Refusal(leftPointer.code, leftPointer.message);
    } catch (error) {
      if ((attempt >= tries && !mayBeUndrawn) || !(error instanceof Refusal) || error.code !== 'covered') throw error;
      await Promise.all(held.document.lineage.map((frame) => held.action.attempt(frame.call('quiet'), 500)));
    }
  }
}

/** Chromium holds a move until the next frame, a second away in a covered tab. A second move makes it send the first. */
async function moveTo(held: ResolvedElement, point: Point): Promise<void> {
  const move = (): Promise<void> => mouse(held, { type: 'mouseMoved', ...point });
  const moved = move();
  const push = (): void => void move().catch(() => {});
  // Input is routed to a child frame by what was last drawn, so there the wait is needed.
  const pushing = held.document.owner ? setTimeout(push, frameMs) : void push();
  await moved.finally(() => clearTimeout(pushing));
}

/** Scrolls the element into view, and finds a point where it is on top, in its own frame and in all around it. */
export async function aim(held: ResolvedElement, centre: boolean, aimed?: Aim): Promise<PointerPosition> {
  mustBeLive(held);
  const { points, box } = aimed ?? (await held.document.call('aim', held.handle, centre));
  const spot = await toTopFrame(held, points);
  await highlight(held, box);
  return spot;
}

export async function toTopFrame({ document }: ResolvedElement, points: Point[]): Promise<PointerPosition> {
  let spots = points.map((point) => ({ inner: point, outer: point }));
  for (const { owner } of document.lineage) {
    if (!owner) break;
    const open = await owner.document.call(
      'uncoveredPoints',
      owner.id,
      spots.map(({ outer }) => outer),
    );
    spots = spots.flatMap(({ inner }, index) => (open[index] ? [{ inner, outer: open[index] }] : []));
  }
  if (!spots[0]) throw new Refusal('covered', 'The pointer cannot reach the control. Take a snapshot.');
  return spots[0];
}

export async function isUnderPointer(held: ResolvedElement, { inner, outer }: PointerPosition): Promise<boolean> {
  if (!(await held.document.call('isHitAt', held.handle, inner))) return false;
  if (!held.document.owner) return true;
  // The browser routes input to frames by what it last drew, which lags behind a scroll.
  const now = (await toTopFrame(held, [inner])).outer;
  return Math.hypot(now.x - outer.x, now.y - outer.y) < 1 && held.document.call('hasPointer');
}

export async function mouse(held: ResolvedElement, event: Protocol.Input.DispatchMouseEventRequest): Promise<void> {
  const devtools = await held.action.devtools();
  mustBeLive(held);
  await held.action.sent(devtools.send('Input.dispatchMouseEvent', event));
}
