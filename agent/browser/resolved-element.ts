import type { Control } from '../contract/controls.ts';
import { Refusal } from '../contract/failure.ts';
import type { Rect } from '../contract/page.ts';
import type { Aim, ElementHandle, FrameBox, GuardedInput, InputOutcome } from '../contract/page-actions.ts';
import { type Call, callIn, evaluate, gone, type PageDocument, type World } from './document.ts';
import type { InputOperation } from './input-operation.ts';

/** How long a frame that the input is not meant for may take to raise its guard. */
const otherFramesMs = 250;
const firstPaintMs = 200;

/** The element that an action is working on. */
export interface ResolvedElement {
  action: InputOperation;
  document: PageDocument;
  handle: ElementHandle;
}

export interface ResolvedControl extends ResolvedElement {
  id: number;
  control: Control;
  aimed?: Aim;
}

/** With `aims`, the same message finds where a pointer would reach the control. */
export async function resolveRef(
  action: InputOperation,
  { document, id }: { document: PageDocument; id: number },
  aims = false,
): Promise<ResolvedControl> {
  // Aiming scrolls the page.
  action.check();
  const aiming: ['tryAim', number][] = aims ? [['tryAim', id]] : [];
  const [control, handle, aimed] = await document.callAll(['control', id], ['hold', id], ...aiming);
  return { action, document, handle, id, control, aimed };
}

export function mustBeEnabled({ control }: ResolvedControl): void {
  if (control.disabled) throw new Refusal('disabled', 'The control is disabled. Something else must be done first.');
}

export function mustBeEditable(held: ResolvedControl): void {
  mustBeEnabled(held);
  if (held.control.readonly) throw new Refusal('disabled', 'The control is read-only, and cannot be changed.');
}

/** Throws unless input may still be sent. */
export function mustBeLive({ action, document }: Omit<ResolvedElement, 'handle'>): void {
  action.check();
  if (!document.alive) throw gone();
}

/** The last step before a change that page code makes itself, with no input event for a guard to check. */
export async function commit(held: Omit<ResolvedElement, 'handle'>): Promise<void> {
  await held.action.watch(held.document);
  mustBeLive(held);
  held.action.committed = true;
}

/** A child frame's rectangle, in its parent's pixels. */
export function fromFrame({ x, y, width, height }: Rect, { scale, ...corner }: FrameBox): Rect {
  return { x: corner.x + x * scale, y: corner.y + y * scale, width: width * scale, height: height * scale };
}

export async function highlight({ action, document }: ResolvedElement, box: Rect): Promise<void> {
  let rect = box;
  for (const { owner } of document.lineage)
    if (owner) rect = fromFrame(rect, await owner.document.call('frameBox', owner.id));
  action.connection.port.highlight(rect);
}

/** The browser drops input until a new page has been drawn once. What no page has seen is safe to send again. */
export async function retryIfUnseen(
  { action }: ResolvedElement,
  send: () => Promise<InputOutcome>,
): Promise<InputOutcome> {
  let outcome = await send();
  for (let retries = 3; outcome === 'unseen' && retries > 0; retries--) {
    await action.pause(firstPaintMs);
    outcome = await send();
  }
  return outcome;
}

/** This needs no page code, only the listeners that every frame starts with. */
const swallowIn = (world: World, milliseconds: number): Promise<unknown> =>
  evaluate(world, '(milliseconds) => belaySwallowFor(milliseconds)', [milliseconds]);

/**
 * Sends input while every frame of the tab swallows whatever of it does not reach the held element.
 * `checks` are made first, in the message that raises the guard.
 */
export async function withInputGuard(
  held: ResolvedElement,
  input: GuardedInput,
  send: () => Promise<void>,
  checks: Call[] = [],
): Promise<InputOutcome> {
  const { action, document, handle } = held;
  const others = action.connection.frames.worlds.filter((world) => world !== document.world);
  // The guards outlast the step, and lapse by themselves if the tab is given back before they can be lowered.
  const lifetime = action.deadline.remaining + 1000;
  const lower = (): Promise<InputOutcome> => {
    for (const world of others) swallowIn(world, 0).catch(() => {});
    // A document that is gone was left because of the input.
    return callIn(document.world, 'unguard').catch(() => 'whole');
  };
  mustBeLive(held);
  try {
    const othersGuarded = Promise.allSettled(others.map((world) => swallowIn(world, lifetime)));
    await Promise.all([
      action.watch(document, ...checks, ['guard', lifetime, { handle, input }]),
      action.attempt(othersGuarded, otherFramesMs),
    ]);
    await send();
  } catch (error) {
    void lower();
    throw error;
  }
  return lower();
}
