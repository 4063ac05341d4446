import type { IpcMainInvokeEvent, WebContents } from 'electron';
import type { CallInput, CallName, CallOutput, calls, WindowPush } from '../../agent/contract/ipc.ts';
import { windows } from './windows.ts';

type Reply<Name extends CallName> = CallOutput<Name> extends undefined ? unknown : CallOutput<Name>;
type Handler<Name extends CallName> = (input: CallInput<Name>, ui: WebContents) => Reply<Name> | Promise<Reply<Name>>;

/** A handler for every call in `Calls`. `ui` is the window's that calls. The message of an error that one throws is shown to the person. */
export type HandlersFor<Calls> = { [Name in keyof Calls & CallName]: Handler<Name> };

interface Api {
  calls: typeof calls;
  handlers: { [Name in CallName]: Handler<Name> };
}

const forFrontWindow: WindowPush['type'][] = [
  'command',
  'selection',
  'show',
  'viewing-page',
  'page-has-keyboard',
  'page-problem',
];

const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
const isCall = ({ calls }: Api, name: unknown): name is CallName =>
  typeof name === 'string' && Object.hasOwn(calls, name);

/**
 * The main process's end of `window.belay`. To add a call, declare it in `agent/contract/calls/NAME.ts` and handle it in
 * `electron/handlers/NAME.ts`. The type checker fails until you have done both.
 */
export class Ipc {
  /** Each window's UI. Pushes wait for its first call, which shows that it is listening. An earlier one would be lost. */
  readonly #listening = new Map<WebContents, Promise<void>>();
  readonly #api = Promise.withResolvers<Api>();

  connect(contents: WebContents): void {
    const listening = Promise.withResolvers<void>();
    this.#listening.set(contents, listening.promise);
    contents.once('destroyed', () => this.#listening.delete(contents));
    // Bound to these contents rather than to ipcMain, so that no tab's message can arrive here.
    contents.ipc.handle('belay:call', async (event, name: unknown, input: unknown) => {
      try {
        const [isTopFrame, api] = [this.#isTopFrame(event, contents), await this.#api.promise];
        if (!isTopFrame || !isCall(api, name)) throw new Error('Belay has no such call.');
        listening.resolve();
        return { ok: true, value: await this.#call(api, name, input, contents) };
      } catch (error) {
        return { ok: false, error: messageOf(error) };
      }
    });
  }

  /** The UI loads before the rest of the app, and its calls wait for this. */
  serve(api: Api): void {
    this.#api.resolve(api);
  }

  /** With no `to`, news goes to every window, and what acts on the person's view to the one in front. */
  push(push: WindowPush, to = forFrontWindow.includes(push.type) ? windows.frontUi : undefined): void {
    for (const [contents, listening] of this.#listening)
      if (!to || to === contents)
        void listening.then(() => contents.isDestroyed() || contents.send('belay:push', push));
  }

  /** Runs work that no call is waiting for. If it fails, the UI's problem bar says why. */
  async reportFailure(work: () => unknown): Promise<void> {
    try {
      await work();
    } catch (error) {
      this.push({ type: 'page-problem', text: messageOf(error) });
    }
  }

  #isTopFrame({ senderFrame }: IpcMainInvokeEvent, contents: WebContents): boolean {
    return senderFrame === contents.mainFrame;
  }

  #call<Name extends CallName>({ calls, handlers }: Api, name: Name, input: unknown, ui: WebContents): unknown {
    // Compiling a schema takes longer than all the parsing that most of them ever do.
    const parsed = calls[name].input.safeParse(input, { jitless: true });
    if (!parsed.success) {
      const faults = parsed.error.issues.map(({ path, message }) => [...path, message].join(': '));
      throw new Error(`Belay cannot use that. ${faults.join('. ')}.`);
    }
    return handlers[name](parsed.data as CallInput<Name>, ui);
  }
}
