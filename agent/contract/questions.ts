import { type ListedItem, tally } from './batch.ts';

/** The ways to say yes. Every approval offers `once`. */
export type ApprovalChoice = 'once' | 'task' | 'always' | 'reads' | 'open_web' | 'signed_in' | 'new_conversation';

/** `deny` is a no. `not_now` and `unanswered` also stop the action, but park the run. */
export type ApprovalAnswer = ApprovalChoice | 'deny' | 'not_now' | 'unanswered';

/** A yes to a list, without the items at these places in it. */
export interface PartialYes {
  unticked: number[];
}

/** Belay's own question, worded by code. */
export interface Approval {
  kind: 'approval';
  id: string;
  /** One line: `Press "Place order" on shop.example?` */
  title: string;
  /** The claim: where, as whom, how much, to whom. `was` is the earlier value, where it has changed. */
  lines: { label: string; value: string; was?: string }[];
  /** For a batch: what the yes is for. The person may untick any. */
  items?: ListedItem[];
  /** The model's own words, always shown as the model's. */
  modelSays?: string;
  /** Each label has `&` before its access key. */
  choices: { choice: ApprovalChoice; label: string }[];
}

/** The model's question, through the `ask` tool. Its answer permits nothing. */
export interface ModelQuestion {
  kind: 'prompt';
  id: string;
  text: string;
  /** Answers to pick from. The person can always type another. */
  options: string[];
}

export type Question = Approval | ModelQuestion;

/** The run is paused until the person has cleared something in the tab. */
export interface Handoff {
  id: string;
  /** `takeover`: the person began to use the page. It has no reason and is not counted. */
  cause: 'stop' | 'takeover';
  /** The model's own words. */
  reason?: string;
  /** The host that the tab really shows. */
  host: string;
  tab: string;
  /** How many more handoffs this run may have after this one. */
  left: number;
}

export const isYes = (answer: ApprovalAnswer): answer is ApprovalChoice =>
  !['deny', 'not_now', 'unanswered'].includes(answer);

/** The claim, and after it a batch's list. */
export function linesWithItems({ lines, items }: Approval): Approval['lines'] {
  if (!items) return lines;
  const listed = items.map(({ text }, index) => ({ label: `Item ${index + 1}`, value: text }));
  return [...lines, ...listed, { label: 'Together', value: tally(items) }];
}

/** The body of an approval as plain text, for native dialogs and terminals. */
export function approvalDetail(approval: Approval): string {
  const { modelSays } = approval;
  const claim = linesWithItems(approval).map(
    ({ label, value, was }) => `${label}: ${value}${was === undefined ? '' : ` (was ${was})`}`,
  );
  return [...claim, ...(modelSays ? ['', `The model says (not checked by Belay): ${modelSays}`] : [])].join('\n');
}
