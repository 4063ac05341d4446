export type FailureCode =
  | 'bad_input'
  | 'blocked_origin'
  | 'capability_off'
  | 'covered'
  | 'crashed'
  | 'credential_field'
  | 'denied'
  | 'dialog_open'
  | 'disabled'
  | 'internal'
  | 'load_failed'
  | 'look_only'
  | 'no_effect'
  | 'no_option'
  | 'no_page'
  | 'not_set_up'
  | 'stale_ref'
  | 'stopped'
  | 'timeout'
  | 'unavailable'
  | 'unknown_tool'
  | 'wrong_kind';

/** An expected failure. The message says what to do next, and never holds a value that was typed. */
export interface Failure {
  code: FailureCode;
  message: string;
}

/** Why a question ended in `denied`: the person said no now, had said so before, or gave no answer. */
export type DenialCause = 'no' | 'earlier-no' | 'unanswered';

/** Carries a failure up to the action path, the one place that turns it into a result. */
export class Refusal extends Error implements Failure {
  readonly code: FailureCode;

  constructor(code: FailureCode, message: string) {
    super(message);
    this.code = code;
  }
}

export class Denial extends Refusal {
  readonly why: DenialCause;

  constructor(why: DenialCause, message: string) {
    super('denied', message);
    this.why = why;
  }
}

/** Whether the person has said no, as opposed to not having answered. */
export const isNo = (error: unknown): boolean => error instanceof Denial && error.why !== 'unanswered';
