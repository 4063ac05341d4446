import { AppWindow, ArrowUp, Lock, Plus, Square } from 'lucide-react';
import { type KeyboardEvent, useState } from 'react';
import type { TabState } from '../../agent/contract/ipc.ts';
import { IconButton } from '../parts/icon-button.tsx';
import { ErrorText, profileName } from '../parts/labels.tsx';
import { request } from '../state/bridge.ts';
import { isLive, statusOnScreen, useChat } from '../state/chat.ts';
import { hasPage, newConversation, sendDraft, toggleChip, useDraft } from '../state/draft.ts';
import { focusMessage } from '../state/layout.ts';
import { useModel } from '../state/model.ts';
import { activeTab, useTabs } from '../state/tabs.ts';
import { openPrompt } from '../story/fold.ts';
import { Chip } from './chip.tsx';
import { ProfilePicker } from './profile-picker.tsx';
import { TextChips } from './text-chips.tsx';

/** What the run is given: a tab with its profile, or only a profile. */
function Given({ tab }: { tab?: TabState }) {
  const { detached, profile } = useDraft();
  if (tab && !detached) {
    const title = `The task may read and use “${tab.title || tab.url}”.`;
    return (
      <>
        <Chip icon={AppWindow} label="This tab" title={title} onRemove={() => useDraft.setState({ detached: true })} />
        <ProfilePicker current={profileName(tab.profile)} />
      </>
    );
  }
  const attach = () => useDraft.setState({ detached: false, profile: undefined });
  return (
    <>
      <ProfilePicker current={profile} />
      {tab && (
        <button type="button" className="chip offer" onClick={attach}>
          <Plus /> <span>Add this tab</span>
        </button>
      )}
    </>
  );
}

function MarkAsSecret({ selected }: { selected: string }) {
  const wanted = useDraft(({ text, marked }) => selected && text.includes(selected) && !marked.includes(selected));
  if (!wanted) return null;
  const mark = () => {
    toggleChip('marked', selected);
    focusMessage();
  };
  return (
    <button type="button" className="chip offer" onClick={mark}>
      <Lock /> <span>Mark as secret</span>
    </button>
  );
}

function onKeyDown(event: KeyboardEvent): void {
  if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
  event.preventDefault();
  void sendDraft();
}

function KeyReminder() {
  return (
    <div className="message-area">
      <button type="button" className="button primary" onClick={newConversation}>
        Add a key to run your own tasks
      </button>
    </div>
  );
}

export function MessageBox() {
  const { text, error, detached, sending } = useDraft();
  const [selected, setSelected] = useState('');
  const tab = useTabs(activeTab);
  const run = useChat(({ story }) => story.run?.id);
  const status = useChat(statusOnScreen);
  const answering = useChat(({ story }) => status === 'waiting' && Boolean(openPrompt(story)));
  const keyless = useModel(({ model }) => model?.key === 'none');
  if (keyless && status && !isLive(status)) return <KeyReminder />;

  const page = hasPage(tab) ? tab : undefined;
  const working = status === 'working' || status === 'waiting';
  const invitation = run ? 'Follow up…' : 'Give Belay a task…';
  return (
    <div className="message-area">
      <ErrorText text={error} />
      <div className="message-box">
        <textarea
          id="message"
          aria-label="Message"
          placeholder={answering ? 'Type your answer…' : invitation}
          value={text}
          onChange={(event) => useDraft.setState({ text: event.target.value, error: undefined })}
          onSelect={({ currentTarget: box }) =>
            setSelected(box.value.slice(box.selectionStart, box.selectionEnd).trim())
          }
          onKeyDown={onKeyDown}
        />
        {text && <TextChips tabAttached={Boolean(page) && !detached} />}
        <div className="message-foot">
          <div className="chips grow">
            <MarkAsSecret selected={selected} />
            {(text ? !answering : !isLive(status)) && <Given tab={page} />}
          </div>
          {working && run && (
            <button type="button" className="button" onClick={() => request('run.stop', { run })}>
              <Square className="stop" /> Stop
            </button>
          )}
          {(!working || answering) && (
            <IconButton
              icon={ArrowUp}
              label="Send"
              className="icon-button send"
              disabled={sending || !text.trim()}
              onClick={sendDraft}
            />
          )}
        </div>
      </div>
    </div>
  );
}
