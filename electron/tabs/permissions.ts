import type { BaseWindow, Session, WebContents } from 'electron';
import { showBox } from '../dialogs.ts';
import { hostOf, isWeb } from './addresses.ts';
import type { Tab } from './tab.ts';

/** What the person can be asked for. All else is denied, such as opening another program or a USB device. */
const wording: Record<string, string> = {
  audio: 'use your microphone',
  video: 'use your camera',
  geolocation: 'know your location',
  notifications: 'show notifications',
  'clipboard-read': 'read your clipboard',
  'clipboard-sanitized-write': 'copy to your clipboard',
  fullscreen: 'fill the screen',
  pointerLock: 'take over your pointer',
};

/** Denies every permission in the session unless the person allows it. Answers last until the app quits. */
export function guardPermissions(
  session: Session,
  window: BaseWindow,
  tabOf: (contents: WebContents | null) => Tab | undefined,
): void {
  const answers = new Map<string, boolean>();
  const keyOf = (url: string, need: string): string => `${URL.parse(url)?.origin} ${need}`;

  async function allows(tab: Tab, url: string, need: string): Promise<boolean> {
    if (tab.guard || !isWeb(url) || !wording[need]) return false;
    const known = answers.get(keyOf(url, need));
    if (known !== undefined) return known;
    // Until the answer comes it is no, so that a page cannot pile up dialogs.
    answers.set(keyOf(url, need), false);
    const pressed = await showBox(window, {
      title: `${hostOf(url)} asks`,
      message: `Let ${hostOf(url)} ${wording[need]}?`,
      buttons: ['&Block', '&Allow'],
      grants: (button) => button === 1,
      signal: tab.gone,
    });
    if (pressed) answers.set(keyOf(url, need), pressed.response === 1);
    else answers.delete(keyOf(url, need));
    return pressed?.response === 1 && !tab.guard;
  }

  session.setPermissionRequestHandler((contents, permission, reply, details) => {
    const tab = tabOf(contents);
    const needs = 'mediaTypes' in details ? (details.mediaTypes ?? []) : [permission];
    if (!tab || needs.length === 0) return reply(false);
    Promise.all(needs.map((need) => allows(tab, details.requestingUrl, need))).then(
      (allowed) => reply(allowed.every(Boolean)),
      () => reply(false),
    );
  });
  session.setPermissionCheckHandler(
    (contents, permission, origin, { mediaType }) =>
      !tabOf(contents)?.guard && answers.get(keyOf(origin, mediaType ?? permission)) === true,
  );
}
