import { once } from 'node:events';
import net, { type Socket } from 'node:net';
import { receive, send } from '../base/json-lines.ts';
import { UsageError } from '../base/usage-error.ts';
import { userSettings } from '../config/user-settings.ts';
import type { RunHost } from '../host/host.ts';
import type { RunServices } from '../tools/plugin.ts';
import type { ToolCall } from '../tools/tool.ts';
import { claimAddress } from './address.ts';
import { ToApp, type ToCommand } from './frames.ts';
import { configForCommand } from './run-config.ts';
import { type RunSession, startSession } from './session.ts';

/** What the app lends to commands. */
export interface AppServices {
  host: RunHost;
  services(): RunServices;
  hasKeyring(): boolean;
  showImported(): Promise<void>;
}

/** Serves this home's commands, and resolves with the function that stops listening. */
export async function listen(home: string, app: AppServices): Promise<() => void> {
  const server = net.createServer((socket) => new CommandConnection(socket, app));
  await once(server.listen(claimAddress(home)), 'listening');
  return () => void server.close();
}

/** One command's connection, which has one run at most. The run does not outlive it. */
class CommandConnection {
  readonly #socket: Socket;
  readonly #app: AppServices;
  #session: RunSession | undefined;
  #calling: AbortController | undefined;

  constructor(socket: Socket, app: AppServices) {
    this.#socket = socket;
    this.#app = app;
    receive(socket, ToApp, (frame) => this.#handle(frame));
    socket.once('close', () => {
      this.#calling?.abort();
      this.#session?.end('stopped');
    });
  }

  #handle(frame: ToApp): void {
    if (frame.type === 'start' && !this.#session) this.#start(frame);
    else if (frame.type === 'call' && this.#session && !this.#calling) this.#call(this.#session, frame);
    else if (frame.type === 'cancel') this.#calling?.abort();
    else if (frame.type === 'end') this.#session?.end(frame.status);
    else if (frame.type === 'keyring') this.#send({ type: 'keyring', available: this.#app.hasKeyring() });
    else if (frame.type === 'imported') void this.#app.showImported().then(() => this.#send({ type: 'shown' }));
    else throw new Error(`A ${frame.type} frame came out of turn.`);
  }

  #start({ order: request, env }: ToApp & { type: 'start' }): void {
    try {
      const services = this.#app.services();
      this.#session = startSession(request, this.#app.host, {
        ...services,
        config: configForCommand(services.config, env, request, this.#app.host.store.settings.read(userSettings)),
        watch: (event) => this.#send({ type: 'event', event }),
      });
      this.#send({ type: 'started' });
      this.#session.ended.then(
        () => this.#send({ type: 'ended' }),
        () => this.#socket.end(),
      );
    } catch (error) {
      this.#send({ type: 'refused', message: (error as Error).message, isUsage: error instanceof UsageError });
    }
  }

  #call(session: RunSession, { name, input }: ToolCall): void {
    this.#calling = new AbortController();
    session.call({ name, input }, this.#calling.signal).then(
      ({ ok, code, text, image }) => {
        this.#calling = undefined;
        this.#send({ type: 'result', ok, code, text, image: image?.toString('base64') });
      },
      () => this.#socket.end(),
    );
  }

  #send(frame: ToCommand): void {
    send(this.#socket, frame);
  }
}
