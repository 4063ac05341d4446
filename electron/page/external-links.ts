import { shell } from 'electron';
import { quote } from '../../agent/base/text.ts';
import { hostLabel } from '../base/addresses.ts';
import type { Tab } from '../tabs/tab.ts';
import type { Tabs } from '../tabs/tabs.ts';
import { askToConfirm } from '../window/dialogs.ts';
import type { Ipc } from '../window/ipc.ts';

/** The browser's own schemes, and those with which a system opens files or runs code. */
const neverPassedOn =
  /^(https?|wss?|about|blob|data|file|filesystem|javascript|vbscript|view-source|belay|devtools|chrome.*|smb|cifs|nfs|afp|davs?|s?ftp|jar|res|shell|search|search-ms|ms-(msdt|appinstaller|officecmd|cxh.*|help|its)|its|mk|hcp|help|disks?|applescript|x-man-page|.):$/;

/** Links such as mailto: go to another program after a click and a yes, and never from a guarded tab. */
export function handleExternalLinks(tabs: Tabs, ipc: Ipc): void {
  async function offer(tab: Tab, link: string, from: string): Promise<void> {
    const url = URL.parse(link);
    if (!url || neverPassedOn.test(url.protocol) || tab.guard || !tab.gestures.consume('program')) return;
    const host = hostLabel(from);
    const agreed = await askToConfirm({
      title: `${host} asks`,
      message: `Let ${host} open ${url.protocol === 'mailto:' ? 'your mail program' : 'another program'}?`,
      detail: `The link is ${quote(url.href, 300)}.`,
      buttons: ['&Cancel', '&Open'],
      signal: tab.closeSignal,
    });
    if (!agreed) return;
    await shell.openExternal(url.href).catch(() => {
      throw new Error(`No program on this computer opens ${quote(url.protocol)} links.`);
    });
  }

  tabs.on('added', (tab) => {
    const handle = (url: string, from = tab.contents.getURL()) => ipc.reportFailure(() => offer(tab, url, from));
    tab.on('external', (url) => handle(url));
    tab.contents.on('will-frame-navigate', ({ url, initiator }) => handle(url, initiator?.origin));
    tab.contents.on('will-redirect', ({ url }) => handle(url));
  });
}
