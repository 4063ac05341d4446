import type { Session, WebContents } from 'electron';
import { type SitePermission, sitePermissions } from '../../agent/contract/calls/page.ts';
import type { ProfileRef } from '../../agent/contract/profiles.ts';
import { siteOf } from '../../agent/gate/sites.ts';
import { hostLabel, isWeb } from '../base/addresses.ts';
import { showDialog } from '../window/dialogs.ts';
import type { FrontTab } from './front-tab.ts';
import { permissionsNeeded } from './permission-names.ts';
import type { SiteChoices } from './site-choices.ts';
import type { Tab, TabGuard } from './tab.ts';

/** Chromium asks for these only after a click or a key, and Escape ends the first two. */
const harmless = ['fullscreen', 'pointerLock', 'clipboard-sanitized-write'];

const canBeAsked = (need: string): need is SitePermission => Object.hasOwn(sitePermissions, need);
const originOf = (url: string): string => URL.parse(url)?.origin ?? '';

const electronNames: Record<string, string> = { camera: 'video', microphone: 'audio' };

interface Question {
  origin: string;
  answer: Promise<boolean>;
}

/** Denies every permission that the person has not allowed. A guarded tab gets only its overrides. */
export class SitePermissions {
  readonly #choices: SiteChoices;
  readonly #front: FrontTab;
  /** Questions that are open or were put off, one for a whole site, so that a page can neither pile them up nor nag. */
  readonly #asked = new WeakMap<Tab, Map<string, Question>>();
  /** Kept by guard, so that they end when the tab is given back. */
  readonly #overrides = new WeakMap<TabGuard, Set<string>>();

  constructor(front: FrontTab, choices: SiteChoices) {
    this.#choices = choices;
    this.#front = front;
  }

  install(session: Session, profile: ProfileRef, tabOf: (contents: WebContents | null) => Tab | undefined): void {
    session.setPermissionRequestHandler((contents, permission, reply, details) => {
      const tab = tabOf(contents);
      const needs = permissionsNeeded(permission, 'mediaTypes' in details ? details.mediaTypes : []);
      if (!tab || needs.length === 0) return reply(false);
      Promise.all(needs.map((need) => this.allows(tab, details.requestingUrl, need))).then(
        (allowed) => reply(allowed.every(Boolean)),
        () => reply(false),
      );
    });
    session.setPermissionCheckHandler((contents, permission, origin, { mediaType }) => {
      const tab = tabOf(contents);
      const [need] = permissionsNeeded(permission, mediaType && [mediaType]);
      if (!need) return false;
      if (tab?.guard) return this.#isOverridden(tab, origin, need);
      if (harmless.includes(permission)) return tab !== undefined;
      return canBeAsked(need) && this.#choices.get(profile, originOf(origin), need) === 1;
    });
  }

  override(tab: Tab | undefined, rule: { origin: string; permission: string; policy: string }): void {
    if (!tab?.guard) return;
    const allowed = this.#overrides.getOrInsert(tab.guard, new Set());
    const key = `${rule.origin} ${electronNames[rule.permission] ?? rule.permission}`;
    if (rule.policy === 'allow') allowed.add(key);
    else allowed.delete(key);
  }

  async allows(tab: Tab, url: string, need: string): Promise<boolean> {
    if (tab.guard) return this.#isOverridden(tab, url, need);
    if (harmless.includes(need)) return true;
    if (!isWeb(url) || !canBeAsked(need)) return false;
    const known = this.#choices.get(tab.profile, originOf(url), need);
    if (known !== undefined) return known === 1;
    const asked = this.#askedIn(tab);
    const [key, origin] = [`${siteOf(url)} ${need}`, originOf(url)];
    const question = asked.get(key) ?? { origin, answer: this.#askOnPage(tab, url, need, () => asked.delete(key)) };
    asked.set(key, question);
    return question.origin === origin && (await question.answer) && !tab.guard;
  }

  /** An override holds only while its origin is the tab's top-level page, not a frame in another's. */
  #isOverridden({ guard, contents }: Tab, url: string, need: string): boolean {
    const allowed = guard && this.#overrides.get(guard);
    return !!allowed?.has(`${originOf(url)} ${need}`) && originOf(url) === originOf(contents.getURL());
  }

  #askedIn(tab: Tab): Map<string, Question> {
    return this.#asked.getOrInsertComputed(tab, () => {
      tab.on('user-navigation', () => this.#asked.get(tab)?.clear());
      return new Map();
    });
  }

  /** The question waits until its tab is in front, and ends with its page. `forget` lets it be asked again. */
  async #askOnPage(tab: Tab, url: string, need: SitePermission, forget: () => void): Promise<boolean> {
    const left = new AbortController();
    const leave = (): void => left.abort();
    const { contents } = tab;
    contents.on('did-navigate', leave);
    const signal = AbortSignal.any([tab.closeSignal, left.signal]);
    try {
      const isSeen = (await this.#front.until((front) => front === tab, signal)) && !tab.guard;
      const allowed = isSeen ? await this.#ask(tab, url, need, signal) : undefined;
      if (!isSeen || allowed !== undefined) forget();
      return allowed ?? false;
    } finally {
      contents.off('did-navigate', leave);
    }
  }

  /** Nothing if the person put it off. */
  async #ask(tab: Tab, url: string, need: SitePermission, signal: AbortSignal): Promise<boolean | undefined> {
    const pressed = await showDialog({
      title: `${hostLabel(url)} asks`,
      message: `Let ${hostLabel(url)} ${sitePermissions[need]}?`,
      detail: tab.profile.kind === 'named' ? 'You can change your answer in Settings.' : undefined,
      buttons: ['&Not now', '&Block', '&Allow'],
      grants: (button) => button === 2,
      signal,
    });
    if (!pressed?.response) return undefined;
    this.#choices.set(tab.profile, originOf(url), need, pressed.response === 2 ? 1 : 0);
    return pressed.response === 2;
  }
}
