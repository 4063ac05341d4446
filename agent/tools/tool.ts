import { z } from 'zod';
import type { Deadline } from '../browser/deadline.ts';
import type { ActionOptions, Browser, Tab } from '../browser/types.ts';
import type { Capability } from '../config/capabilities.ts';
import type { FailureCode } from '../contract/failure.ts';
import type { Action } from '../gate/action.ts';
import type { Secrets } from '../secrets/secrets.ts';
import type { PluginContext, RunHandle } from './plugin.ts';
import type { SnapshotFormatter } from './snapshot-formatter.ts';

/** What a call sets out to do. The gate judges this, never a tool's name. */
export type Intent =
  /** Nothing on a page. */
  | { kind: 'none' }
  /** Others act: further calls, which are judged in their turn, or the person. */
  | { kind: 'delegate' }
  | { kind: 'look'; frame?: string }
  /** Like looking, but the result is what has changed. */
  | { kind: 'wait' }
  | { kind: 'open'; url: string }
  | { kind: 'search'; query: string }
  | { kind: 'back' }
  /** Input that sets off no control: scrolling and hovering. */
  | { kind: 'move'; ref?: string }
  | { kind: 'activate'; ref: string }
  | { kind: 'edit'; ref: string; text?: string }
  /** With `text`, a key for each of its characters, of which `key` is the first. */
  | { kind: 'key'; ref: string; key: string; text?: string }
  | { kind: 'answer'; accept: boolean; text?: string };

/** The most that any call of a tool can do. MCP clients are told of it; the gate judges each call's intent instead. */
export type ToolEffect =
  | 'reads_page'
  /** Reads what is kept on this machine. */
  | 'reads_local'
  /** Loads or moves about pages, and enters nothing. */
  | 'browses'
  /** Reads a page into a new file. */
  | 'saves_page'
  /** Adds something on this machine, such as a new file or a question to the person. */
  | 'adds_local'
  /** Can replace or remove something on this machine. */
  | 'changes_local'
  /** Gives a page input or powers, so it can change anything that the site can. */
  | 'changes_page';

/** A call as the model or an MCP client makes it, not yet parsed. */
export interface ToolCall {
  name: string;
  input: unknown;
}

export interface ToolResult {
  ok: boolean;
  code?: FailureCode;
  text: string;
  /** A PNG. */
  image?: Buffer;
}

export interface ToolOutput {
  /** What was done, for the person and the model: `Filled "City"`. */
  done: string;
  /** What the model gets in place of `done`. */
  text?: string;
  image?: Buffer;
}

export interface BatchRequest {
  refs: string[];
  /** What to click after each item. */
  labels: string[];
  /** The model's reason for asking the person. */
  raised?: string;
  timeoutMs?: number;
}

export interface ToolContext {
  /** The current tab. Asking for it fails with `no_page` when there is none. */
  readonly tab: Tab;
  /** As the gate has judged it. */
  action: Action;
  browser: Browser;
  step: ActionOptions;
  run: RunHandle;
  snapshots: SnapshotFormatter;
  secrets: Secrets;
  /** The quoted label of the control at `ref`. */
  name: string;
  /** Loads the address that the gate has judged, in the profile where it belongs. */
  open(): Promise<void>;
  /** One line on a tab, which tells nothing of a signed-in page that has not been read. */
  describeTab(tab: Tab): Promise<string>;
  switchTab(tab: Tab): Promise<void>;
  /** Refused for a tab that the person gave. */
  closeTab(tab: Tab): Promise<void>;
  /** Takes a label that the action meets on its way, such as an option or the drop zone at `ref`, through the gate. Tells whether that asked. */
  approveLabel(label: string, ref?: string): Promise<boolean>;
  /** Asks the person about what the page has tried to send, sends it on a yes, and names it. */
  sendHeld(): Promise<string>;
  /** Makes another call on the same path, and gives its text without what changed. Throws if it fails. */
  call(name: string, input: Record<string, unknown>): Promise<string>;
  /** Asks once about all the items, and then clicks each on the same path. */
  runBatch(request: BatchRequest): Promise<ToolOutput>;
  ask(text: string, options: string[]): Promise<string>;
  /** Resolves when the person has pressed Resume. */
  handOver(reason: string): Promise<void>;
  giveUp(reason: string): never;
}

export interface Tool<Input extends z.ZodObject = z.ZodObject> {
  name: string;
  /** For people, in an MCP client's lists and prompts. */
  title: string;
  effect: ToolEffect;
  capability: Capability;
  alsoNeeds?: readonly Capability[];
  description: string;
  input: Input;
  intent(input: z.infer<Input>): Intent;
  /** Adds to what the gate is told, or refuses. It runs again for the check just before acting, so it changes nothing. */
  amend?(
    action: Action,
    input: z.infer<Input>,
    conversation: PluginContext,
    deadline: Deadline,
  ): Action | Promise<Action>;
  /** For the panel, while the call runs: `Filling "City"`. */
  doing(input: z.infer<Input>, name: string): string;
  run(input: z.infer<Input>, context: ToolContext): Promise<ToolOutput>;
}

export const tool = <Input extends z.ZodObject>(declaration: Tool<Input>): Tool => declaration;

export const Ref = z
  .string()
  .trim()
  .regex(/^e\d+$/, 'must be a ref from a snapshot, such as e12');

export const longestTimeoutMs = 60_000;

// Nearly every tool has these, and each word about them is paid for twenty times in every request.
export const pageOptions = { timeout_ms: z.number().positive().optional() };

export const actionOptions = {
  ...pageOptions,
  needs_approval: z.string().optional().describe('Why to ask the person. Usually omit.'),
};
