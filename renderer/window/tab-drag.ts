import type { PointerEvent as ReactPointerEvent } from 'react';
import { request } from '../ipc/bridge.ts';

/** A shorter movement is an unsteady click, not a drag. */
const dragThresholdPx = 6;
/** A tab that is let go further than this from its strip leaves the window. */
const tearOffPx = 48;

/** Where the tab belongs when the pointer is at `x`. */
export function tabIndexAt(x: number, tab: string): number {
  return [...document.querySelectorAll<HTMLElement>('.tab')].filter((other) => {
    const { left, width } = other.getBoundingClientRect();
    return other.dataset.tab !== tab && left + width / 2 < x;
  }).length;
}

/** Moves the tab along the strip for as long as the button is held, or out of the window. */
export function dragTab(tab: string, { currentTarget: element, clientX: start, button }: ReactPointerEvent): void {
  const strip = element.parentElement;
  if (button !== 0 || !strip) return;
  const ended = new AbortController();
  let requestedIndex: number | undefined;
  const isOutside = ({ clientX, clientY }: PointerEvent): boolean => {
    const { top, bottom } = strip.getBoundingClientRect();
    return clientY < top - tearOffPx || clientY > bottom + tearOffPx || clientX < 0 || clientX > innerWidth;
  };
  const move = (event: PointerEvent): void => {
    const { clientX } = event;
    element.toggleAttribute('data-leaving', isOutside(event));
    if (isOutside(event) || (requestedIndex === undefined && Math.abs(clientX - start) < dragThresholdPx)) return;
    element.toggleAttribute('data-dragged', true);
    const { left, right } = strip.getBoundingClientRect();
    strip.scrollLeft += Math.min(0, clientX - left) + Math.max(0, clientX - right);
    const index = tabIndexAt(clientX, tab);
    if (index !== requestedIndex) void request('tabs.move', { tab, index });
    requestedIndex = index;
  };
  const end = (event: PointerEvent): void => {
    ended.abort();
    for (const name of ['data-dragged', 'data-leaving']) element.removeAttribute(name);
    if (event.type === 'pointerup' && isOutside(event))
      void request('tabs.drop', { tab, x: event.screenX, y: event.screenY });
  };
  // On the window, because an element that is moved in the DOM loses its pointer capture.
  const { signal } = ended;
  window.addEventListener('pointermove', move, { signal });
  window.addEventListener('pointerup', end, { signal });
  window.addEventListener('pointercancel', end, { signal });
}
