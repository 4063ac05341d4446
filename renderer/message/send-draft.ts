import { isLive } from '../../agent/contract/events.ts';
import type { CallResult } from '../../agent/contract/ipc.ts';
import type { UserMessage } from '../../agent/contract/messages.ts';
import { parseSlash } from '../../agent/contract/slash.ts';
import { call } from '../ipc/bridge.ts';
import { loadConversation, shownRunStatus, useChat } from '../state/chat.ts';
import { emptyDraft, useDraft } from '../state/draft.ts';
import { useModel } from '../state/model.ts';
import { unansweredPrompt } from '../state/story.ts';
import { useTabs } from '../state/tabs.ts';
import { givenTo } from './given.ts';

/** Starts the routine that a message such as `/invoices month=May` names. Undefined if it is no such command. */
async function runSlashCommand({ text, marked }: UserMessage): Promise<CallResult<'routine.run'> | undefined> {
  const { command: name, values } = parseSlash(text) ?? {};
  if (name === undefined) return undefined;
  if (useDraft.getState().lookOnly)
    return { ok: false, error: 'A routine may change things. Switch off Look only to run it.' };
  if (!values) return { ok: false, error: `Write what follows /${name} as name=value, such as month=May.` };
  return call('routine.run', { name, values: values.map((value) => ({ ...value, marked })) });
}

async function sendTask(message: UserMessage, conversation?: string): Promise<CallResult<'chat.send'>> {
  const draft = useDraft.getState();
  const { mentions, selection, files, withoutDetails, lookOnly } = draft;
  const followUp = conversation === undefined ? undefined : await call('chat.followUp', { conversation });
  if (followUp?.ok === false) return followUp;
  const { tab, profile, isKept } = givenTo(draft, useTabs.getState(), followUp?.value);
  return call('chat.send', {
    message,
    conversation,
    tab: tab?.id,
    profile: tab || isKept ? undefined : profile,
    earlier: followUp && (isKept ? 'keep' : 'leave'),
    mentions: mentions.length > 0 ? mentions.map(({ tab, site }) => ({ tab, site })) : undefined,
    selection: selection?.id,
    files: files.length > 0 ? files.map(({ id }) => id) : undefined,
    withoutDetails,
    lookOnly,
  });
}

/** Resolves to the error, if there is one. */
async function deliver(message: UserMessage): Promise<string | undefined> {
  const chat = useChat.getState();
  const status = shownRunStatus(chat);
  const { mentions, selection, files } = useDraft.getState();
  if (isLive(status) && (selection || mentions.length + files.length > 0))
    return 'You cannot add tabs, files or selections while a task is working. Remove them, or start a new conversation.';
  const prompt = status === 'waiting' && unansweredPrompt(chat.story);
  if (prompt) {
    const replied = await call('run.reply', { run: prompt.run, message });
    return replied.ok ? undefined : replied.error;
  }
  const routine = await runSlashCommand(message);
  if (!routine && isLive(status) && chat.story.run) {
    const steered = await call('run.steer', { run: chat.story.run.id, message });
    return steered.ok ? undefined : steered.error;
  }
  if (!routine && useModel.getState().model?.key === 'none')
    return 'Not sent. Set up a model first, or give the task to a connected assistant.';
  const sent = routine ?? (await sendTask(message, chat.conversation));
  if (!sent.ok) return sent.error;
  void loadConversation(sent.value.conversation);
  return undefined;
}

/** Sends the draft: as the answer to the model's open prompt, as a routine's name, to the run at work, or as a task. */
export async function sendDraft(): Promise<void> {
  const { text, removedSites, marked, granted, sending } = useDraft.getState();
  if (sending || !text.trim()) return;
  useDraft.setState({ sending: true, error: undefined });
  const stillThere = (part: string) => text.includes(part);
  const error = await deliver({
    text,
    removedSites,
    marked: marked.filter(stillThere),
    granted: granted.filter(stillThere),
  });
  if (error !== undefined) return useDraft.setState({ sending: false, error });
  // What was typed while the message was on its way is the start of the next.
  useDraft.setState((now) => ({
    ...emptyDraft,
    text: now.text.startsWith(text) ? now.text.slice(text.length) : now.text,
  }));
}
