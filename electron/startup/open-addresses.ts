import { personalProfile } from '../../agent/contract/profiles.ts';
import { parseAddress, searchUrl } from '../../agent/gate/typed-address.ts';
import type { Tabs } from '../tabs/tabs.ts';
import { showDialog } from '../window/dialogs.ts';
import { bringForward } from '../window/window.ts';
import { windows } from '../window/windows.ts';
import type { OpenRequests } from './open-requests.ts';

/** A file or another program's link. To search for it would hand it to the search engine. */
const isNotForTheWeb = (text: string): boolean =>
  !parseAddress(text) && /^([a-z][\w+.-]*:\/\/|(file|mailto|javascript|data):|\.{0,2}\/|[a-z]:\\)/i.test(text);

/** Each address opens by itself, and all other words make one search. */
function addressesOf(typed: string[], search: string): string[] {
  const words = typed.filter((text) => !parseAddress(text) && !isNotForTheWeb(text)).join(' ');
  return [...typed.flatMap((text) => parseAddress(text) ?? []), ...(words.trim() ? [searchUrl(words, search)] : [])];
}

let isNoticeOpen = false;

/**
 * Someone who used a file manager sees no terminal, so a dialog tells them. It leaves out the name, which another program
 * chose. An approval dialog would queue behind it, so only one is shown at a time, and it closes by itself.
 */
function showNothingOpened(): void {
  if (isNoticeOpen) return;
  isNoticeOpen = true;
  void showDialog({
    type: 'info',
    title: 'Belay: nothing was opened',
    message: 'Belay opens only web addresses.',
    detail: 'It was given a file, or a link for another program.',
    buttons: ['OK'],
    signal: AbortSignal.timeout(20_000),
  }).finally(() => {
    isNoticeOpen = false;
  });
}

/**
 * Opens the addresses requested so far, and any that come later. A request only ever becomes a tab, never a task.
 * Returns the number of tabs opened now.
 */
export function openRequestedAddresses(requests: OpenRequests, tabs: Tabs, searchEngine: () => string): number {
  const open = (typed: string[]) => {
    const refused = typed.filter(isNotForTheWeb);
    for (const text of refused) console.error(`belay: ${text} is not a web address.`);
    if (refused.length > 0 && refused.length === typed.length) showNothingOpened();
    return addressesOf(typed, searchEngine()).map((url) => tabs.open(personalProfile, url));
  };
  const early = requests.subscribe((typed) => {
    if (windows.front.isDestroyed()) return;
    open(typed);
    bringForward();
  });
  return early.flatMap(open).length;
}
