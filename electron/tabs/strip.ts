import type { TabsState } from '../../agent/contract/calls/tabs.ts';
import { isPrivateProfile, type ProfileRef, sameProfile } from '../../agent/contract/profiles.ts';
import { windows } from '../window/windows.ts';
import type { AnyTab } from './sleeping-tab.ts';
import type { Tab } from './tab.ts';
import type { ViewStack } from './view-stack.ts';

/** One window's tabs: their order, and which is in front. */
export class TabStrip {
  readonly views: ViewStack;
  /** Set for a private window. */
  readonly privateProfile: ProfileRef | undefined;
  /** A closed tab stays here until its contents are gone. */
  readonly order: AnyTab[] = [];
  front: Tab | undefined;

  constructor(views: ViewStack, privateProfile?: ProfileRef) {
    this.views = views;
    this.privateProfile = privateProfile;
  }

  /** From left to right, sleeping tabs included. */
  get all(): AnyTab[] {
    return this.order.filter((tab) => !tab.closed);
  }

  get active(): Tab | undefined {
    return this.front?.closed ? undefined : this.front;
  }

  /** Private tabs and those of named profiles never share a window. A task's temporary tabs fit anywhere. */
  accepts(profile: ProfileRef): boolean {
    if (isPrivateProfile(profile)) return !!this.privateProfile && sameProfile(profile, this.privateProfile);
    return profile.kind === 'fresh' || !this.privateProfile;
  }

  state(): TabsState {
    return {
      tabs: this.all.map((tab) => tab.state()),
      active: this.front?.id ?? '',
      isPrivate: !!this.privateProfile,
      isBehind: this.views.window !== windows.front,
    };
  }
}
