import { create } from 'zustand';
import type { TabState } from '../../agent/contract/ipc.ts';
import type { Message } from '../../agent/contract/messages.ts';
import { openPrompt } from '../story/fold.ts';
import { call } from './bridge.ts';
import { leaveConversation, loadConversation, statusOnScreen, useChat } from './chat.ts';
import { focusMessage } from './layout.ts';
import { activeTab, useTabs } from './tabs.ts';

type ChipList = 'removedSites' | 'marked' | 'granted';

interface Draft extends Record<ChipList, string[]> {
  text: string;
  /** The person took "This tab" off. The run then uses `profile`, or a fresh one. */
  detached: boolean;
  profile?: string;
  sending: boolean;
  error?: string;
}

const blank = { text: '', removedSites: [], marked: [], granted: [], sending: false, error: undefined };

export const useDraft = create<Draft>(() => ({ ...blank, detached: false }));

export const hasPage = (tab?: TabState): tab is TabState => Boolean(tab?.url) && !tab?.error;

export function toggleChip(list: ChipList, item: string): void {
  const items = useDraft.getState()[list];
  useDraft.setState({ [list]: items.includes(item) ? items.filter((other) => other !== item) : [...items, item] });
}

export function newConversation(): void {
  leaveConversation();
  useDraft.setState({ detached: false, profile: undefined, error: undefined });
  focusMessage();
}

/** Resolves to the error, if there is one. */
async function deliver(message: Message): Promise<string | undefined> {
  const chat = useChat.getState();
  const prompt = statusOnScreen(chat) === 'waiting' && openPrompt(chat.story);
  if (prompt) {
    const replied = await call('run.reply', { run: prompt.run, message });
    return replied.ok ? undefined : replied.error;
  }
  const { detached, profile } = useDraft.getState();
  const tab = activeTab(useTabs.getState());
  const given = hasPage(tab) && !detached ? { tab: tab.id } : { profile };
  const sent = await call('chat.send', { message, conversation: chat.conversation, ...given });
  if (!sent.ok) return sent.error;
  void loadConversation(sent.value.conversation);
  return undefined;
}

/** Sends the draft: as the answer to the model's open prompt, or else as a task. */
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
  useDraft.setState((now) => ({ ...blank, text: now.text.startsWith(text) ? now.text.slice(text.length) : now.text }));
}
