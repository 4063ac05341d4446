import type { IpcMainEvent } from 'electron';
import { z } from 'zod';
import { clip } from '../../agent/base/text.ts';
import type { DialogReply, PageDialog } from '../../agent/browser/port.ts';
import type { FormReply, PagePrompt } from '../../agent/contract/calls/page.ts';
import { hostLabel } from '../base/addresses.ts';
import { untilAborted } from '../base/async.ts';
import { showDialog, showDialogSync } from '../window/dialogs.ts';
import type { FrontTab } from './front-tab.ts';
import type { Tab } from './tab.ts';

const DialogRequest = z.object({
  kind: z.enum(['alert', 'confirm', 'prompt', 'print']),
  message: z.string(),
  suggestion: z.string().optional(),
});

const dismissed: DialogReply = { accept: false };

const leaveDialog = (url: string) => ({
  title: `${hostLabel(url)} asks`,
  message: `Leave ${hostLabel(url)}?`,
  detail: 'Changes that you made may not be saved.',
  buttons: ['&Stay', '&Leave'],
});

/** A page's own alert, confirm, prompt and beforeunload: for the tab's guard, or else for the person. */
export class PageDialogs {
  /** A native dialog has no text field, so the UI shows a prompt. Where there is no UI, it is dismissed. */
  prompt: (prompt: PagePrompt, signal: AbortSignal) => Promise<FormReply | undefined> = async () => undefined;
  readonly #tab: Tab;
  readonly #front: FrontTab;
  #open = new AbortController();
  #shown = 0;
  #silenced = false;
  #objectsToLeaving = false;
  #closing = false;

  constructor(tab: Tab, front: FrontTab) {
    this.#front = front;
    this.#tab = tab;
    const { contents } = tab;
    contents.ipc.on('belay:dialog', (event, asked: unknown) => this.#reply(event, asked));
    contents.on('will-prevent-unload', (event) => {
      if (this.#mayLeave()) event.preventDefault();
    });
    contents.on('did-navigate', () => {
      this.dismiss();
      this.#objectsToLeaving = false;
    });
    // Not reset on every load, or a page that reloads itself could never be silenced.
    tab.on('user-navigation', () => {
      this.#shown = 0;
      this.#silenced = false;
    });
  }

  /** Answers no to whatever is open. The page is frozen until it has its answer. */
  dismiss(): void {
    this.#open.abort();
    this.#open = new AbortController();
  }

  /** The person is closing the tab, so an objection is for them, guard or no guard. */
  expectClose(): void {
    this.dismiss();
    this.#closing = true;
  }

  /** Asks the beforeunload question that `#mayLeave` put off, if there is one. */
  async askToLeave(): Promise<boolean> {
    if (!this.#objectsToLeaving) return true;
    this.#objectsToLeaving = false;
    return (await this.#ask({ kind: 'beforeunload', message: '', url: this.#tab.contents.getURL() })).accept;
  }

  /** Asks the person, guard or no guard, whether to leave a page that has objected. */
  async confirmLeaving(): Promise<boolean> {
    const { contents, closeSignal } = this.#tab;
    return (await this.#show({ kind: 'beforeunload', message: '', url: contents.getURL() }, closeSignal)).accept;
  }

  async #ask(dialog: PageDialog, suggestion?: string): Promise<DialogReply> {
    const { signal } = this.#open;
    const reply = this.#tab.guard?.dialog(dialog) ?? Promise.resolve('person' as const);
    const answered = reply.then((given) => (given === 'person' ? this.#show(dialog, signal, suggestion) : given));
    return (await untilAborted(answered, signal).catch(() => undefined)) ?? dismissed;
  }

  async #reply(event: IpcMainEvent, input: unknown): Promise<void> {
    const { data: asked } = DialogRequest.safeParse(input);
    const url = event.senderFrame?.url ?? '';
    if (!asked) event.returnValue = dismissed;
    else if (asked.kind === 'print') event.returnValue = { accept: this.#tab.guard?.personActedLast ?? true };
    else event.returnValue = await this.#ask({ kind: asked.kind, message: asked.message, url }, asked.suggestion);
  }

  /**
   * Electron wants the beforeunload answer at once, which a guard cannot give. But a page stays until the next page's
   * request is released, so this says yes and `askToLeave` asks while that request is held. No load has to be redone.
   */
  #mayLeave(): boolean {
    const { guard, contents } = this.#tab;
    if (this.#closing) {
      this.#closing = false;
      this.#askToClose();
      return false;
    }
    if (!guard) return showDialogSync(leaveDialog(contents.getURL())) === 1;
    this.#objectsToLeaving = true;
    return true;
  }

  async #askToClose(): Promise<void> {
    if (await this.confirmLeaving()) this.#tab.contents.close();
  }

  /** A dialog waits until its tab is in front, or one that shares its process and so waits for the answer too. */
  #freezes(front: Tab): boolean {
    return !this.#tab.closed && front.contents.getProcessId() === this.#tab.contents.getProcessId();
  }

  async #show({ kind, message, url }: PageDialog, signal: AbortSignal, suggestion?: string): Promise<DialogReply> {
    if (kind === 'beforeunload') return { accept: (await showDialog({ ...leaveDialog(url), signal }))?.response === 1 };
    if (this.#silenced) return dismissed;
    if (kind !== 'prompt' && !(await this.#front.until((front) => this.#freezes(front), signal))) return dismissed;
    const isRepeat = this.#shown++ > 0;
    if (kind === 'prompt') {
      const words = { message: clip(message, 1000), suggestion: suggestion ?? '' };
      const reply = await this.prompt({ kind, host: hostLabel(url), ...words, isRepeat }, signal);
      this.#silenced ||= reply?.silence ?? false;
      return { accept: reply?.text !== undefined, text: reply?.text };
    }
    // macOS shows no title, so the host is the heading too, and the page's words never are.
    const says = `${hostLabel(url)} says`;
    const pressed = await showDialog({
      title: says,
      message: says,
      detail: message.split('\n', 20).join('\n').slice(0, 1000),
      buttons: kind === 'alert' ? ['&OK'] : ['&Cancel', '&OK'],
      ...(isRepeat && { checkboxLabel: 'No more messages from this tab' }),
      signal,
    });
    this.#silenced ||= pressed?.checkboxChecked ?? false;
    return { accept: pressed?.response === (kind === 'alert' ? 0 : 1) };
  }
}
