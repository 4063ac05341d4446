import type { RunSummary } from './events.ts';
import type { UserMessage } from './messages.ts';
import type { Approval, ApprovalAnswer, Handoff, ModelQuestion, PartialYes } from './questions.ts';

/** The way to the person: the app's window, a terminal or an MCP client. Each call gives up when `signal` aborts. */
export interface Person {
  /** Someone who answers in the person's place. No other answer counts then. */
  readonly isOperator?: boolean;
  /** Nobody is there, and nobody will come back: what would ask is refused, and the run never parks. */
  readonly isAbsent?: boolean;
  approve(approval: Approval, run: RunSummary, signal: AbortSignal): Promise<ApprovalAnswer | PartialYes>;
  /** Nothing, when there is nobody to answer. */
  reply(prompt: ModelQuestion, run: RunSummary, signal: AbortSignal): Promise<UserMessage | undefined>;
  /** Whether the person pressed Resume. */
  clear(handoff: Handoff, run: RunSummary, signal: AbortSignal): Promise<boolean>;
}

export const nobody: Person = {
  approve: async () => 'unanswered',
  reply: async () => undefined,
  clear: async () => false,
};
