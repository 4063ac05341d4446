import { once } from 'node:events';
import net, { type Socket } from 'node:net';
import { receive, send } from '../base/json-lines.ts';
import { UsageError } from '../base/usage-error.ts';
import { isMandatoryVariable } from '../config/mandatory.ts';
import type { RunEvent } from '../contract/events.ts';
import type { ToolCall, ToolResult } from '../tools/tool.ts';
import { findAddress } from './address.ts';
import { type ToApp, ToCommand } from './frames.ts';
import type { RunRequest } from './run-request.ts';
import { type EndEvent, type RunSession, stoppedResult } from './session.ts';

const gone = "Belay's window has gone away.";

/** The command's end of the connection to the app. */
export class AppConnection {
  readonly #socket: Socket;
  readonly #waiting = new Map<ToCommand['type'], (frame?: ToCommand) => void>();
  #watch: ((event: RunEvent) => void) | undefined;

  /** Nothing, if the app is not running. */
  static async open(home: string): Promise<AppConnection | undefined> {
    const address = findAddress(home);
    if (!address) return undefined;
    const socket = net.connect(address);
    return once(socket, 'connect').then(
      () => new AppConnection(socket),
      () => undefined,
    );
  }

  private constructor(socket: Socket) {
    this.#socket = socket;
    receive(socket, ToCommand, (frame) =>
      frame.type === 'event' ? this.#watch?.(frame.event) : this.#waiting.get(frame.type)?.(frame),
    );
    socket.once('close', () => {
      for (const give of this.#waiting.values()) give();
    });
  }

  async start(request: RunRequest, watch: (event: RunEvent) => void): Promise<RunSession> {
    let last: RunEvent;
    this.#watch = (event) => {
      // A call that is cut short reports after its run's end.
      if (last?.type !== 'end' || last.run !== event.run) last = event;
      watch(event);
    };
    const over = this.#next('ended');
    this.#send({ type: 'start', order: request, env: ownEnvironment() });
    const reply = await Promise.race([this.#next('started'), this.#next('refused')]);
    if (reply?.type === 'refused') throw reply.isUsage ? new UsageError(reply.message) : new Error(reply.message);
    if (!reply) throw new Error(`${gone} If it is an older version, quit it; then try again.`);

    const lost = ({ run, conversation }: RunEvent): EndEvent => {
      const answer = `${gone} To go on: belay resume ${run}`;
      const event: EndEvent = { type: 'end', status: 'failed', answer, run, conversation, at: Date.now() };
      watch(event);
      return event;
    };
    return {
      ended: over.then(() => (last.type === 'end' ? last : lost(last))),
      call: (call, signal) => this.#call(call, signal),
      end: (status) => this.#send({ type: 'end', status }),
    };
  }

  async hasKeyring(): Promise<boolean | undefined> {
    this.#send({ type: 'keyring' });
    return (await this.#next('keyring'))?.available;
  }

  /** Resolves when the window has what `belay import` has stored. */
  async showImported(): Promise<void> {
    this.#send({ type: 'imported' });
    await this.#next('shown');
  }

  close(): void {
    this.#socket.end();
  }

  async #call(call: ToolCall, signal: AbortSignal): Promise<ToolResult> {
    const cancel = (): void => this.#send({ type: 'cancel' });
    signal.addEventListener('abort', cancel);
    this.#send({ type: 'call', ...call });
    const result = await this.#next('result');
    signal.removeEventListener('abort', cancel);
    if (!result) return stoppedResult(`${gone} The session is over: reconnect to start another.`);
    const { ok, code, text, image } = result;
    return { ok, code, text, image: image ? Buffer.from(image, 'base64') : undefined };
  }

  /** Nothing, if the app goes away first. */
  #next<Type extends ToCommand['type']>(type: Type): Promise<(ToCommand & { type: Type }) | undefined> {
    return new Promise((resolve) => {
      if (this.#socket.closed) resolve(undefined);
      this.#waiting.set(type, (frame) => resolve(frame as ToCommand & { type: Type }));
    });
  }

  #send(frame: ToApp): void {
    send(this.#socket, frame);
  }
}

function ownEnvironment(): Record<string, string> {
  const isRead = (name: string): boolean => /^(BELAY_|(ANTHROPIC|OPENAI)_(API_KEY|BASE_URL|WORKSPACE_ID)$)/.test(name);
  return Object.fromEntries(
    Object.entries(process.env).flatMap(([name, value = '']) =>
      isRead(name) && !isMandatoryVariable(name) ? [[name, value]] : [],
    ),
  );
}
