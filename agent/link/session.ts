import { type Config, readOrigins, UsageError } from '../config/environment.ts';
import type { RunEvent } from '../contract/events.ts';
import { connectionTo, modelAt, providerOf } from '../model/choose.ts';
import { defaultModel } from '../model/defaults.ts';
import type { Model } from '../model/model.ts';
import { openaiPrefix } from '../model/openai.ts';
import type { Crew, Host, Started } from '../run/host.ts';
import { act, type Call } from '../run/path.ts';
import type { Person } from '../run/person.ts';
import type { Run } from '../run/run.ts';
import type { ToolResult } from '../tools/tool.ts';
import type { Order } from './order.ts';

export type EndEvent = RunEvent & { type: 'end' };

/** A command's hold on its run, whether that is in the command's own process or in the app. */
export interface Session {
  ended: Promise<EndEvent>;
  /** For an MCP client's run, one call at a time. `signal` calls it off. */
  call(call: Call, signal: AbortSignal): Promise<ToolResult>;
  /** Only an MCP client's run can be ended as `done`. */
  end(status: 'done' | 'stopped'): void;
}

/** Where a command's run takes place. */
export interface Runner {
  start(order: Order, watch: (event: RunEvent) => void): Promise<Session>;
  close(): Promise<void>;
}

export const stoppedResult = (reason: string): ToolResult => ({
  ok: false,
  code: 'stopped',
  text: `stopped: ${reason}`,
});

/** Fails early, before a browser starts or anything is stored, if no model at all is set up. */
export function requireKey(config: Config, order: Order): void {
  if (order.kind === 'client' || providerOf(openaiPrefix, config).key) return;
  connectionTo((order.kind === 'run' && order.model) || defaultModel, config);
}

export function startSession(order: Order, host: Host, crew: Crew): Session {
  let end: EndEvent;
  // The person can choose to go on in a new conversation, and so in another run.
  let current: string;
  const watch = (event: RunEvent): void => {
    current = event.run;
    if (event.type === 'end') end = event;
    crew.watch?.(event);
  };
  let calling: AbortSignal | undefined;
  const person = withdrawable(crew.person, () => calling);
  const { run, ended } = carryOut(order, host, { ...crew, person, watch });
  return {
    ended: ended.then(() => end),
    call(call, signal) {
      calling = signal;
      return makeCall(run, call, signal).finally(() => (calling = undefined));
    },
    end(status) {
      if (status === 'done' && run.isClients) run.halt({ status, answer: 'The MCP client has left.' });
      else if (host.live(current)) host.stop(current);
    },
  };
}

/** A call that is cancelled takes its question back. A handoff goes on: the person may be half-way through a sign-in. */
function withdrawable(person: Person, calling: () => AbortSignal | undefined): Person {
  const either = (signal: AbortSignal): AbortSignal => AbortSignal.any([signal, calling() ?? signal]);
  return {
    approve: (approval, run, signal) => person.approve(approval, run, either(signal)),
    reply: (prompt, run, signal) => person.reply(prompt, run, either(signal)),
    clear: (handoff, run, signal) => person.clear(handoff, run, signal),
  };
}

function carryOut(order: Order, host: Host, crew: Crew): Started {
  const { config } = crew;
  const model = (id: string): Model => modelAt(connectionTo(id, config));
  switch (order.kind) {
    case 'run': {
      const { task: text, url, profile } = order;
      const id = order.model ?? host.store.preferences.model() ?? defaultModel;
      return host.start({ message: { text }, url, profile }, model(id), crew);
    }
    case 'resume': {
      const saved = host.resumable(order.run);
      if (saved.state.engine !== crew.engine.name) throw new UsageError(`Run ${order.run} began in another browser.`);
      return host.resume(order.run, order.answer, model(saved.model), crew);
    }
    case 'client': {
      const allowed = [...config.allowed, ...readOrigins('--allow', order.allow)];
      return host.startForClient(order.name, { profile: order.profile }, { ...crew, config: { ...config, allowed } });
    }
  }
}

async function makeCall(run: Run, call: Call, signal: AbortSignal): Promise<ToolResult> {
  if (!run.isClients) return stoppedResult('Only its model makes the calls of this run.');
  if (run.ending) return stoppedResult(`${run.ending.answer} The session is over: reconnect to start another.`);
  if (signal.aborted) return stoppedResult('The call was cancelled.');
  const interrupt = (): void => run.interruptStep();
  signal.addEventListener('abort', interrupt);
  const result = await act(run, call);
  signal.removeEventListener('abort', interrupt);
  if (!run.ending) run.recordOutcome();
  return result;
}
