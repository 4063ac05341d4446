import { addressOrSearch } from '../../agent/config/address.ts';
import { personalProfile } from '../../agent/contract/profiles.ts';
import type { Ipc } from '../ipc.ts';
import type { Tab } from './tab.ts';
import type { Tabs } from './tabs.ts';

/** Serves the window's `tabs.*` calls, and tells it of every change. */
export function serveTabs(ipc: Ipc, tabs: Tabs): void {
  const find = (id: string): Tab => {
    const tab = tabs.get(id);
    if (!tab) throw new Error('That tab is closed.');
    return tab;
  };
  ipc.serve({
    'tabs.state': () => tabs.state(),
    'tabs.open': ({ address, profile }) => {
      const url = address?.trim() ? addressOrSearch(address) : undefined;
      tabs.open(profile ? { kind: 'named', name: profile } : personalProfile, url);
    },
    'tabs.go': ({ tab, address }) => {
      find(tab).go(addressOrSearch(address));
      tabs.stage.focusPage();
    },
    'tabs.activate': ({ tab }) => tabs.activate(find(tab)),
    'tabs.close': ({ tab }) => find(tab).askToClose(),
    'tabs.back': ({ tab }) => find(tab).back(),
    'tabs.forward': ({ tab }) => find(tab).forward(),
    'tabs.reload': ({ tab }) => find(tab).reload(),
    'tabs.stop': ({ tab }) => find(tab).contents.stop(),
    'tabs.place': (area) => tabs.stage.place(area),
  });
  tabs.on('changed', () => ipc.push({ type: 'tabs', state: tabs.state() }));
}
