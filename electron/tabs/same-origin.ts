import { sameOriginWarning } from '../../agent/config/web-security.ts';
import { isTemporary, type ProfileRef, sameProfile } from '../../agent/contract/profiles.ts';
import type { Tab } from './tab.ts';

/** Turns the same-origin policy off for new temporary tabs. An open tab cannot turn it back on, so it is closed instead. */
export class SameOriginSwitch {
  #isOff = false;
  readonly #tabsWithout = new Set<Tab>();

  set isOff(isOff: boolean) {
    this.#isOff = isOff;
    if (!isOff) for (const tab of this.#tabsWithout) tab.closeNow();
  }

  isOffIn(profile: ProfileRef): boolean {
    return this.#isOff && isTemporary(profile);
  }

  track(tab: Tab): void {
    if (!this.isOffIn(tab.profile)) return;
    if (![...this.#tabsWithout].some(({ profile }) => sameProfile(profile, tab.profile)))
      console.error(`belay: ${sameOriginWarning}`);
    this.#tabsWithout.add(tab);
    tab.once('closed', () => this.#tabsWithout.delete(tab));
  }
}
