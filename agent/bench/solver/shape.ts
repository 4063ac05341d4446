import type { Steps } from './steps.ts';

/** What one try at a task leaves for the next. */
export interface Notes {
  /** A change may have been made already. */
  tried?: boolean;
  chosen?: string;
}

/** One way in which a task is worded, and how to do it. `parts` are the wording's groups. */
export interface Shape {
  wording: RegExp;
  plan(parts: string[], notes: Notes): Steps<string>;
}
