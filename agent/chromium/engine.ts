import { randomUUID } from 'node:crypto';
import fs from 'node:fs/promises';
import path from 'node:path';
import type { Browser } from 'playwright-core';
import type { Engine, HiddenPage, ProfilePort } from '../browser/port.ts';
import { sameOriginWarning } from '../config/web-security.ts';
import { Refusal } from '../contract/failure.ts';
import { type NamedProfile, type ProfileRef, profileKey } from '../contract/profiles.ts';
import { restoreSessionCookies, saveSessionCookies } from './cookies.ts';
import { HeadlessProfile } from './headless-profile.ts';
import { type BrowserOptions, connect, launch } from './launch.ts';
import { scratchFolder } from './scratch.ts';
import { type SignInCopies, WindowSignIns } from './window-sign-ins.ts';

interface Options {
  executable: string;
  profilesFolder: string;
  /** Asked each time a profile opens. Extensions are for named ones only, and `sameOriginOff` is for fresh ones only. */
  browserOptions?(): BrowserOptions;
  /** With these, a named profile is signed in wherever the window's is. */
  signIns?(): SignInCopies | undefined;
}

export function launchChromium(options: Options): Engine {
  return new HeadlessEngine(options);
}

/** A browser serves one profile at a time, because a held request does not say which profile it comes from. */
class HeadlessEngine implements Engine {
  readonly name = 'chromium';
  readonly pageWorld = { name: 'belay', preloaded: false };
  readonly #options: Options;
  readonly #profiles = new Map<string, Promise<ProfilePort>>();
  readonly #signIns = new WeakMap<ProfilePort, WindowSignIns>();
  /** Browsers whose fresh profile is gone, kept because starting one is slow. */
  readonly #idle: Browser[] = [];
  readonly #closers: (() => Promise<void>)[] = [];
  #scratch: Promise<string> | undefined;

  constructor(options: Options) {
    this.#options = options;
  }

  profile(ref: ProfileRef): Promise<ProfilePort> {
    const key = profileKey(ref);
    const known = this.#profiles.get(key);
    if (known) return this.#upToDate(known);
    const opening = ref.kind === 'named' ? this.#openNamed(ref) : this.#openFresh(ref);
    this.#profiles.set(key, opening);
    opening.catch(() => this.#profiles.delete(key));
    return opening;
  }

  /** In a browser of its own, since a profile holds every request and page of its browser. */
  async openHiddenPage(): Promise<HiddenPage> {
    const browser = await this.#launchEmpty({});
    const page = await browser.newPage();
    return { evaluate: (expression) => page.evaluate(expression), close: () => browser.close() };
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.#profiles.values());
    this.#profiles.clear();
    this.#idle.length = 0;
    const scratch = this.#scratch;
    this.#scratch = undefined;
    await Promise.all(this.#closers.splice(0).map((close) => close()));
    if (scratch) await fs.rm(await scratch, { recursive: true, force: true, maxRetries: 3 });
  }

  /** Whoever asks for a profile may go by its cookies, and the window may have changed them. */
  async #upToDate(opening: Promise<ProfilePort>): Promise<ProfilePort> {
    const profile = await opening;
    await this.#signIns.get(profile)?.carryCookies();
    return profile;
  }

  async #openNamed(ref: NamedProfile): Promise<ProfilePort> {
    const { executable, profilesFolder, browserOptions } = this.#options;
    const folder = path.join(profilesFolder, profileKey(ref));
    const options = { extensions: browserOptions?.().extensions, holdsProfile: true };
    const browser = await launch(executable, folder, options).catch((error: Error) => {
      if (!/ProcessSingleton|already in use/.test(error.message)) throw error;
      const advice = 'Wait for that run to end, or use another profile.';
      throw new Refusal('load_failed', `The profile "${ref.name}" is in use by another process. ${advice}`);
    });
    const opening = this.#openIn(browser, ref);
    this.#closers.push(async () => {
      const profile = await opening.catch(() => undefined);
      try {
        if (!profile || !browser.isConnected()) return;
        await this.#signIns.get(profile)?.handCookiesBack();
        await saveSessionCookies(profile, folder);
      } finally {
        await browser.close();
      }
    });
    const profile = await opening;
    const copies = this.#options.signIns?.();
    const visited = copies?.visitedIn(folder);
    const signIns = copies && new WindowSignIns(profile, copies);
    if (signIns) this.#signIns.set(profile, signIns);
    profile.beforeDocument = async ({ url, kind }) => {
      visited?.add(url);
      await signIns?.carryCookies();
      if (kind === 'page') await signIns?.carryStorage(new URL(url).origin);
    };
    await restoreSessionCookies(profile, folder);
    await signIns?.carryCookies();
    await signIns?.carryChangedStorage(visited?.all ?? []);
    return profile;
  }

  async #openFresh(ref: ProfileRef): Promise<ProfilePort> {
    const sameOriginOff = this.#options.browserOptions?.().sameOriginOff;
    if (sameOriginOff) console.error(`belay: ${sameOriginWarning}`);
    const idle = sameOriginOff ? undefined : this.#idle.pop();
    const browser = idle?.isConnected() ? idle : await this.#launchEmpty({ sameOriginOff });
    const profile = await this.#openIn(browser, ref);
    profile.ended.addEventListener('abort', () => this.#profiles.delete(profileKey(ref)));
    void profile.erased.then(() => {
      // Settings may have brought the policy back before the next profile opens.
      if (sameOriginOff) browser.close().catch(() => {});
      else this.#idle.push(browser);
    });
    return profile;
  }

  /** Its folder holds only the browser's settings: the contexts made in it live in memory. */
  async #launchEmpty(options: BrowserOptions): Promise<Browser> {
    const browser = await launch(this.#options.executable, await this.#temporaryFolder(), options);
    this.#closers.push(() => browser.close().catch(() => {}));
    return browser;
  }

  async #openIn(browser: Browser, ref: ProfileRef): Promise<HeadlessProfile> {
    return HeadlessProfile.open(ref, await connect(browser), await this.#temporaryFolder());
  }

  /** A path that is free. Chromium makes the folder when it has something to put there. */
  async #temporaryFolder(): Promise<string> {
    this.#scratch ??= scratchFolder();
    return path.join(await this.#scratch, randomUUID());
  }
}
