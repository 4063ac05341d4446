import { clip, plain } from '../../agent/base/text.ts';
import type { Ipc } from '../window/ipc.ts';
import type { Tab } from './tab.ts';
import type { Tabs } from './tabs.ts';

const batchMs = 150;

/** Tells the UI of every change. A loading tab's changes are batched, since each redraw takes processor time from the load. */
export function pushTabChanges(tabs: Tabs, ipc: Ipc): void {
  const addresses = new WeakMap<Tab, string>();
  const waiting = new Set<Tab>();
  let timer: NodeJS.Timeout | undefined;

  function take(): Tab[] {
    const taken = [...waiting].filter(({ closed }) => !closed);
    waiting.clear();
    clearTimeout(timer);
    timer = undefined;
    for (const tab of taken) addresses.set(tab, tab.navigation.url);
    return taken;
  }

  // Each window takes those that are its own.
  const pushWaiting = (): void => ipc.push({ type: 'tabs.within', tabs: take().map((tab) => tab.state()) });
  // A page is never shown under the address of the one before.
  const canWait = (tab: Tab): boolean => tab.navigation.isLoading && addresses.get(tab) === tab.navigation.url;

  tabs.on('changed', (changedTabs) => {
    for (const tab of changedTabs ?? tabs.awake) waiting.add(tab);
    if (!changedTabs) {
      take();
      for (const strip of tabs.strips)
        if (!strip.views.window.isDestroyed())
          ipc.push({ type: 'tabs', state: strip.state() }, strip.views.uiView?.webContents);
    } else if (changedTabs.every(canWait)) timer ??= setTimeout(pushWaiting, batchMs);
    else pushWaiting();
  });
}

export function syncWindowTitles(tabs: Tabs): void {
  tabs.on('changed', () => {
    for (const { active, views, privateProfile } of tabs.strips) {
      if (!active || views.window.isDestroyed()) continue;
      const name = privateProfile ? 'Belay (private)' : 'Belay';
      // With this ending, no page can give the window the title of the approval dialog.
      const title = active.isBlank ? name : `${clip(plain(active.state().title), 120)} - ${name}`;
      if (title !== views.window.getTitle()) views.window.setTitle(title);
    }
  });
}
