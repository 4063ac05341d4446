/** A fresh profile starts empty and belongs to one conversation. A named one is the person's. */
export type ProfileRef = { kind: 'fresh'; id: string } | { kind: 'named'; name: string };

export const personalProfile = { kind: 'named', name: 'Personal' } as const satisfies ProfileRef;

/** Equal for two refs exactly when they mean the same profile, and safe as a folder's name. */
export function profileKey(profile: ProfileRef): string {
  const plain = profile.kind === 'fresh' ? profile.id : profile.name.normalize('NFC').toLowerCase();
  return `${profile.kind}-${plain.replace(/[^a-z0-9-]/gu, (letter) => `_${letter.codePointAt(0)?.toString(16)}_`)}`;
}

export const sameProfile = (one: ProfileRef, other: ProfileRef): boolean => profileKey(one) === profileKey(other);
