import { once } from 'node:events';
import type { Protocol } from 'devtools-protocol';
import { ipcMain, type Session, type WebContents, WebContentsView } from 'electron';
import { z } from 'zod';
import { serialQueue } from '../../agent/base/serial-queue.ts';
import { withTimeout } from '../../agent/base/timeout.ts';
import type { Cookie } from '../../agent/browser/port.ts';
import { fromProtocol, type StoredCookie, toProtocol } from '../../agent/chromium/cookies.ts';
import { databasePlace } from '../../agent/chromium/window-sign-ins.ts';
import { type NamedProfile, profileKey } from '../../agent/contract/profiles.ts';
import type { Store } from '../../agent/store/store.ts';
import { fromElectronCookie, toElectronCookie } from '../engine/cookies.ts';
import type { Tabs } from '../tabs/tabs.ts';
import { windows } from '../window/windows.ts';

/** A larger jar is copied less often, so that a page that keeps setting cookies costs little. */
const delayMs = (cookies: number): number => 300 + 2 * cookies;

/** A page that hangs or shows a dialog never reports. */
const reportMs = 500;

const StorageReport = z.object({
  origin: z.url({ protocol: /^https?$/ }),
  area: z.enum(['local', 'databases']),
  entries: z.array(z.tuple([z.string(), z.string()])),
  isPartial: z.boolean(),
});

export type SignInCopier = ReturnType<typeof copySignIns>;

/** Keeps the store's copy of the named profiles' cookies and storage up to date, for headless runs. */
export function copySignIns(tabs: Tabs, { signIns, profiles }: Pick<Store, 'signIns' | 'profiles'>) {
  const enqueue = serialQueue();
  const waiting = new Map<string, { profile: NamedProfile; timer: NodeJS.Timeout }>();
  const owners = new WeakMap<Session, NamedProfile>();
  /** How many cookies each profile had at its last copy since the app started. */
  const sizes = new Map<string, number>();

  function copyCookies(profile: NamedProfile): Promise<void> {
    const [key, session] = [profileKey(profile), tabs.sessions.of(profile)];
    clearTimeout(waiting.get(key)?.timer);
    waiting.delete(key);
    return enqueue(async () => {
      const imported = signIns.importedCookies(key);
      if (imported.length > 0) {
        await setCookies(session, imported);
        signIns.noteTaken(key, imported);
      }
      const cookies = await cookiesOf(session);
      signIns.keepCookies(key, cookies, !sizes.has(key));
      sizes.set(key, cookies.length);
      // Setting these leads to the next copy.
      const renewed = signIns.renewedCookies(key);
      if (renewed.length > 0) await setCookies(session, renewed);
    });
  }

  // Browsing goes on when the store cannot be written, and the next change tries again.
  const tryToCopy = (profile: NamedProfile): Promise<void> => copyCookies(profile).catch(() => {});

  function copySoon(profile: NamedProfile): void {
    waiting.getOrInsertComputed(profileKey(profile), (key) => ({
      profile,
      timer: setTimeout(tryToCopy, delayMs(sizes.get(key) ?? 0), profile),
    }));
  }

  /** Resolves when no change is waiting to be copied. */
  async function flush(): Promise<void> {
    const pages = tabs.awake.filter(({ closed, profile }) => !closed && profile.kind === 'named');
    await Promise.allSettled(pages.map(({ contents }) => askForStorage(contents)));
    for (const { profile } of [...waiting.values()]) void tryToCopy(profile);
    await enqueue(async () => {});
  }

  tabs.sessions.onNamed = (session, profile) => {
    owners.set(session, profile);
    session.cookies.on('changed', () => copySoon(profile));
    copySoon(profile);
  };
  // Session cookies have ended with the last start, and an earlier release made no copies.
  for (const { ref } of profiles.all()) copySoon(ref);
  /** Before the window goes without an imported cookie, or uses one that a headless run has outdated. */
  async function take(): Promise<void> {
    const isWaiting = (key: string): boolean =>
      signIns.importedCookies(key).length + signIns.renewedCookies(key).length > 0;
    for (const { ref } of profiles.all()) if (isWaiting(profileKey(ref))) await tryToCopy(ref);
  }
  const takeWaiting = (): Promise<void> => take().catch(() => {});
  tabs.on('added', takeWaiting);
  windows.on('focus', takeWaiting);
  // The person may be on the way to a terminal.
  windows.on('blur', flush);

  ipcMain.on('belay:storage', ({ sender, senderFrame }, report) => {
    const profile = owners.get(sender.session);
    const { data } = StorageReport.safeParse(report);
    if (!profile || !data || data.origin !== senderFrame?.origin || senderFrame.parent) return;
    try {
      signIns.keepStorage(
        profileKey(profile),
        data.area === 'local' ? data.origin : databasePlace(data.origin),
        data.entries,
        data.isPartial,
      );
    } catch {
      // As with cookies, the next report tries again.
    }
  });

  return { copyCookies, flush, takeWaiting };
}

async function askForStorage({ mainFrame, ipc }: WebContents): Promise<void> {
  if (!mainFrame.origin.startsWith('http')) return;
  mainFrame.send('belay:report-storage');
  await once(ipc, 'belay:storage-reported', { signal: AbortSignal.timeout(reportMs) });
}

/** Electron's list does not say which cookies are partitioned, as any secure one may be. The DevTools protocol does. */
async function cookiesOf(session: Session): Promise<Cookie[]> {
  const listed = await session.cookies.get({});
  if (!listed.some(({ secure }) => secure)) return listed.map(fromElectronCookie);
  const reply = await command<Protocol.Network.GetAllCookiesResponse>(session, 'Network.getAllCookies');
  return reply.cookies.filter(({ partitionKeyOpaque }) => !partitionKeyOpaque).map(fromProtocol);
}

/** Only the protocol can set a partitioned cookie. One that Chromium finds invalid must not cost the others. */
async function setCookies(session: Session, cookies: StoredCookie[]): Promise<void> {
  await Promise.allSettled(
    cookies.map((cookie) =>
      cookie.partitionKey
        ? command(session, 'Network.setCookies', { cookies: [toProtocol(cookie)] })
        : session.cookies.set(toElectronCookie(cookie)),
    ),
  );
  await session.cookies.flushStore();
}

async function command<Reply>(session: Session, method: string, parameters?: object): Promise<Reply> {
  // It loads nothing, and so gets no process.
  const { webContents } = new WebContentsView({ webPreferences: { session, sandbox: true } });
  try {
    webContents.debugger.attach();
    const reply = await withTimeout<Reply>(webContents.debugger.sendCommand(method, parameters));
    if (!reply) throw new Error('The profile’s cookies could not be read. Try again.');
    return reply;
  } finally {
    webContents.close();
  }
}
