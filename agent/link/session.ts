import { quote } from '../base/text.ts';
import { UsageError } from '../base/usage-error.ts';
import { type Config, readOrigins } from '../config/environment.ts';
import type { RunEvent } from '../contract/events.ts';
import { Refusal } from '../contract/failure.ts';
import type { CheckOutcome } from '../contract/watches.ts';
import type { RunHost, StartedRun } from '../host/host.ts';
import { connectionTo, modelAt } from '../model/choose.ts';
import { defaultModel } from '../model/defaults.ts';
import type { Model } from '../model/model.ts';
import { fallbackModel, modelToResume } from '../routines/preparation.ts';
import type { Run } from '../run/run.ts';
import { executeAgentCall, leaveFieldUnattended } from '../run/unfinished-field.ts';
import type { RunServices } from '../tools/plugin.ts';
import type { ToolCall, ToolResult } from '../tools/tool.ts';
import { findWatch } from '../watches/library.ts';
import type { RunRequest } from './run-request.ts';

export type EndEvent = RunEvent & { type: 'end' } & Partial<CheckOutcome>;

/** A command's hold on its run, whether that is in the command's own process or in the app. */
export interface RunSession {
  ended: Promise<EndEvent>;
  /** For an MCP client's run, one call at a time. `signal` calls it off. */
  call(call: ToolCall, signal: AbortSignal): Promise<ToolResult>;
  /** Only an MCP client's run can be ended as `done`, and only another can be `parked`. */
  end(status: 'done' | 'stopped' | 'parked'): void;
}

/** Where a command's run takes place. */
export interface SessionStarter {
  start(request: RunRequest, watch: (event: RunEvent) => void): Promise<RunSession>;
  close(): Promise<void>;
}

export const cancelledText = 'The call was cut short.';

export const stoppedResult = (reason: string): ToolResult => ({
  ok: false,
  code: 'stopped',
  text: `stopped: ${reason}`,
});

/** Fails early, before a browser starts or anything is stored, if the model has no key. `chosen` is that of Settings. */
export function requireKey(config: Config, request: RunRequest, chosen = defaultModel): void {
  // Whether a stored run needs one depends on the run: a routine does not.
  if (request.kind === 'run') connectionTo(request.model ?? chosen, config);
  if (request.kind === 'scheduled') connectionTo(chosen, config);
}

export function startSession(request: RunRequest, host: RunHost, services: RunServices): RunSession {
  if (request.kind === 'watch') return startCheck(request.name, host, services);
  let end: EndEvent;
  // The person can choose to go on in a new conversation, and so in another run.
  let current: string;
  const watch = (event: RunEvent): void => {
    current = event.run;
    if (event.type === 'end') end = event;
    services.watch?.(event);
  };
  const { run, ended } = startRun(request, host, { ...services, watch });
  const halt: RunSession['end'] = (status) => {
    if (status === 'done' && run.isMcpRun) run.halt({ status, answer: 'The MCP client has left.' });
    else if (status === 'parked' && !run.isMcpRun) host.live(current)?.halt({ status, answer: 'Belay was closed.' });
    else if (host.live(current)) host.stop(current);
  };
  let isCalling = false;
  let leaving: Promise<void> | undefined;
  return {
    ended: ended.then(() => end),
    call(call, signal) {
      isCalling = true;
      return makeCall(run, call, signal).finally(() => (isCalling = false));
    },
    end(status) {
      if (!run.isMcpRun || isCalling) return halt(status);
      // Whatever the status, since some clients end every session with a signal.
      leaving ??= leaveFieldUnattended(run).catch((error) => run.report(error));
      void leaving.then(() => halt(status));
    },
  };
}

const modelOpener =
  ({ store }: RunHost, config: Config) =>
  (id = store.preferences.model() ?? defaultModel): Model =>
    modelAt(connectionTo(id, config));

function startCheck(name: string, host: RunHost, services: RunServices): RunSession {
  const { watch } = findWatch(host.store, name);
  const stop = new AbortController();
  services.watch?.({
    type: 'notice',
    text: `Checking ${quote(watch.name)}.`,
    run: '',
    conversation: '',
    at: Date.now(),
  });
  const ended = host.watches.check(watch, modelOpener(host, services.config), services, stop.signal).then((end) => {
    services.watch?.(end);
    return end;
  });
  return { ended, call: async () => stoppedResult('A check takes no calls.'), end: () => stop.abort() };
}

function startRun(request: Exclude<RunRequest, { kind: 'watch' }>, host: RunHost, services: RunServices): StartedRun {
  const { config } = services;
  const model = modelOpener(host, config);
  switch (request.kind) {
    case 'run': {
      const { task: text, url, profile, lookOnly } = request;
      return host.start({ message: { text }, url, profile, lookOnly, about: 'all' }, model(request.model), services);
    }
    case 'resume': {
      const saved = host.resumable(request.run);
      if (saved.state.engine !== services.engine.name)
        throw new UsageError(`Run ${request.run} began in another browser.`);
      return host.resume(request.run, request.answer, modelToResume(saved, model), services);
    }
    case 'routine':
      return host.startRoutine(request.name, request.values, fallbackModel(model), services);
    case 'scheduled':
      return host.startScheduled(request.name, model(), services);
    case 'client': {
      const allowed = [...config.allowed, ...readOrigins('--allow', request.allow)];
      return host.startForClient(
        request.name,
        { profile: request.profile, lookOnly: request.lookOnly },
        { ...services, config: { ...config, allowed } },
      );
    }
  }
}

async function makeCall(run: Run, call: ToolCall, signal: AbortSignal): Promise<ToolResult> {
  if (!run.isMcpRun) return stoppedResult('Only its model makes the calls of this run.');
  if (run.ending) return stoppedResult(`${run.ending.answer} The session is over: reconnect to start another.`);
  if (signal.aborted) return stoppedResult(cancelledText);
  const cancelled = new AbortController();
  const cancel = (): void => cancelled.abort(new Refusal('stopped', cancelledText));
  signal.addEventListener('abort', cancel);
  const result = await executeAgentCall(run, call, { cancelled: cancelled.signal });
  signal.removeEventListener('abort', cancel);
  // A yes to a cancelled call must not cover the next as its "are you sure?" step.
  if (signal.aborted) run.confirmStep.forgetYes();
  else run.resumeUnreported = false;
  if (!run.ending) run.recordOutcome();
  return result;
}
