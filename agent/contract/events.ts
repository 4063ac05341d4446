import type { FailureCode } from './failure.ts';
import type { ProfileRef } from './profiles.ts';
import type { ApprovalAnswer, Handoff, Question } from './questions.ts';
import type { Receipt } from './receipt.ts';

export type EndStatus = 'done' | 'stopped' | 'failed' | 'parked';

/** `waiting` is for an answer and `paused` for Resume. `interrupted`: its process died. */
export type RunStatus = EndStatus | 'working' | 'waiting' | 'paused' | 'interrupted';

export const isLive = (status?: RunStatus): boolean =>
  status === 'working' || status === 'waiting' || status === 'paused';

/** A run's totals so far. `input` counts every token sent, `cached` those of them read from the cache. */
export interface Usage {
  input: number;
  cached: number;
  output: number;
  /** In US dollars. A stored event can have null, for a cost that was not counted. */
  cost: number | null;
  /** The model's price is not known, so the cost is counted at a cautious one. */
  priceAssumed?: true;
}

/** Secrets are already handles, such as `{{email_1}}`, in every text here. */
export type RunEventBody =
  /** `routine` names the routine that is being replayed, if one is. */
  | {
      type: 'start';
      task: string;
      model: string;
      scripted: boolean;
      profile: ProfileRef;
      sites: string[];
      routine?: string;
      /** It began on a schedule, with nobody there. */
      background?: boolean;
      lookOnly?: boolean;
      /** Labels for the mentioned tabs and the selection that came with the task. */
      attached?: string[];
    }
  /** What the person wrote while the run worked. */
  | { type: 'steer'; text: string }
  /** A piece of the model's text as it streams. Never stored: `said` follows with the whole, or `retry` voids it. */
  | { type: 'text'; delta: string }
  | { type: 'said'; text: string }
  | { type: 'step'; step: string; tool: string; title: string }
  /** `detail` is what the model was told, `url` the page that the step ended on, and `profile` that of its tab. */
  | {
      type: 'result';
      step: string;
      ok: boolean;
      code?: FailureCode;
      title: string;
      detail: string;
      url?: string;
      profile?: ProfileRef;
    }
  | { type: 'question'; text: string; question: Question }
  /** `unticked`: the places in the question's list of the items that a yes leaves out. */
  | { type: 'answer'; question: string; answer: ApprovalAnswer; unticked?: number[] }
  /** What the person typed or picked for a prompt. */
  | { type: 'reply'; question: string; text: string }
  | { type: 'handoff'; handoff: Handoff }
  /** The run goes on after a handoff, or after it was parked, failed or interrupted. */
  | { type: 'resumed' }
  /** Something that Belay refused without asking. */
  | { type: 'blocked'; text: string }
  | { type: 'notice'; text: string }
  | { type: 'retry'; attempt: number; waitMs: number; reason: string }
  | { type: 'usage'; usage: Usage }
  /** When `done`, the answer is the last `said`. Otherwise it is Belay's explanation. Earlier releases stored no receipt. */
  | { type: 'end'; status: EndStatus; answer: string; offline?: boolean; receipt?: Receipt };

/** One run emits one stream of these. The panel, the terminal and the store all read it. */
export type RunEvent = RunEventBody & {
  run: string;
  conversation: string;
  at: number;
  /** On a question, an answer or a reply: it went to an operator, in the person's place. */
  operator?: boolean;
};

export interface RunSummary {
  run: string;
  conversation: string;
  status: RunStatus;
  task: string;
  startedAt: number;
}

export interface ConversationSummary {
  id: string;
  title: string;
  updatedAt: number;
}

/** How a run ended. */
export interface RunEnding {
  status: EndStatus;
  answer: string;
  offline?: boolean;
  /** The person chose to start over on this address's site, without what the conversation has read. */
  restartOn?: string;
}
