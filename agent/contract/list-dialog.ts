import type { Approval } from './questions.ts';

/** What the window with a batch's question shows. Each button's label has `&` before its access key. */
export interface ListDialogView {
  approval: Approval;
  buttons: { choice: string; label: string }[];
  unticked: number[];
}

/** All that this window can say to the main process. No other window or page has it. */
export interface ListDialogBridge {
  view(): Promise<ListDialogView>;
  press(choice: string, unticked: number[]): void;
}
