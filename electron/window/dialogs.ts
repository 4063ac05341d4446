import { type BaseWindow, dialog, type MessageBoxOptions, type MessageBoxReturnValue } from 'electron';
import { serialQueue } from '../../agent/base/serial-queue.ts';
import { type Approval, type ApprovalAnswer, approvalDetail } from '../../agent/contract/questions.ts';
import { untilAborted } from '../base/async.ts';
import { windows } from './windows.ts';

/** A yes that comes sooner was aimed at whatever was on screen before the dialog, so the dialog is shown again. */
export const readingMs = 500;

interface DialogOptions extends Omit<MessageBoxOptions, 'buttons'> {
  buttons: string[];
  signal?: AbortSignal;
  /** Whether a button grants something. */
  grants?(button: number): boolean;
}

const enqueue = serialQueue();
let waiting = 0;

/** Beside the answers, the person can end the task, or close the dialog to see the page behind it. */
export type ApprovalButton = ApprovalAnswer | 'stop_task' | 'view_page';

/** GTK makes every button as wide as the widest, all in one row. More than this many fit 1280 px only on two lines each. */
const mostOneLineButtons = 6;

/** Breaks a label at the space that leaves its longer line shortest. */
function onTwoLines(label: string): string {
  const longerLine = (at: number): number => Math.max(at, label.length - at - 1);
  const [best] = [...label.matchAll(/ /g)].map(({ index }) => index).sort((a, b) => longerLine(a) - longerLine(b));
  return best === undefined || label.length <= 12 ? label : `${label.slice(0, best)}\n${label.slice(best + 1)}`;
}

export const approvalTitle = 'Belay: approval needed';

export const approvalButtons = ({ choices }: Approval): { choice: ApprovalButton; label: string }[] => [
  { choice: 'deny', label: '&Deny' },
  { choice: 'not_now', label: '&Not now' },
  { choice: 'stop_task', label: 'Sto&p task' },
  { choice: 'view_page', label: '&View page' },
  ...choices,
];

/** The approval dialog: the only place where the person can allow an action of the agent's. */
export async function askApproval(approval: Approval, signal: AbortSignal): Promise<ApprovalButton> {
  const options = approvalButtons(approval);
  const isCrowded = process.platform === 'linux' && options.length > mostOneLineButtons;
  const answerOf = (button: number): ApprovalButton => options[button]?.choice ?? 'deny';
  const pressed = await showDialog({
    type: 'warning',
    title: approvalTitle,
    message: approval.title,
    detail: approvalDetail(approval),
    buttons: options.map(({ label }) => (isCrowded ? onTwoLines(label) : label)),
    grants: (button) => approval.choices.some(({ choice }) => choice === answerOf(button)),
    signal,
  });
  return pressed ? answerOf(pressed.response) : 'unanswered';
}

/**
 * Shows a native dialog once those before it have closed. Its first button is the default, and is what Escape presses.
 * Resolves to nothing if the signal aborts, even while the dialog is still queued.
 */
export function showDialog({
  signal = new AbortController().signal,
  grants,
  ...options
}: DialogOptions): Promise<MessageBoxReturnValue | undefined> {
  async function showUntilRead(): Promise<MessageBoxReturnValue | undefined> {
    while (!signal.aborted && !windows.front.isDestroyed()) {
      const window = windows.front;
      bringBack(window);
      const opened = performance.now();
      // Electron never stops listening to a signal, so each dialog gets one that cannot abort after it has closed.
      const closer = new AbortController();
      const close = (): void => closer.abort();
      signal.addEventListener('abort', close);
      const pressed = await dialog
        .showMessageBox(window, withDefaults({ ...options, signal: closer.signal }))
        .finally(() => signal.removeEventListener('abort', close));
      // Its window has closed under it, which is no answer.
      if (window.isDestroyed()) continue;
      if (!grants?.(pressed.response) || performance.now() - opened >= readingMs) return pressed;
    }
    return undefined;
  }
  return inTurn(showUntilRead, signal);
}

/** A dialog of a window that is in the tray might be hidden with it. */
export function bringBack(window: BaseWindow): void {
  if (!window.isVisible() && !window.isMinimized()) window.show();
}

/** Shows a dialog once those before it have closed. */
export function inTurn<T>(show: () => Promise<T>, signal: AbortSignal): Promise<T | undefined> {
  waiting++;
  return untilAborted(
    enqueue(show).finally(() => waiting--),
    signal,
  );
}

/** A dialog of two buttons, of which the second grants something. */
export async function askToConfirm(options: Omit<DialogOptions, 'grants'>): Promise<boolean> {
  return (await showDialog({ ...options, grants: (button) => button === 1 }))?.response === 1;
}

/** For `beforeunload`, which Electron wants answered at once. Behind another dialog it gets the default answer. */
export function showDialogSync(options: Omit<DialogOptions, 'signal' | 'grants'>): number {
  return waiting > 0 ? 0 : dialog.showMessageBoxSync(windows.front, withDefaults(options));
}

function withDefaults(options: MessageBoxOptions): MessageBoxOptions {
  return { ...options, defaultId: 0, cancelId: 0, noLink: true, normalizeAccessKeys: true };
}
