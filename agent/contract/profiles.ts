/** `key` is set when the name no longer gives it: the profile has been renamed, or another had the name before. */
export type NamedProfile = { kind: 'named'; name: string; key?: string };

/** A fresh profile starts empty and belongs to one conversation. A named one is the person's. */
export type ProfileRef = { kind: 'fresh'; id: string } | NamedProfile;

export const personalProfile = { kind: 'named', name: 'Personal' } as const satisfies ProfileRef;

/** The person's own browser, under `byob-attach`. No name of a profile gives this key. */
export const ownChrome = { kind: 'named', name: 'Chrome', key: 'own-chrome' } as const satisfies ProfileRef;

/** Amber and its neighbours are left out: they mean "you are needed". */
export const profileColours = ['blue', 'green', 'purple', 'pink', 'teal', 'red', 'grey'] as const;
export type ProfileColour = (typeof profileColours)[number];

export interface Profile {
  ref: NamedProfile;
  colour: ProfileColour;
}

/** Equal for two refs exactly when they mean the same profile, and safe as a folder's name. */
export function profileKey(profile: ProfileRef): string {
  if (profile.kind === 'named' && profile.key) return profile.key;
  const plain = profile.kind === 'fresh' ? profile.id : profile.name.normalize('NFC').toLowerCase();
  return `${profile.kind}-${plain.replace(/[^a-z0-9-]/gu, (letter) => `_${letter.codePointAt(0)?.toString(16)}_`)}`;
}

export const sameProfile = (one: ProfileRef, other: ProfileRef): boolean => profileKey(one) === profileKey(other);

const privatePrefix = 'private-';

/** That of a private window. Like any fresh profile, it lives in memory only. */
export const newPrivateProfile = (): ProfileRef => ({ kind: 'fresh', id: privatePrefix + crypto.randomUUID() });

export const isPrivateProfile = (profile: ProfileRef): boolean =>
  profile.kind === 'fresh' && profile.id.startsWith(privatePrefix);

/** A task's own. A private window's is fresh too, but it is the person's, and they may sign in there. */
export const isTemporary = (profile: ProfileRef): boolean => profile.kind === 'fresh' && !isPrivateProfile(profile);
