import { once } from 'node:events';
import type { TabPort } from '../../agent/browser/port.ts';
import { aboutBlank } from '../base/addresses.ts';
import type { Tab } from '../tabs/tab.ts';
import type { Tabs } from '../tabs/tabs.ts';
import { DriverAttachment } from './attachment.ts';
import type { ElectronProfile } from './profile.ts';

export interface ElectronTabPort extends TabPort {
  detach(): Promise<void>;
}

export function createTabPort(tab: Tab, profile: ElectronProfile, tabs: Tabs): ElectronTabPort {
  let attachment: DriverAttachment | undefined;
  return {
    id: tab.id,
    profile,
    url: () => (!tab.closed && tab.contents.getURL()) || aboutBlank,
    // Nothing here waits: a pop-up's first request follows at once.
    async attach(driver) {
      if (tab.closed) throw new Error('The tab is closed.');
      if (tab.guard) throw new Error('The tab already has a driver.');
      attachment = new DriverAttachment(tab, profile, driver);
      return attachment;
    },
    detach: async () => attachment?.detach(),
    show() {
      if (!tab.closed) tabs.activate(tab);
    },
    highlight(rect) {
      if (tabs.strips.some(({ active }) => active === tab)) attachment?.ring.draw(rect);
    },
    async close() {
      if (tab.closed) return;
      const closed = once(tab, 'closed');
      tab.contents.close();
      await closed;
    },
  };
}
