// What is stored of routines. Changing a shape here takes a migration.
import type { ControlKind } from '../contract/controls.ts';
import type { RoutineOptions, RoutineParameter, RowChoice } from '../contract/routines.ts';
import type { Permission } from '../gate/permissions.ts';
import type { SavedSecret } from '../secrets/secrets.ts';

/** How a control's label and row are compared, from the strictest way to the loosest. */
export type MatchStrategy = 'text' | 'clockless' | 'words' | 'identifiers';

/** What a control is found again by. Its texts have passed the filter. */
export interface ControlLocator {
  kind: ControlKind;
  label: string;
  host: string;
  row?: string;
  /** The looser measures that told it from its neighbours. No other may be used to find it. */
  toldBy?: MatchStrategy[];
  inDialog: boolean;
}

/** A call that worked, without its refs. */
export interface RoutineStep {
  name: string;
  input: Record<string, unknown>;
  control?: ControlLocator;
  /** Where a drag ended. */
  onto?: ControlLocator;
  /** The page that it was made on, and the one that it opened. For a change of tabs, the page that it led to. */
  urls: string[];
  /** The key of the person's profile, if it was made in one. */
  profile?: string;
  /** Set on the page that the run began on: true for a tab that was open, false for an address that was given. */
  implied?: boolean;
  /** It was made in a form with a password field, so nothing of it is kept. */
  withheld?: boolean;
}

/** A step with its parameters filled in. */
export interface PlannedStep extends RoutineStep {
  pick?: RowChoice;
  /** Values that tell the row, in place of the text that it had. */
  rowHolds?: string[];
}

export interface Routine extends RoutineOptions {
  id: string;
  task: string;
  steps: RoutineStep[];
  /** Its key, which outlasts a change of name. */
  profile?: string;
  /** The sites that the person named or attached for the task. Like those of any message, they need no allowance. */
  named: string[];
  sites: string[];
  /** The sites that open in the profile. */
  signedIn: string[];
  secrets: SavedSecret[];
  /** The hosts whose signed-in pages the task had read. Its steps may quote them. */
  marks?: string[];
  proposals?: StepProposal[];
}

/** What the model did in the place of a step. No run makes it until the person has accepted it. */
export interface StepProposal {
  id: string;
  /** That of the step that it would replace, from 1. */
  number: number;
  step: RoutineStep;
  /** As a routine's own, for what this step quotes. */
  marks: string[];
  secrets: SavedSecret[];
}

/** One run's own copy, which no later edit of the routine changes. */
export interface RoutinePlan {
  task: string;
  parameters: RoutineParameter[];
  steps: PlannedStep[];
  marks?: string[];
}

/** How far a run has come through its routine. */
export interface RoutineProgress {
  id: string;
  name: string;
  /** The index of the first step that has not been made. */
  next: number;
  /** That step has been set going, and its outcome is not known yet. */
  begun?: boolean;
  /** The run's grants that came from the routine. */
  lent: Permission[];
  /** The model is at work, and the run goes on like any other. */
  handedOver?: boolean;
  /** While it may still hand back after one step: how many steps the run had recorded before the model's. */
  repairFrom?: number;
  /** The indexes of the steps in whose place the model has acted. */
  replaced?: number[];
}
