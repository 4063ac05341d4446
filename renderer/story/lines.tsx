import { Info, type LucideIcon, Paperclip, Repeat, RotateCw, ShieldBan } from 'lucide-react';
import type { ReactNode } from 'react';
import { isPrivateProfile, ownChrome, sameProfile } from '../../agent/contract/profiles.ts';
import { SaveDownload, useNoticedDownload } from '../downloads/save-download.tsx';
import { useProfile } from '../state/profiles.ts';
import type { StoryEntryOf } from '../state/story.ts';
import { WithHandles } from '../ui/handles.tsx';
import { ScriptedTag } from '../ui/labels.tsx';

/** One line of the story: an icon and a short text. */
export function StoryLine({ icon: Icon, tone, children }: { icon: LucideIcon; tone?: string; children: ReactNode }) {
  return (
    <p className="line" data-tone={tone}>
      <Icon />
      <span>
        <WithHandles>{children}</WithHandles>
      </span>
    </p>
  );
}

export function UserBubble({ text }: { text: string }) {
  return (
    <p className="bubble">
      <WithHandles>{text}</WithHandles>
    </p>
  );
}

export function TaskEntry({ text, profile, sites, scripted, attached = [], routine, lookOnly }: StoryEntryOf<'task'>) {
  const present = useProfile(profile)?.ref.name;
  const inBelay =
    profile.kind === 'named' ? (present ?? profile.name) : isPrivateProfile(profile) ? 'Private window' : 'Signed out';
  const who = sameProfile(profile, ownChrome) ? 'In your own Chrome, signed in' : inBelay;
  return (
    <>
      <div className="task">
        <UserBubble text={text} />
        {attached.length > 0 && (
          <ul className="attached" aria-label="Attached">
            {attached.map((label, index) => (
              <li key={index}>
                <Paperclip />{' '}
                <span>
                  <WithHandles>{label}</WithHandles>
                </span>
              </li>
            ))}
          </ul>
        )}
        <p className="hint">
          {[who, ...(lookOnly ? ['Look-only'] : []), ...sites].join(' · ')} {scripted && <ScriptedTag />}
        </p>
      </div>
      {routine !== undefined && (
        <StoryLine icon={Repeat} tone="answer">{`Replaying ${routine}, with no model`}</StoryLine>
      )}
    </>
  );
}

export function SteerEntry({ text }: StoryEntryOf<'steer'>) {
  return (
    <div className="task steer">
      <UserBubble text={text} />
      <p className="hint">Sent while the task was working</p>
    </div>
  );
}

const noteIcons = { blocked: ShieldBan, notice: Info, retry: RotateCw };

export function NoteEntry({ tone, text }: StoryEntryOf<'note'>) {
  const download = useNoticedDownload(tone === 'notice' ? text : '');
  return (
    <>
      <StoryLine icon={noteIcons[tone]} tone={tone}>
        {download ? `Downloaded ${download.name}` : text}
      </StoryLine>
      {download && <SaveDownload download={download} />}
    </>
  );
}
