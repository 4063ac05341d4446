import { z } from 'zod';
import { AboutUser } from '../about.ts';
import type { ConversationSummary, RunEvent, RunSummary } from '../events.ts';
import { type FileChip, mostFiles } from '../files.ts';
import { type MessageChips, UserMessage } from '../messages.ts';
import { call, Id, None, OfRun, ProfileName } from './call.ts';

const OfConversation = z.object({ conversation: Id });

/** A tab that the person mentioned, and the site that its chip showed. */
const Mention = z.object({ tab: Id, site: z.string().min(1).max(300) });
export type Mention = z.infer<typeof Mention>;

/** Stands for selected text that the main process holds. */
export interface SelectionChip {
  id: string;
  host: string;
  glimpse: string;
}

/** Where a conversation goes on, unless the person changes that. */
export interface FollowUp {
  tab?: string;
  /** The name of the profile whose sign-ins it has. */
  profile?: string;
  /** The person chose that profile, and did not only give a tab of it. */
  isWholeProfile: boolean;
}

export const chatCalls = {
  'chat.chips': call(z.object({ text: z.string().max(100_000) })).gives<MessageChips>(),
  /** Starts a run. `tab` and `profile` are what the person gives it; with neither, its profile is fresh. */
  'chat.send': call(
    z.object({
      message: UserMessage,
      conversation: Id.optional(),
      tab: Id.optional(),
      profile: ProfileName.optional(),
      /** What a follow-up does with the sign-ins and tabs that its conversation has. */
      earlier: z.enum(['keep', 'leave']).optional(),
      mentions: z.array(Mention).max(50).optional(),
      selection: Id.optional(),
      files: z.array(Id).max(mostFiles).optional(),
      withoutDetails: z.boolean().optional(),
      lookOnly: z.boolean().optional(),
    }),
  ).gives<RunSummary>(),
  /** Opens the native picker. `kept` are the files that the message already has. */
  'chat.pickFiles': call(z.object({ kept: z.array(Id).max(mostFiles) })).gives<FileChip[]>(),
  'chat.tour': call(None).gives<RunSummary>(),
  'chat.list': call(z.object({ query: z.string().max(1000) })).gives<ConversationSummary[]>(),
  'chat.events': call(OfConversation).gives<RunEvent[]>(),
  /** The conversation on screen. Only its questions open by themselves; those of others wait for `run.review`. */
  'chat.watch': call(z.object({ conversation: Id.optional() })),
  'chat.presence': call(z.object({ panelShowsChat: z.boolean(), cursorIsInMessage: z.boolean() })),
  'chat.followUp': call(OfConversation).gives<FollowUp>(),
  'chat.export': call(OfConversation),
  'chat.delete': call(OfConversation),

  /** The runs that have not ended for good: working, waiting, paused, parked or interrupted. */
  'run.open': call(None).gives<RunSummary[]>(),
  'run.stop': call(OfRun),
  /** Resume after a handoff, or go on with a parked, interrupted or failed run. */
  'run.resume': call(OfRun),
  /** Brings the run's tab forward, and opens the native dialog for the approval that it is waiting on, if any. */
  'run.review': call(OfRun),
  /** Answers the model's prompt. */
  'run.reply': call(OfRun.extend({ message: UserMessage })),
  /** Adds a message to a run under way. It answers no question. */
  'run.steer': call(OfRun.extend({ message: UserMessage })),
  /** Copies the sign-in made during a handoff into a named profile. */
  'run.keepSignIn': call(OfRun.extend({ profile: ProfileName })),

  'about.read': call(None).gives<AboutUser>(),
  'about.write': call(AboutUser),
};

export type ChatPush =
  | { type: 'event'; event: RunEvent }
  | { type: 'runs'; runs: RunSummary[] }
  /** The person asked about a selection. */
  | { type: 'selection'; selection?: SelectionChip; error?: string }
  /** The standing instructions or the card have changed. */
  | { type: 'about' }
  /** The person closed the approval dialog to look at the page. */
  | { type: 'viewing-page'; conversation: string }
  /** At a handoff. */
  | { type: 'page-has-keyboard' }
  /** From a notification. */
  | { type: 'show'; conversation: string };
