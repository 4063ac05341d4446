import type { Engine } from '../../agent/browser/port.ts';
import { type ProfileRef, profileKey } from '../../agent/contract/profiles.ts';
import type { Tabs } from '../tabs/tabs.ts';

/** Erases a private profile once its last window has closed. `onErased` gets its key. */
export function erasePrivateWindows(tabs: Tabs, engine: Engine, onErased: (key: string) => void): void {
  let open = new Set<ProfileRef>();
  tabs.on('changed', () => {
    const now = new Set(tabs.strips.flatMap(({ privateProfile }) => privateProfile ?? []));
    for (const profile of open.difference(now)) {
      void engine.profile(profile).then((port) => port.discard());
      onErased(profileKey(profile));
    }
    open = now;
  });
}
