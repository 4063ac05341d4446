// What the gate is told, and what it answers. Everything here comes from the page, the browser or the person,
// except `raised`, which can only add a question.

import type { Control, ControlDetails } from '../contract/controls.ts';
import type { Failure } from '../contract/failure.ts';
import type { SecretKind } from '../contract/messages.ts';
import type { ProfileRef } from '../contract/profiles.ts';
import type { OriginPattern } from './origins.ts';
import type { Permission } from './permissions.ts';
import type { ActionReach } from './reach.ts';

export const hooks = ['navigate_off_allowlist', 'file_download', 'file_upload', 'byob_action'] as const;
export type ConfirmationHook = (typeof hooks)[number];

export interface PageFacts {
  url: string;
  profile: ProfileRef;
  signedIn: boolean;
  /** It belongs in the fresh profile, but cannot be moved there: a form's POST, or a page that is already open. */
  staysInProfile?: boolean;
}

export interface TypedHandle {
  handle: string;
  kind: SecretKind | 'vault' | undefined;
  /** For the question. The vault's handles have none. */
  value: string | undefined;
  /** Where a secret from the vault may be typed. Only the secrets capability says. */
  origins?: string[];
}

/** A question that an opt-in words itself, for one action. Any text of a page's or the model's in it is quoted. */
export interface PluginQuestion {
  /** With this hook off, it is not asked. */
  hook?: ConfirmationHook;
  /** It asks nothing itself, and only words a question that the action raises for another reason. */
  silent?: boolean;
  /** A yes is also one to the writes that the action sets off. The question must make that plain. */
  coversWrites?: boolean;
  /** Without one, the question keeps the title that its action gives it. */
  title?: string;
  reason: string;
  lines: { label: string; value: string }[];
  /** What else the yes is bound to, such as a file's checksum. */
  boundTo?: string;
}

export const withQuestion = (action: Action, consent: PluginQuestion): Action => ({
  ...action,
  consents: [...(action.consents ?? []), consent],
});

/** What a message holds, in the page's words where it has some. `details` are the fields that no person would see. */
export interface WriteSummary {
  recipients: { address: string; as: string }[];
  items: string[];
  values: { label: string; value: string; isTyped?: boolean }[];
  details: { label: string; value: string }[];
}

/** A message that may change something. */
export interface PendingWrite {
  method: string;
  url: string;
  shape: string;
  isPartial?: boolean;
  summary?: WriteSummary;
  /** What its own words say that it does. */
  danger?: 'changes' | 'destroys';
}

/** All that one action would do. Each rule looks at the parts that concern it. */
export interface Action {
  /** The page that is read or acted on. */
  page?: PageFacts;
  /** The address of the page or frame that gets the agent's input. */
  inputTo?: string;
  control?: ControlDetails;
  /** What the person is asked about. For Enter in a field it is the button, so that both make the same claim. */
  subject?: Control;
  /** The control that brought up the page's "are you sure?", which this action answers. */
  openedBy?: ControlDetails;
  /** The page's title, which often names the item that is open. */
  title?: string;
  /** The controls that the action sets off. */
  triggers?: Control[];
  types?: { text: string; handles: TypedHandle[]; holdsModelKey: boolean };
  /** A top-level load. */
  opens?: PageFacts;
  /** The site of a frame that is to be read in a signed-in profile. */
  readsFrame?: string;
  /** The text of the page's own confirm box. */
  accepts?: string;
  /** The writes that the request policy is holding. */
  writes?: PendingWrite[];
  downloads?: { url: string; filename: string };
  consents?: PluginQuestion[];
  /** An opt-in's tool makes a change by a way of its own, such as a script or the browser's storage. */
  changesDirectly?: boolean;
  /** The model's reason for asking the person. */
  raised?: string;
}

export interface GateContext {
  grants: readonly Permission[];
  /** The hosts whose signed-in pages the conversation has read. */
  marks: readonly string[];
  allowed: readonly OriginPattern[];
  blocked: readonly OriginPattern[];
  hooks: readonly ConfirmationHook[];
  /** The public names that have been found to lead to the person's own computer or network. */
  privateHosts: ReadonlySet<string>;
  /** From `serverOf`. The engine's other hosts may carry pages and forms that anyone can publish. */
  searchServer: string;
  lookOnly?: boolean;
}

/** A reason to ask. */
export type AskReason =
  | { kind: 'scope'; site: string; isPrivate: boolean }
  | { kind: 'carry'; from: string; to: string }
  | { kind: 'sign-in'; site: string }
  | { kind: 'frame'; site: string }
  | { kind: 'handle'; handle: string; site: string }
  | { kind: 'reach'; reach: ActionReach }
  | { kind: 'confirm' }
  | { kind: 'write'; host: string; shape?: string }
  | { kind: 'consent'; consent: PluginQuestion }
  | { kind: 'raised' };

export type Verdict = { kind: 'allow' } | { kind: 'ask'; needs: AskReason[] } | { kind: 'refuse'; failure: Failure };
