import type { IpcMainInvokeEvent, WebContents } from 'electron';
import { type CallInput, type CallName, type CallOutput, calls, type Push } from '../agent/contract/ipc.ts';

type Reply<Name extends CallName> = CallOutput<Name> extends undefined ? unknown : CallOutput<Name>;
type Handler<Name extends CallName> = (input: CallInput<Name>) => Reply<Name> | Promise<Reply<Name>>;

export type Handlers = { [Name in CallName]: Handler<Name> };

const isCallName = (name: unknown): name is CallName => typeof name === 'string' && Object.hasOwn(calls, name);

/** The main process's end of `window.belay`. */
export class Ipc {
  readonly #contents: WebContents;
  readonly #handlers: Partial<Handlers> = {};
  /** The window listens before it makes its first call. Until then, a shortcut would be lost. */
  readonly #listening = Promise.withResolvers<void>();

  constructor(contents: WebContents) {
    this.#contents = contents;
    // Bound to these contents rather than to ipcMain, so that no tab's message can arrive here.
    contents.ipc.handle('belay:call', async (event, name: unknown, input: unknown) => {
      try {
        if (!this.#isTopFrame(event) || !isCallName(name)) throw new Error('Belay has no such call.');
        this.#listening.resolve();
        return { ok: true, value: await this.#call(name, input) };
      } catch (error) {
        return { ok: false, error: error instanceof Error ? error.message : String(error) };
      }
    });
  }

  /** A handler's thrown message is shown to the person. */
  serve(handlers: Partial<Handlers>): void {
    Object.assign(this.#handlers, handlers);
  }

  push(push: Push): void {
    void this.#listening.promise.then(() => {
      if (!this.#contents.isDestroyed()) this.#contents.send('belay:push', push);
    });
  }

  #isTopFrame({ senderFrame }: IpcMainInvokeEvent): boolean {
    return senderFrame === this.#contents.mainFrame;
  }

  #call<Name extends CallName>(name: Name, input: unknown): unknown {
    const parsed = calls[name].input.safeParse(input);
    if (!parsed.success) {
      const faults = parsed.error.issues.map(({ path, message }) => [...path, message].join(': '));
      throw new Error(`Belay cannot use that. ${faults.join('. ')}.`);
    }
    const handler: Handler<Name> | undefined = this.#handlers[name];
    if (!handler) throw new Error(`Nothing serves ${name}.`);
    return handler(parsed.data as CallInput<Name>);
  }
}
