// What is stored of conversations and runs. Changing a shape here takes a migration.
import type { Cookie, Engine } from '../browser/port.ts';
import type { AboutUserScope } from '../contract/about.ts';
import type { Usage } from '../contract/events.ts';
import type { PageStorage } from '../contract/page-actions.ts';
import type { ProfileRef } from '../contract/profiles.ts';
import type { Receipt } from '../contract/receipt.ts';
import type { Action, AskReason } from '../gate/action.ts';
import type { Claim } from '../gate/claim.ts';
import type { Permission } from '../gate/permissions.ts';
import type { ChatMessage } from '../model/model.ts';
import type { StoredBatch } from './batch-state.ts';
import type { RoutinePlan, RoutineProgress, RoutineStep } from './routine-state.ts';

export interface ConversationState {
  grants: Permission[];
  /** The hosts whose signed-in pages have been read. */
  marks: string[];
  /** The profile that the person gave: `whole`, or only as the profile of a tab. */
  givenProfile?: { profile: ProfileRef; whole: boolean };
  /** The keys of the profiles in which every page counts as signed in. */
  signedIn: string[];
  /** The files that were downloaded, each with the marks that getting it leaves. */
  downloads?: { file: string; marks: string[] }[];
  /** Set by the latest run. It also holds for what that run's pages send after its end. */
  lookOnly?: boolean;
  lastRef: number;
  history: {
    /** The first message that is still sent. Those before it have been summarised. */
    from: number;
    /** Stands for the model, system prompt and tools that the messages are bound to. */
    boundTo?: string;
    /** The model has been sent notes in place of these messages' pictures. */
    textOnly?: boolean;
    /** The next message to the model. Until it is sent, a result in it can still be replaced. */
    outbox: ChatMessage['content'];
  };
}

/** Stands as the model of a run whose calls come from a script, until a model takes over. */
export const noModel = 'none';

export type RefusalCause = 'denied' | 'unanswered' | 'look_only' | 'blocked' | 'dropped';

export interface StoredReceipt extends Omit<Receipt, 'refused'> {
  /** How many further changes were sent once the list was full. */
  unlisted?: number;
  /** `key` is that of the action, by which a later answer finds the entry. */
  refused: { key: string; host: string; what: string; cause: RefusalCause }[];
}

export interface RunState {
  engine: Engine['name'];
  /** Nothing, for an MCP client's run. */
  model?: string;
  /** Where the model was when the run began. */
  endpoint?: string;
  /** The grants that last for this task only. */
  grants: Permission[];
  /** The keys of what the person has denied, and of the actions that they have allowed. */
  denied: string[];
  allowed: string[];
  /** An allowed action, from just before it is made until its outcome is recorded. */
  inFlight?: { what: string; identities: string[]; address: string };
  /** The identities of actions whose outcome was lost in a crash. The run never makes them again. */
  unsure: string[];
  handoffs: number;
  steps: number;
  usage: Usage;
  /** That of a scheduled task, in US dollars. The limit for all runs holds too. */
  costLimit?: number;
  /** How much the run is told about the person. */
  about?: AboutUserScope;
  routine?: RoutineProgress;
  /** Missing if the run began in a release that kept none. */
  receipt?: StoredReceipt;
}

/** A call that can be made afresh, on the control that has this claim. */
export interface ReplayableCall {
  name: string;
  input: Record<string, unknown>;
  claim?: Claim;
  /** The key of the yes that this call had, if all that came of it was the page's box. */
  unspentYes?: string;
  /** Another control had the same claim when the run parked. */
  hadTwin?: boolean;
  /** What is recorded for a routine once this call is made. A call that has been made has none. */
  step?: RoutineStep;
}

export interface StoredApproval {
  kind: 'approval';
  id: string;
  needs: AskReason[];
  /** What a denial is remembered by. */
  key: string;
  claim?: Claim;
  opens?: Action['opens'];
  /** Stands for the recipients and items of the messages that it is about. */
  sends?: string;
  /** What leads to the question again: the action, after the one that opened its box if it answers one. */
  moves: ReplayableCall[];
}

/** What a run is waiting for, and in which of the model's calls. */
export type PendingQuestion = { call?: string } & (
  | StoredApproval
  | { kind: 'prompt'; id: string; input: { question: string; options: string[] } }
  | { kind: 'handoff'; reason: string }
);

/** All that it takes to pick a run up in another process. It is encrypted, and erased when the run is over. */
export interface ResumePoint {
  /** `altered`: since it was loaded, it has been used in a way that cannot be made again. */
  page?: { url: string; profile: ProfileRef; loadedAt?: number; altered?: boolean };
  /** The address that an allowed action itself has loaded. To reopen it could be to act again. */
  spent?: string;
  /** The fresh profile's. */
  cookies?: Cookie[];
  storage?: PageStorage[];
  /** What the agent has entered on that page. */
  edits?: ReplayableCall[];
  waiting?: PendingQuestion;
  /** The batch that is under way. */
  batch?: StoredBatch;
  /** The steps of the routine that is being replayed. */
  plan?: RoutinePlan;
  /** Stands in for a resume point that has expired, or whose key is gone. */
  lost?: boolean;
}
