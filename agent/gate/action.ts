// What the gate is told, and what it answers. Everything here comes from the page, the browser or the person,
// except `raised`, which can only add a question.
import type { Control, ControlDetails } from '../contract/controls.ts';
import type { Failure } from '../contract/failure.ts';
import type { SecretKind } from '../contract/messages.ts';
import type { ProfileRef } from '../contract/profiles.ts';
import type { OriginPattern } from './origins.ts';
import type { Reach } from './reach.ts';

export const hooks = ['navigate_off_allowlist', 'file_download', 'file_upload', 'byob_action'] as const;
export type Hook = (typeof hooks)[number];

export interface Page {
  url: string;
  profile: ProfileRef;
  signedIn: boolean;
  /** It belongs in the fresh profile, but cannot be moved there: a form's POST, or a page that is already open. */
  staysInProfile?: boolean;
}

export interface TypedHandle {
  handle: string;
  kind: SecretKind | undefined;
  value: string | undefined;
}

/** All that one action would do. Each rule looks at the parts that concern it. */
export interface Action {
  /** The page that is read or acted on. */
  page?: Page;
  /** The address of the page or frame that gets the agent's input. */
  inputTo?: string;
  control?: ControlDetails;
  /** What the person is asked about. For Enter in a field it is the button, so that both make the same claim. */
  subject?: Control;
  /** The controls that the action sets off. */
  triggers?: Control[];
  types?: { text: string; handles: TypedHandle[]; holdsModelKey: boolean };
  /** A top-level load. */
  opens?: Page;
  /** The site of a frame that is to be read in a signed-in profile. */
  readsFrame?: string;
  /** The text of the page's own confirm box. */
  accepts?: string;
  /** A writing request that the backstop is holding. */
  writes?: { method: string; url: string };
  downloads?: { url: string; filename: string };
  /** The model's reason for asking the person. */
  raised?: string;
}

/** One thing that the person has allowed. `*` stands for the open web. */
export type Grant =
  | `open ${string}`
  | `carry ${string} to ${string}`
  | `write ${string}`
  | `frame ${string}`
  | `sign in to ${string} as ${string}`
  | `type ${string} on ${string}`
  /** Granted beforehand, by a chip: only into a field of the handle's kind. */
  | `offer ${string} on ${string}`;

export interface Context {
  grants: ReadonlySet<Grant>;
  /** The hosts whose signed-in pages the conversation has read. */
  marks: readonly string[];
  allowed: readonly OriginPattern[];
  blocked: readonly OriginPattern[];
  hooks: readonly Hook[];
  searchSite: string;
}

/** A reason to ask. */
export type Need =
  | { kind: 'scope'; site: string; isPrivate: boolean }
  | { kind: 'carry'; from: string; to: string }
  | { kind: 'sign-in'; site: string }
  | { kind: 'frame'; site: string }
  | { kind: 'handle'; handle: string; site: string }
  | { kind: 'reach'; reach: Reach }
  | { kind: 'confirm' }
  | { kind: 'write'; host: string }
  | { kind: 'raised' };

export type Verdict = { kind: 'allow' } | { kind: 'ask'; needs: Need[] } | { kind: 'refuse'; failure: Failure };
