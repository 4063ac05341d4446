import { z } from 'zod';
import type { ConversationSummary, RunEvent, RunSummary } from './events.ts';
import { type Chips, Message, Permission } from './messages.ts';
import type { ProfileRef } from './profiles.ts';

export interface TabState {
  id: string;
  title: string;
  /** Empty for a blank tab. */
  url: string;
  /** The registrable domain, for the address bar to emphasise. */
  site: string;
  /** A data: address, since the window loads nothing remote. */
  favicon?: string;
  loading: boolean;
  canGoBack: boolean;
  canGoForward: boolean;
  profile: ProfileRef;
  /** A run's guard is on this tab. */
  guarded: boolean;
  /** The page's view is hidden, and the window shows this in its place. */
  error?: { title: string; advice: string };
}

export interface TabsState {
  tabs: TabState[];
  active: string;
}

export interface ModelState {
  /** Where the key is. `memory` is gone at quit; `plain` is on disk with no keyring to protect it. */
  key: 'none' | 'environment' | 'keyring' | 'memory' | 'plain';
  hasKeyring: boolean;
  model: string;
  endpoint: string;
}

const Id = z.string().min(1).max(200);
const None = z.object({});
const OfTab = z.object({ tab: Id });
const OfRun = z.object({ run: Id });
const OfConversation = z.object({ conversation: Id });
const Address = z.string().max(100_000);
const Pixels = z.number().min(0).max(100_000);
const ProfileName = z.string().trim().min(1).max(40);

function call<Input extends z.ZodType>(input: Input) {
  return { input, gives: <Output>(): { input: Input; output?: Output } => ({ input }) };
}

/** Everything that the window may ask of the main process. None of it can approve an action. */
export const calls = {
  'tabs.state': call(None).gives<TabsState>(),
  /** `address` is whatever the person typed: an address, or words to search for. */
  'tabs.open': call(z.object({ address: Address.optional(), profile: ProfileName.optional() })),
  'tabs.go': call(OfTab.extend({ address: Address })),
  'tabs.activate': call(OfTab),
  'tabs.close': call(OfTab),
  'tabs.back': call(OfTab),
  'tabs.forward': call(OfTab),
  'tabs.reload': call(OfTab),
  'tabs.stop': call(OfTab),
  /** Where pages go, in the window's CSS pixels. */
  'tabs.place': call(z.object({ x: Pixels, y: Pixels, width: Pixels, height: Pixels })),

  'model.state': call(None).gives<ModelState>(),
  /** Tests the key, and keeps it if it works. With no keyring it reaches the disk only if `storePlain` is set. */
  'model.connect': call(
    z.object({ key: z.string().max(1000), model: z.string().max(200), storePlain: z.boolean() }),
  ).gives<ModelState>(),
  'model.choose': call(z.object({ model: z.string().trim().min(1).max(200) })).gives<ModelState>(),
  'model.forget': call(None).gives<ModelState>(),

  'chat.chips': call(z.object({ text: z.string().max(100_000) })).gives<Chips>(),
  /** Starts a run. `tab` and `profile` are what the person gives it; with neither, its profile is fresh. */
  'chat.send': call(
    z.object({ message: Message, conversation: Id.optional(), tab: Id.optional(), profile: ProfileName.optional() }),
  ).gives<RunSummary>(),
  'chat.tour': call(None).gives<RunSummary>(),
  'chat.list': call(z.object({ query: z.string().max(1000) })).gives<ConversationSummary[]>(),
  'chat.events': call(OfConversation).gives<RunEvent[]>(),
  /** The conversation on screen. Its questions open at once; those of others wait for `run.review`. */
  'chat.watch': call(z.object({ conversation: Id.optional() })),
  'chat.export': call(OfConversation),
  'chat.delete': call(OfConversation),

  /** The runs that have not ended for good: working, waiting, paused, parked or interrupted. */
  'run.open': call(None).gives<RunSummary[]>(),
  'run.stop': call(OfRun),
  /** Resume after a handoff, or go on with a parked, interrupted or failed run. */
  'run.resume': call(OfRun),
  /** Opens the native dialog for the approval that the run is waiting on. */
  'run.review': call(OfRun),
  /** Answers the model's prompt. */
  'run.reply': call(OfRun.extend({ message: Message })),
  /** Copies the sign-in made during a handoff into a named profile. */
  'run.keepSignIn': call(OfRun.extend({ profile: ProfileName })),

  'profiles.list': call(None).gives<string[]>(),
  'permissions.list': call(None).gives<Permission[]>(),
  'permissions.revoke': call(Permission),
};

export type CallName = keyof typeof calls;
export type CallInput<Name extends CallName> = z.infer<(typeof calls)[Name]['input']>;
export type CallOutput<Name extends CallName> = (typeof calls)[Name] extends { output?: infer Output }
  ? Output
  : undefined;

/** An error's text is written for the person. */
export type CallResult<Name extends CallName> = { ok: true; value: CallOutput<Name> } | { ok: false; error: string };

/** What the main process tells the window. */
export type Push =
  | { type: 'tabs'; state: TabsState }
  | { type: 'event'; event: RunEvent }
  | { type: 'runs'; runs: RunSummary[] }
  /** From the menu, a shortcut or a notification. */
  | { type: 'command'; command: 'focus-message' | 'focus-address' | 'toggle-panel' | 'new-conversation' | 'settings' }
  | { type: 'show'; conversation: string };

/** `window.belay`, from the window's preload. */
export interface Bridge {
  platform: string;
  call<Name extends CallName>(name: Name, input: CallInput<Name>): Promise<CallResult<Name>>;
  /** Returns the function that stops listening. */
  listen(listener: (push: Push) => void): () => void;
}
