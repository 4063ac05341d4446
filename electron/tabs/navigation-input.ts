import { windows } from '../window/windows.ts';
import type { Tabs } from './tabs.ts';

/** The mouse's side buttons go back and forward, and Escape stops a load. */
export function handleNavigationInput(tabs: Tabs): void {
  windows.onEach((window) =>
    window.on('app-command', (_event, command) => {
      if (command === 'browser-backward') tabs.active?.back();
      if (command === 'browser-forward') tabs.active?.forward();
    }),
  );
  // Not a menu shortcut, or Escape would also stop the page whenever it closed something in the panel.
  tabs.on('added', ({ contents }) => {
    contents.on('before-input-event', (_event, { type, key }) => {
      if (type === 'keyDown' && key === 'Escape' && contents.isLoadingMainFrame()) contents.stop();
    });
  });
}
