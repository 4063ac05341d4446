import { Hand } from 'lucide-react';
import { useState } from 'react';
import { isTemporary, ownChrome, sameProfile } from '../../agent/contract/profiles.ts';
import { request } from '../ipc/bridge.ts';
import { useFormCall } from '../ipc/use-call.ts';
import { HandoffSignIn } from '../passwords/handoff-sign-in.tsx';
import { useChat } from '../state/chat.ts';
import type { StoryEntryOf } from '../state/story.ts';
import { useTabs } from '../state/tabs.ts';
import { Button, SubmitButton } from '../ui/buttons.tsx';
import { Checkbox, Form, Input } from '../ui/forms.tsx';
import { ErrorText } from '../ui/labels.tsx';
import { ModelQuote, StoryCard } from './card.tsx';
import { StoryLine } from './lines.tsx';

function KeepSignIn({ host }: { host: string }) {
  const [wanted, setWanted] = useState(false);
  return (
    <>
      <Checkbox label="Keep this sign-in for later tasks" checked={wanted} onChange={setWanted} />
      {wanted && (
        <Input label="In the profile named" name="profile" required maxLength={40} defaultValue={host.slice(-40)} />
      )}
    </>
  );
}

function PauseCard({ handoff: { cause, host, reason, left, tab }, run, scripted }: StoryEntryOf<'pause'>) {
  const fresh = useChat(({ story }) => !!story.run && isTemporary(story.run.profile));
  const inChrome = useChat(({ story }) => !!story.run && sameProfile(story.run.profile, ownChrome));
  const isBehind = useTabs(({ tabs, active }) => active !== tab && tabs.some(({ id }) => id === tab));
  const { send, error } = useFormCall();
  const takeover = cause === 'takeover';

  const resume = async (data: FormData) => {
    const profile = data.get('profile');
    if (typeof profile === 'string' && !(await send('run.keepSignIn', { run, profile })).ok) return;
    await send('run.resume', { run });
  };

  return (
    <StoryCard name="Paused" icon={Hand} tone="needed" scripted={scripted}>
      <h3>{takeover ? 'You have the page' : `Your turn on ${host}${inChrome ? ', in Chrome' : ''}`}</h3>
      {reason && <ModelQuote verb="says" text={reason} />}
      <p className="hint">
        {takeover ? `The tab shows ${host}. ` : 'Check that this is the site you expect. '}
        The agent sees nothing until you {takeover ? 'hand it back' : 'resume'}.
        {!takeover && left === 0 && ' If it has to stop again, the task ends.'}
      </p>
      <Form onSubmit={resume}>
        {fresh && <KeepSignIn host={host} />}
        {!takeover && !inChrome && <HandoffSignIn tab={tab} />}
        <ErrorText text={error} />
        <div className="actions">
          <SubmitButton>{takeover ? 'Hand back' : 'Resume'}</SubmitButton>
          {isBehind && <Button onClick={() => request('run.review', { run })}>Go to the page</Button>}
          <Button onClick={() => request('run.stop', { run })}>Stop</Button>
        </div>
      </Form>
      {!takeover && !inChrome && (
        <p className="hint">
          If the site will not let you sign in here, turn on “Work in your own Chrome” in Settings, under Capabilities.
        </p>
      )}
    </StoryCard>
  );
}

export function PauseEntry(entry: StoryEntryOf<'pause'>) {
  if (entry.open) return <PauseCard {...entry} />;
  const { cause, host } = entry.handoff;
  return (
    <StoryLine icon={Hand}>{`${cause === 'takeover' ? 'You took over' : 'Handed over to you'} on ${host}`}</StoryLine>
  );
}
