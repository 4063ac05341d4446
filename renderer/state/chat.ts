import { create } from 'zustand';
import type { RunEvent, RunStatus, RunSummary } from '../../agent/contract/events.ts';
import { emptyStory, fold, type Story } from '../story/fold.ts';
import { joinEvents } from '../story/join.ts';
import { request } from './bridge.ts';
import { showView } from './layout.ts';

interface Chat {
  /** The conversation on screen. */
  conversation?: string;
  story: Story;
  /** Set while the stored events are on their way: what was pushed in the meantime. */
  early?: RunEvent[];
  runs: RunSummary[];
}

export const useChat = create<Chat>(() => ({ story: emptyStory, runs: [] }));

export const isLive = (status?: RunStatus): boolean =>
  status === 'working' || status === 'waiting' || status === 'paused';

export const needsPerson = ({ status }: RunSummary): boolean =>
  ['waiting', 'paused', 'parked', 'interrupted'].includes(status);

/** The latest run's status. A process that dies emits no event, so only the list of open runs knows of that. */
export function statusOnScreen({ story, runs }: Chat): RunStatus | undefined {
  const died = runs.some(({ run, status }) => run === story.run?.id && status === 'interrupted');
  return died ? 'interrupted' : story.run?.status;
}

/** Makes it the panel's conversation, without opening the panel. */
export async function loadConversation(conversation: string): Promise<void> {
  if (useChat.getState().conversation === conversation) return;
  const early: RunEvent[] = [];
  useChat.setState({ conversation, story: emptyStory, early });
  void request('chat.watch', { conversation });
  const stored = (await request('chat.events', { conversation })) ?? [];
  if (useChat.getState().early !== early) return;
  useChat.setState({ story: joinEvents(stored, early).reduce(fold, emptyStory), early: undefined });
}

export function showConversation(conversation: string): void {
  showView('chat');
  void loadConversation(conversation);
}

export function leaveConversation(): void {
  useChat.setState({ conversation: undefined, story: emptyStory, early: undefined });
  void request('chat.watch', {});
}

export function addEvent(event: RunEvent): void {
  const { story, early } = useChat.getState();
  if (early) early.push(event);
  else useChat.setState({ story: fold(story, event) });
}

export async function startTour(): Promise<void> {
  const run = await request('chat.tour', {});
  if (run) showConversation(run.conversation);
}
