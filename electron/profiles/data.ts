import { once } from 'node:events';
import fs from 'node:fs';
import type { Session } from 'electron';
import { serialQueue } from '../../agent/base/serial-queue.ts';
import type { Cookie, Engine, ProfilePort } from '../../agent/browser/port.ts';
import { headlessEngine, headlessFolder } from '../../agent/chromium/headless.ts';
import type { VisitedOrigins } from '../../agent/chromium/visited-origins.ts';
import type { Config } from '../../agent/config/environment.ts';
import { extensionsFolder } from '../../agent/config/home.ts';
import type { CookieSites } from '../../agent/contract/calls/profiles.ts';
import { type NamedProfile, profileKey } from '../../agent/contract/profiles.ts';
import { siteOf, siteOfCookie } from '../../agent/gate/sites.ts';
import type { Store } from '../../agent/store/store.ts';
import type { Tabs } from '../tabs/tabs.ts';
import { unloadExtensions } from './extensions.ts';
import type { SignInCopier } from './sign-in-copies.ts';

interface Options {
  tabs: Tabs;
  engine: Engine;
  store: Pick<Store, 'history' | 'database' | 'signIns' | 'watches'>;
  signInCopier: SignInCopier;
  config(): Config;
  /** Closes this process's headless browser, which would hold the profile's folder. */
  closeChromium(): Promise<void>;
  /** Drops whatever is still held in memory for an erased profile. */
  onErased(key: string): void;
}

export type ProfileData = ReturnType<typeof createProfileData>;

/** Reads and erases what a profile holds, both in the window's engine and in the headless one. */
export function createProfileData({
  tabs,
  engine,
  store: { history, database, signIns, watches },
  signInCopier,
  config,
  closeChromium,
  onErased,
}: Options) {
  const enqueue = serialQueue();
  const visitedBySession = new WeakMap<Session, VisitedOrigins>();

  function visitedIn(session: Session): VisitedOrigins {
    const folder = session.storagePath;
    if (!folder) throw new Error('A temporary profile keeps no list of origins.');
    return visitedBySession.getOrInsertComputed(session, () => signIns.visitedIn(folder));
  }

  tabs.on('added', ({ contents, profile }) => {
    if (profile.kind === 'named')
      contents.on('did-frame-navigate', (_event, url) => visitedIn(contents.session).add(url));
  });

  /** Runs `work` if headless runs have used the profile. Chromium locks the folder, so one waits for another. */
  function inHeadlessFolder<T>(profile: NamedProfile, work: (folder: string) => Promise<T>) {
    const folder = headlessFolder(config(), profile);
    if (!fs.existsSync(folder)) return Promise.resolve(undefined);
    return enqueue(async () => {
      await closeChromium();
      return fs.existsSync(folder) ? work(folder) : undefined;
    });
  }

  function inHeadless<T>(profile: NamedProfile, work: (port: ProfilePort) => Promise<T>) {
    return inHeadlessFolder(profile, async () => {
      const headless = headlessEngine(config());
      const port = headless.profile(profile);
      return port.then(work).finally(() => headless.close());
    });
  }

  async function cookieSites(profile: NamedProfile): Promise<CookieSites> {
    let missing: string | undefined;
    const own = await (await engine.profile(profile)).cookies();
    const headless = await inHeadless(profile, (port) => port.cookies()).catch((error: Error) => {
      missing = `Cookies from command-line tasks are not listed. ${error.message}`;
    });
    const bySite = Map.groupBy([...own, ...(headless ?? [])], siteOfCookie);
    const sites = [...bySite].map(([site, { length }]) => ({ site, cookies: length }));
    return { sites: sites.sort((one, other) => one.site.localeCompare(other.site)), missing };
  }

  /** Erases a site's cookies, and the storage of each of its origins. */
  async function removeSite(profile: NamedProfile, site: string): Promise<void> {
    const isOfSite = (cookie: Cookie): boolean => siteOfCookie(cookie) === site;
    const inHistory = history.originsOf(profileKey(profile), site);
    // Cookies and history also tell of visits that an earlier release did not list.
    function originsOf(visited: VisitedOrigins, cookies: Cookie[]): string[] {
      const hosts = [site, ...cookies.map(({ domain }) => domain.replace(/^\./, ''))];
      const ofHosts = hosts.flatMap((host) => [`https://${host}`, `http://${host}`]);
      return [...new Set([...visited.all, ...inHistory, ...ofHosts])].filter((origin) => siteOf(origin) === site);
    }

    await inHeadless(profile, async (port) => {
      const cookies = (await port.cookies()).filter(isOfSite);
      const visited = signIns.visitedIn(headlessFolder(config(), profile));
      const origins = originsOf(visited, cookies);
      await port.addCookies(cookies.map((cookie) => ({ ...cookie, expires: 1 })));
      await port.clearStorage?.(origins);
      visited.forget(origins);
    });
    const session = tabs.sessions.of(profile);
    const visited = visitedIn(session);
    const origins = originsOf(visited, (await (await engine.profile(profile)).cookies()).filter(isOfSite));
    if (origins.length > 0) await session.clearData({ origins });
    await session.cookies.flushStore();
    signIns.forgetStorage(profileKey(profile), origins);
    await signInCopier.copyCookies(profile);
    database.compactLog();
    // A page that is still open can store again.
    const open = tabs.awake.filter((tab) => !tab.closed && tab.contents.session === session);
    const showing = open.flatMap(({ contents }) => contents.mainFrame.framesInSubtree.map(({ origin }) => origin));
    visited.forget(origins.filter((origin) => !showing.includes(origin)));
  }

  async function erase(profile: NamedProfile): Promise<void> {
    const key = profileKey(profile);
    // This comes first, because it is the only step that can be refused.
    await inHeadlessFolder(profile, (folder) => fs.promises.rm(folder, { recursive: true, maxRetries: 3 }));

    await unloadExtensions(engine, profile);
    await fs.promises.rm(extensionsFolder(config().home, profile), { recursive: true, force: true, maxRetries: 3 });

    // A page that is still open could write its cookies back.
    const open = tabs.awake.filter((tab) => profileKey(tab.profile) === key);
    const closed = open.map((tab) => once(tab, 'closed'));
    tabs.forgetProfile(key);
    await Promise.all(closed);

    const session = tabs.sessions.of(profile);
    await session.closeAllConnections();
    await Promise.all([session.clearData(), session.clearAuthCache(), session.clearCodeCaches({})]);
    await session.cookies.flushStore();
    visitedIn(session).forget(visitedIn(session).all);
    // A copy that is under way must not land afterwards.
    await signInCopier.flush();
    signIns.forgetProfile(key);
    history.forgetProfile(key);
    watches.forgetPages(key);
    database.transaction(() => {
      database.run('DELETE FROM site_choices WHERE profile = ?', key);
      database.run('DELETE FROM downloads WHERE profile = ?', key);
    });
    onErased(key);
    database.compactLog();
  }

  return { cookieSites, removeSite, erase };
}
