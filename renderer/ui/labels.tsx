import { LoaderCircle } from 'lucide-react';
import { isPrivateProfile, type ProfileRef } from '../../agent/contract/profiles.ts';
import icon from '../../resources/icon.svg?no-inline';

/** A fresh profile is not called "Signed out" here: after a handoff it may be signed in. */
export const profileName = (profile: ProfileRef): string => {
  if (profile.kind === 'named') return profile.name;
  return isPrivateProfile(profile) ? 'Private' : 'Temporary';
};

export const Logo = () => <img className="logo" src={icon} alt="" />;

export const Spinner = () => <LoaderCircle className="spinner" />;

export const ScriptedTag = () => (
  <span className="tag" title="Written in advance. No model produced this.">
    Scripted
  </span>
);

export function ErrorText({ text }: { text?: string }) {
  if (!text) return null;
  return (
    <p className="error" role="alert">
      {text}
    </p>
  );
}
