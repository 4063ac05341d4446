import { create } from 'zustand';
import type { Mention, SelectionChip } from '../../agent/contract/calls/chat.ts';
import { isLive } from '../../agent/contract/events.ts';
import type { FileChip } from '../../agent/contract/files.ts';
import { call } from '../ipc/bridge.ts';
import { leaveConversation, shownRunStatus, useChat } from './chat.ts';
import { focusMessage } from './layout.ts';
import { activeTab, hasPage, useTabs } from './tabs.ts';

type ChipList = 'removedSites' | 'marked' | 'granted';

export interface TabChoice {
  /**
   * What the person has done with the tab's chip. Untouched, a first message gets the tab in front, and a follow-up
   * keeps its task's. With `none` the run uses `profile`, or a fresh one.
   */
  tabChoice?: 'front' | 'none';
  profile?: string;
}

export const usualTab: TabChoice = { tabChoice: undefined, profile: undefined };

interface Draft extends Record<ChipList, string[]>, TabChoice {
  text: string;
  mentions: (Mention & { title: string })[];
  selection?: SelectionChip;
  files: FileChip[];
  /** The person took "My details" off. It holds for the rest of the conversation. */
  withoutDetails?: true;
  /** It stays on, from one conversation to the next, until the person switches it off. */
  lookOnly?: true;
  sending: boolean;
  error?: string;
}

export const emptyDraft = {
  ...usualTab,
  text: '',
  removedSites: [],
  marked: [],
  granted: [],
  mentions: [],
  selection: undefined,
  files: [],
  sending: false,
  error: undefined,
};

/** The message being written in the panel, with all that is attached to it. */
export const useDraft = create<Draft>(() => emptyDraft);

// A choice made for one conversation says nothing about another.
useChat.subscribe((now, before) => {
  if (now.conversation !== before.conversation) useDraft.setState(usualTab);
  // A follow-up to a look-only task must not become free to change things unnoticed.
  if (now.story.run?.lookOnly && now.story.run.id !== before.story.run?.id) useDraft.setState({ lookOnly: true });
});

export function toggleChip(list: ChipList, item: string): void {
  const items = useDraft.getState()[list];
  useDraft.setState({ [list]: items.includes(item) ? items.filter((other) => other !== item) : [...items, item] });
}

export function newConversation(): void {
  leaveConversation();
  useDraft.setState({ ...usualTab, withoutDetails: undefined, error: undefined });
  focusMessage();
}

/** Sets the draft up to ask about the active tab. A run that is working goes on in the background. */
export function askAboutPage({ selection, error }: Pick<Draft, 'selection' | 'error'> = {}): void {
  if (!error && !hasPage(activeTab(useTabs.getState()))) error = 'Open a page first, then ask about it.';
  if (error) useDraft.setState({ error });
  else {
    if (isLive(shownRunStatus(useChat.getState()))) leaveConversation();
    useDraft.setState({ tabChoice: 'front', profile: undefined, selection, error });
  }
  focusMessage();
}

/** Opens the native file picker, and adds the chosen files to the draft. */
export async function attachFiles(): Promise<void> {
  const picked = await call('chat.pickFiles', { kept: useDraft.getState().files.map(({ id }) => id) });
  useDraft.setState(({ files }) =>
    picked.ok ? { files: [...files, ...picked.value], error: undefined } : { error: picked.error },
  );
  focusMessage();
}
