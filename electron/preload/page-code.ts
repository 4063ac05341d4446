// Page code in every frame would add a tenth to a page's load, and most frames never need it. So it is fetched when
// the person first uses a field, clicks or shares a selection. The agent installs it by itself.
import { ipcRenderer, webFrame } from 'electron';
import type { FrameSelection } from '../../agent/contract/page.ts';
import { handlers, watchFields, watchInput } from '../../agent/page/early-listeners.ts';

declare const belayPage: { selection(): Omit<FrameSelection, 'hasStorage'>; hasStorage(): Promise<boolean> };

/** Electron's id for the world of preloads. */
const thisWorld = 999;

/** The code has run by the time this returns, whatever the page's content security policy says. */
export function loadPageCode(): void {
  if ('belayPage' in document) return;
  void webFrame.executeJavaScriptInIsolatedWorld(thisWorld, [{ code: ipcRenderer.sendSync('belay:page-code') }]);
}

handlers.loadPageCode = loadPageCode;
watchFields(document);
watchInput();

ipcRenderer.on('belay:selection', async (_event, replyTo: string) => {
  loadPageCode();
  const selected = belayPage.selection();
  ipcRenderer.send(replyTo, { ...selected, hasStorage: await belayPage.hasStorage() } satisfies FrameSelection);
});
