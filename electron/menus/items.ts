import { type MenuItemConstructorOptions as Item, Menu, type Point } from 'electron';
import { windows } from '../window/windows.ts';

export const separator: Item = { type: 'separator' };

export function popUp(items: Item[], { x, y }: Point): void {
  Menu.buildFromTemplate(items).popup({ window: windows.front, x: Math.round(x), y: Math.round(y) });
}
