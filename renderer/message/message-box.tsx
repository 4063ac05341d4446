import { ArrowUp, Lock, Paperclip, Square } from 'lucide-react';
import { type KeyboardEvent, useState } from 'react';
import { clientModel } from '../../agent/contract/clients.ts';
import { isLive } from '../../agent/contract/events.ts';
import { request } from '../ipc/bridge.ts';
import { openSettings } from '../settings/navigation.ts';
import { shownRunStatus, useChat } from '../state/chat.ts';
import { useHasSkippedModel } from '../state/clients.ts';
import { attachFiles, newConversation, toggleChip, useDraft } from '../state/draft.ts';
import { focusMessage } from '../state/layout.ts';
import { useModel } from '../state/model.ts';
import { unansweredPrompt } from '../state/story.ts';
import { activeTab, hasPage, useTabs } from '../state/tabs.ts';
import { Button, IconButton } from '../ui/buttons.tsx';
import { OfferChip } from '../ui/chips.tsx';
import { ErrorText } from '../ui/labels.tsx';
import { AttachmentChips, MyDetailsChip, TabAndProfileChips } from './attachment-chips.tsx';
import { LookOnlySwitch } from './look-only-switch.tsx';
import { MentionButton, MentionList, useMentionList } from './mentions.tsx';
import { sendDraft } from './send-draft.ts';
import { SlashMenu } from './slash-menu.tsx';
import { TextChips } from './text-chips.tsx';

function MarkAsSecret({ selected }: { selected: string }) {
  const wanted = useDraft(({ text, marked }) => selected && text.includes(selected) && !marked.includes(selected));
  if (!wanted) return null;
  const mark = () => {
    toggleChip('marked', selected);
    focusMessage();
  };
  return <OfferChip icon={Lock} label="Mark as secret" onClick={mark} />;
}

function ModelReminder() {
  return (
    <div className="hstack">
      <p className="grow muted">Belay has no model yet.</p>
      <Button variant="primary" onClick={() => openSettings('Model')}>
        Set up a model
      </Button>
    </div>
  );
}

function KeyReminder() {
  return (
    <div className="message-area">
      <Button variant="primary" onClick={newConversation}>
        Connect a model to run your own tasks
      </Button>
    </div>
  );
}

export function MessageBox() {
  const { text, error, tabChoice, sending, mentions } = useDraft();
  const [selected, setSelected] = useState('');
  const [cursor, setCursor] = useState(0);
  const tab = useTabs(activeTab);
  const run = useChat(({ story }) => story.run?.id);
  const status = useChat(shownRunStatus);
  const answering = useChat(({ story }) => status === 'waiting' && Boolean(unansweredPrompt(story)));
  const hasNoKey = useModel(({ model }) => model?.key === 'none');
  const hasSkippedModel = useHasSkippedModel();
  // A routine needs no key, so the box stays for the next `/name`.
  const isRoutineRun = useChat(({ story }) => story.run?.routine !== undefined);
  const isClientRun = useChat(({ story }) => story.run?.model === clientModel);
  const answerHint = useChat(({ story }) => (story.run?.scripted ? 'Press Next to go on.' : 'Type your answer…'));
  const live = isLive(status);
  const mentionList = useMentionList(cursor, !live);
  if (hasNoKey && !hasSkippedModel && status && !live && !isRoutineRun) return <KeyReminder />;

  const hasTab = tabChoice !== 'none' && (hasPage(tab) || run !== undefined);
  const working = status === 'working' || status === 'waiting';
  const steering = isClientRun ? 'To change this task, write to your assistant.' : 'Add to the task, or change it…';
  const whileLive = status === 'paused' ? 'Add to the task. No passwords here.' : steering;
  const placeholder = live ? whileLive : run ? 'Follow up…' : 'Give Belay a task…';
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.nativeEvent.isComposing) return;
    if (mentionList.handleKey(event)) return event.preventDefault();
    if (event.key !== 'Enter' || event.shiftKey) return;
    event.preventDefault();
    void sendDraft();
  };
  return (
    <div className="message-area">
      <ErrorText text={error} />
      {hasNoKey && !live && text.trim() && !text.startsWith('/') && <ModelReminder />}
      <div className="message-box">
        <SlashMenu />
        <MentionList {...mentionList} />
        <AttachmentChips />
        <textarea
          id="message"
          aria-label="Message"
          placeholder={answering ? answerHint : placeholder}
          value={text}
          aria-controls={mentionList.activeId && 'mentions'}
          aria-activedescendant={mentionList.activeId}
          onChange={({ target: box }) => {
            useDraft.setState({ text: box.value, error: undefined });
            setCursor(box.selectionEnd);
          }}
          onSelect={({ currentTarget: box }) => {
            setSelected(box.value.slice(box.selectionStart, box.selectionEnd).trim());
            setCursor(box.selectionEnd);
          }}
          onKeyDown={onKeyDown}
        />
        {text && <TextChips tabAttached={!live && (hasTab || mentions.length > 0)} />}
        <div className="message-foot">
          <div className="chips grow">
            <MarkAsSecret selected={selected} />
            {!live && <TabAndProfileChips />}
            {!live && <MyDetailsChip />}
            {!live && <LookOnlySwitch />}
          </div>
          {!live && <IconButton icon={Paperclip} label="Attach a file" onClick={attachFiles} />}
          {!live && <MentionButton />}
          {working && run && (
            <Button onClick={() => request('run.stop', { run })}>
              <Square className="stop" /> Stop
            </Button>
          )}
          {(!working || answering || text) && (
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
