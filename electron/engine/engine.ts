import { clipboard, WebContentsView } from 'electron';
import type { Engine, HiddenPage, TabPort } from '../../agent/browser/port.ts';
import { type ProfileRef, profileKey } from '../../agent/contract/profiles.ts';
import type { Tabs } from '../tabs/tabs.ts';
import { ElectronProfile } from './profile.ts';
import type { RequestInterceptor } from './requests.ts';

export interface ElectronEngine extends Engine {
  /** Any open tab, the person's own included. The same tab always gives the same port. */
  tab(id: string): TabPort | undefined;
  requestsOf(profile: ProfileRef): RequestInterceptor;
}

/** The engine port over the window's tabs. Closing it gives every tab back to the person. */
export function createEngine(tabs: Tabs): ElectronEngine {
  const profiles = new Map<string, ElectronProfile>();
  const profileOf = (ref: ProfileRef): ElectronProfile =>
    profiles.getOrInsertComputed(profileKey(ref), () => new ElectronProfile(ref, tabs));

  return {
    name: 'electron',
    pageWorld: { name: 'Electron Isolated Context', preloaded: true },
    profile: async (ref) => profileOf(ref),
    tab(id) {
      const tab = tabs.get(id);
      return tab && profileOf(tab.profile).portOf(tab);
    },
    requestsOf: (ref) => profileOf(ref).requests,
    openHiddenPage,
    writeClipboard: (text) => void clipboard.writeText(text),
    async close() {
      await Promise.all(tabs.awake.map((tab) => profileOf(tab.profile).portOf(tab).detach()));
    },
  };
}

async function openHiddenPage(): Promise<HiddenPage> {
  const webPreferences = { partition: 'hidden-pages', sandbox: true, backgroundThrottling: false };
  const view = new WebContentsView({ webPreferences });
  await view.webContents.loadURL('about:blank');
  return {
    evaluate: async (expression) => view.webContents.executeJavaScript(expression),
    close: async () => view.webContents.close(),
  };
}
