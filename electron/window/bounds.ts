import { type BaseWindow, type Rectangle, screen } from 'electron';
import { z } from 'zod';
import type { Settings } from '../../agent/store/settings.ts';
import { readOrDefault } from './autosave.ts';

const Bounds = z.object({ x: z.int(), y: z.int(), width: z.int().positive(), height: z.int().positive() });
const Place = z.object({ bounds: Bounds, maximized: z.boolean() });
type Place = z.infer<typeof Place>;

/** The first window's place, and those of the others. */
export const savedPlaces = {
  name: 'window-place',
  shape: Place.extend({ others: z.array(Place).optional() }).nullable(),
  usual: null,
};

export const placeOf = (window: BaseWindow): Place => ({
  bounds: window.getNormalBounds(),
  maximized: window.isMaximized(),
});

export function lastPlaces(settings: Settings): Place[] {
  const saved = readOrDefault(settings, savedPlaces);
  return saved ? [saved, ...(saved.others ?? [])] : [];
}

/** Moves the bounds onto a screen that is there now. */
export function onScreen(bounds: Rectangle): Rectangle {
  const workArea = screen.getDisplayMatching(bounds).workArea;
  const [width, height] = [Math.min(bounds.width, workArea.width), Math.min(bounds.height, workArea.height)];
  const x = Math.max(workArea.x, Math.min(bounds.x, workArea.x + workArea.width - width));
  const y = Math.max(workArea.y, Math.min(bounds.y, workArea.y + workArea.height - height));
  return { x, y, width, height };
}
