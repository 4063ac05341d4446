// The approval dialog for a batch. A native message box cannot hold a list with tick boxes, so this is a modal window
// with a session, a process and a channel of its own: neither a page nor the panel can draw over it or answer it.
import path from 'node:path';
import { app, type BaseWindow, BrowserWindow, type Session, screen } from 'electron';
import { z } from 'zod';
import type { ListDialogView } from '../../agent/contract/list-dialog.ts';
import type { Approval } from '../../agent/contract/questions.ts';
import { type ApprovalButton, approvalButtons, approvalTitle, bringBack, inTurn, readingMs } from './dialogs.ts';
import { listDialogUrl, windowSession } from './scheme.ts';
import { background } from './window.ts';
import { windows } from './windows.ts';

const built = (file: string): string => path.join(import.meta.dirname, '..', file);

const Press = z.object({ choice: z.string(), unticked: z.array(z.int().min(0)) });

let ownSession: Session | undefined;

/** `unticked` holds the places of the items that are not ticked, before and after. */
export async function askAboutList(
  approval: Approval,
  unticked: Set<number>,
  signal: AbortSignal,
): Promise<ApprovalButton> {
  const show = async () =>
    signal.aborted || windows.front.isDestroyed() ? undefined : showList(windows.front, approval, unticked, signal);
  return (await inTurn(show, signal)) ?? 'unanswered';
}

function showList(
  parent: BaseWindow,
  approval: Approval,
  unticked: Set<number>,
  signal: AbortSignal,
): Promise<ApprovalButton> {
  bringBack(parent);
  const window = openModal(parent, approval);
  const contents = window.webContents;
  const buttons = approvalButtons(approval);
  const { promise, resolve } = Promise.withResolvers<ApprovalButton>();
  const giveUp = (): void => resolve('unanswered');
  let shownAt = Number.POSITIVE_INFINITY;

  // Bound to these contents rather than to ipcMain, so that no other's message can arrive here.
  contents.ipc.handle('list-dialog:view', (): ListDialogView => ({ approval, buttons, unticked: [...unticked] }));
  contents.ipc.on('list-dialog:press', ({ senderFrame }, message: unknown) => {
    const { data } = Press.safeParse(message);
    const pressed = buttons.find(({ choice }) => choice === data?.choice)?.choice;
    if (senderFrame !== contents.mainFrame || !data || !pressed) return;
    if (pressed === 'once' && performance.now() - shownAt < readingMs) return;
    unticked.clear();
    for (const index of approval.items?.keys() ?? []) if (data.unticked.includes(index)) unticked.add(index);
    resolve(pressed);
  });
  contents.on('will-frame-navigate', (event) => event.preventDefault());
  contents.setWindowOpenHandler(() => ({ action: 'deny' }));
  contents.on('render-process-gone', giveUp);
  // As with the native dialog, its close button denies. Quitting closes it too, and is no answer.
  app.on('before-quit', giveUp);
  window.on('close', () => resolve('deny'));
  window.on('closed', giveUp);
  signal.addEventListener('abort', giveUp);
  window.loadURL(listDialogUrl).then(() => {
    if (window.isDestroyed()) return;
    window.show();
    shownAt = performance.now();
  }, giveUp);

  return promise.finally(() => {
    app.off('before-quit', giveUp);
    signal.removeEventListener('abort', giveUp);
    if (!window.isDestroyed()) window.destroy();
  });
}

function openModal(parent: BaseWindow, { lines, items = [] }: Approval): BrowserWindow {
  const around = parent.getBounds();
  const { workArea } = screen.getDisplayMatching(around);
  const width = Math.min(720, workArea.width);
  const height = Math.min(230 + lines.length * 24 + items.length * 33, 720, workArea.height - 60);
  ownSession ??= windowSession(built('renderer'), 'list-dialog');
  const window = new BrowserWindow({
    parent,
    modal: true,
    show: false,
    title: approvalTitle,
    width,
    height,
    x: Math.round(around.x + (around.width - width) / 2),
    y: Math.round(Math.max(workArea.y, around.y + (around.height - height) / 2)),
    minWidth: 480,
    minHeight: 320,
    minimizable: false,
    fullscreenable: false,
    backgroundColor: background(),
    webPreferences: { session: ownSession, preload: built('preload/list-dialog.cjs'), sandbox: true, devTools: false },
  });
  window.removeMenu();
  window.webContents.setIgnoreMenuShortcuts(true);
  return window;
}
