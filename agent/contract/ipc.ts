import type { z } from 'zod';
import { type BlockingPush, blockingCalls } from './calls/blocking.ts';
import { type ChatPush, chatCalls } from './calls/chat.ts';
import { type ClientPush, clientCalls } from './calls/clients.ts';
import { type ImportPush, importCalls } from './calls/import.ts';
import { type LibraryPush, libraryCalls } from './calls/library.ts';
import { type PagePush, pageCalls } from './calls/page.ts';
import { type PasswordPush, passwordCalls } from './calls/passwords.ts';
import { type ProfilePush, profileCalls } from './calls/profiles.ts';
import { type RoutinePush, routineCalls } from './calls/routines.ts';
import { type SchedulePush, scheduleCalls } from './calls/schedules.ts';
import { type SettingPush, settingCalls } from './calls/settings.ts';
import { type StoryPush, storyCalls } from './calls/story.ts';
import { type TabPush, tabCalls } from './calls/tabs.ts';
import { type UpdatePush, updateCalls } from './calls/updates.ts';
import { vaultCalls } from './calls/vault.ts';
import { type WatchPush, watchCalls } from './calls/watches.ts';

/** Everything that the window may ask of the main process. None of it can approve an action. */
export const calls = {
  ...tabCalls,
  ...pageCalls,
  ...blockingCalls,
  ...updateCalls,
  ...libraryCalls,
  ...importCalls,
  ...profileCalls,
  ...settingCalls,
  ...clientCalls,
  ...chatCalls,
  ...storyCalls,
  ...routineCalls,
  ...scheduleCalls,
  ...vaultCalls,
  ...watchCalls,
  ...passwordCalls,
};

export type CallName = keyof typeof calls;
export type CallInput<Name extends CallName> = z.infer<(typeof calls)[Name]['input']>;
export type CallOutput<Name extends CallName> = (typeof calls)[Name] extends { output?: infer Output }
  ? Output
  : undefined;

/** An error's text is written for the person. */
export type CallResult<Name extends CallName> = { ok: true; value: CallOutput<Name> } | { ok: false; error: string };

/** What the main process tells the window. */
export type WindowPush =
  | TabPush
  | PagePush
  | PasswordPush
  | BlockingPush
  | UpdatePush
  | LibraryPush
  | ImportPush
  | ProfilePush
  | SettingPush
  | ClientPush
  | ChatPush
  | StoryPush
  | WatchPush
  | RoutinePush
  | SchedulePush;

/** `window.belay`, from the window's preload. */
export interface WindowBridge {
  platform: string;
  call<Name extends CallName>(name: Name, input: CallInput<Name>): Promise<CallResult<Name>>;
  /** Returns the function that stops listening. */
  listen(listener: (push: WindowPush) => void): () => void;
}
