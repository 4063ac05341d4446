import type { RunEvent } from '../contract/events.ts';
import { clip } from '../contract/text.ts';
import { fenced } from '../tools/read-text.ts';
import type { Conversation } from './conversation.ts';

export const notesRequest =
  'From Belay: this conversation is about to be shortened. Call no tool. Write the notes that you need to finish the task: what you have found, with exact figures and addresses, what is done, and what is left.';

/**
 * Starts the model on a new conversation, from the record. Only the person's messages are given as theirs: the
 * model's notes may repeat a page. Marks and grants belong to Belay's own state, which this does not touch.
 */
export function shorten(conversation: Conversation, notes?: string): void {
  const { history, store, id, viewer, secrets } = conversation;
  const events = store.conversations.events(id);
  const tasks = events.flatMap((event) => (event.type === 'start' ? [`- ${event.task}`] : []));
  const parts = [
    'From Belay: this conversation has been shortened. Earlier refs may be stale, so take a snapshot before acting.',
    `The person's messages, oldest first; the last is the current task:\n${tasks.slice(-20).join('\n')}`,
    `The latest steps:\n${fenced(events.flatMap(storyLine).slice(-60).join('\n'))}`,
    notes && `Your own notes:\n${fenced(notes)}`,
    history.unsent() && `Since then:\n${fenced(clip(history.unsent(), 24_000))}`,
  ];
  history.restart(secrets.mask(parts.filter(Boolean).join('\n\n')));
  viewer.forget();
}

function storyLine(event: RunEvent): string[] {
  if (event.type === 'result') return [event.title];
  if (event.type === 'notice') return [`From Belay: ${event.text}`];
  if (event.type === 'reply') return [`The person answered: ${event.text}`];
  return event.type === 'said' ? [`You said: ${clip(event.text, 2000)}`] : [];
}
