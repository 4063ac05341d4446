import fs from 'node:fs/promises';
import path from 'node:path';
import type { Browser } from 'playwright-core';
import type { Engine, ProfilePort } from '../browser/port.ts';
import { Refusal } from '../contract/failure.ts';
import { type ProfileRef, profileKey } from '../contract/profiles.ts';
import { contextOptions, launch } from './launch.ts';
import { ChromiumProfile } from './profile.ts';
import { scratchFolder } from './scratch.ts';
import { restoreSessionCookies, saveSessionCookies } from './session-cookies.ts';

export function launchChromium(options: { executable: string; profilesFolder: string }): Engine {
  return new ChromiumEngine(options.executable, options.profilesFolder);
}

/** A browser serves one profile at a time, because a held request does not say which profile it comes from. */
class ChromiumEngine implements Engine {
  readonly name = 'chromium';
  readonly pageWorld = { name: 'belay', preloaded: false };
  readonly #executable: string;
  readonly #profilesFolder: string;
  readonly #profiles = new Map<string, Promise<ProfilePort>>();
  /** Browsers whose fresh profile is gone, kept because starting one is slow. */
  readonly #idle: Browser[] = [];
  readonly #closers: (() => Promise<void>)[] = [];

  constructor(executable: string, profilesFolder: string) {
    this.#executable = executable;
    this.#profilesFolder = profilesFolder;
  }

  profile(ref: ProfileRef): Promise<ProfilePort> {
    const key = profileKey(ref);
    const known = this.#profiles.get(key);
    if (known) return known;
    const opening = ref.kind === 'named' ? this.#openNamed(ref) : this.#openFresh(ref);
    this.#profiles.set(key, opening);
    opening.catch(() => this.#profiles.delete(key));
    return opening;
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.#profiles.values());
    this.#profiles.clear();
    this.#idle.length = 0;
    await Promise.all(this.#closers.splice(0).map((close) => close()));
  }

  async #openNamed(ref: ProfileRef & { kind: 'named' }): Promise<ProfilePort> {
    const folder = path.join(this.#profilesFolder, profileKey(ref));
    const { browser, context } = await launch(this.#executable, folder).catch((error: Error) => {
      if (!/ProcessSingleton|already in use/.test(error.message)) throw error;
      const advice = 'Wait for that run to end, or use another profile.';
      throw new Refusal('load_failed', `The profile "${ref.name}" is in use by another process. ${advice}`);
    });
    this.#closers.push(async () => {
      if (browser.isConnected()) await saveSessionCookies(context, folder).finally(() => context.close());
    });
    await restoreSessionCookies(context, folder);
    return ChromiumProfile.open(ref, browser, context);
  }

  async #openFresh(ref: ProfileRef): Promise<ProfilePort> {
    const idle = this.#idle.pop();
    const browser = idle?.isConnected() ? idle : await this.#launchEmpty();
    const context = await browser.newContext(contextOptions);
    const profile = await ChromiumProfile.open(ref, browser, context);
    context.once('close', () => {
      this.#profiles.delete(profileKey(ref));
      this.#idle.push(browser);
    });
    return profile;
  }

  /** Its folder holds only the browser's settings: the contexts made in it live in memory. */
  async #launchEmpty(): Promise<Browser> {
    const folder = await scratchFolder();
    const launching = launch(this.#executable, folder);
    this.#closers.push(async () => {
      await launching.then(({ context }) => context.close()).catch(() => {});
      await fs.rm(folder, { recursive: true, force: true, maxRetries: 3 });
    });
    return (await launching).browser;
  }
}
