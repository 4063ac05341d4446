// The one path that every call takes, whoever makes it:
// parse, capability, find the live control, gate, ask, check again, record the intent, act, report, filter.
import { newId } from '../base/id.ts';
import { clip, quote } from '../base/text.ts';
import { Deadline } from '../browser/deadline.ts';
import { type Failure, type FailureCode, Refusal } from '../contract/failure.ts';
import { siteOf } from '../gate/sites.ts';
import type { RoutineStep } from '../store/routine-state.ts';
import { findTool, parseInput } from '../tools/table.ts';
import { longestTimeoutMs, type ToolCall, type ToolOutput, type ToolResult } from '../tools/tool.ts';
import { actionFor } from './action.ts';
import type { ActionScope, BatchCover } from './action-scope.ts';
import { Attempt } from './attempt.ts';
import { runBatch } from './batch/batch.ts';
import { earlyClues } from './clues.ts';
import { describeEffects, takeNotices } from './effects.ts';
import { describeError, type Run } from './run.ts';
import { partlySent } from './wire/send-held.ts';

export interface CallOptions {
  /** For a call that is no step of its own: the step that it completes, if any. */
  records?: RoutineStep | 'nothing';
  /** Another tool makes the call, and reports on the page for both. */
  isNested?: boolean;
  /** The batch that it is a step of. */
  batch?: BatchCover;
  /** Calls it off, with a `Refusal` as the reason. */
  cancelled?: AbortSignal;
}

const outcomes: Partial<Record<FailureCode, string>> = {
  denied: 'not approved',
  blocked_origin: 'blocked',
  look_only: 'not done, since the task is look-only',
  credential_field: 'only you can enter that',
  stale_ref: 'the page had changed',
  covered: 'something was in the way',
  timeout: 'the page did not answer',
  load_failed: 'the page did not load',
  stopped: 'stopped',
};

/** A question that was put off, or that Stop cut short, has had no answer. */
function outcomeOf(code: FailureCode, { ending }: Run): string {
  if (ending?.status === 'parked' && (code === 'denied' || code === 'stopped')) return 'left for later';
  if (ending?.status === 'stopped' && code === 'denied') return 'stopped';
  return outcomes[code] ?? 'that did not work';
}

/** After these, nobody knows whether the page got the input. */
const inconclusive: FailureCode[] = ['timeout', 'crashed', 'load_failed', 'internal', 'stopped'];

/** Never throws: a failure is a result. */
export async function executeCall(run: Run, call: ToolCall, options: CallOptions = {}): Promise<ToolResult> {
  const { secrets, browser } = run.conversation;
  const step = newId();
  let doing: string | undefined;
  const announce = (title: string): string => {
    if (doing === undefined) run.emit({ type: 'step', step, tool: clip(call.name, 40), title });
    doing ??= title;
    return doing;
  };
  const failed = (error: unknown, scope: ActionScope): ToolOutput & { code: FailureCode } => {
    const { code, message } = failureOf(error, run, scope);
    return {
      code,
      text: [message, ...(options.isNested ? [] : takeNotices(run))].join('\n'),
      done: `${announce(`Trying ${quote(call.name, 40)}`)}: ${outcomeOf(code, run)}`,
    };
  };

  await run.approvals.settled();
  const outcome: ToolOutput & { code?: FailureCode } = await run.inScope(
    (scope) => perform(run, scope, call, options, announce).catch((error) => failed(error, scope)),
    options.cancelled,
  );

  const { code, done, image } = outcome;
  const unrelated = options.isNested ? [] : run.unreported.refusals.splice(0);
  const earlier = unrelated.map(({ message }) => `Since the last call: ${message}`);
  const text = (code ? `${code}: ` : '') + secrets.mask([outcome.text ?? done, ...earlier.slice(0, 2)].join('\n'));
  const url = browser.current?.url() ?? '';
  const page = siteOf(url) ? { url, profile: browser.current?.port.profile.ref } : {};
  run.emit({ type: 'result', step, ok: !code, code, title: done, detail: text, ...page });
  return { ok: !code, code, text, image };
}

async function perform(
  run: Run,
  scope: ActionScope,
  call: ToolCall,
  { records, isNested, batch }: CallOptions,
  announce: (doing: string) => void,
): Promise<ToolOutput> {
  const { conversation } = run;
  const { config, plugins, recorder, snapshots } = conversation;
  scope.batch = batch;
  await waitOutTakeover(run);
  run.check();
  const tool = findTool(call.name, config.capabilities, plugins);
  const input = parseInput(tool, call.input);
  const intent = tool.intent(input);
  const timeoutMs = typeof input.timeout_ms === 'number' ? Math.min(input.timeout_ms, longestTimeoutMs) : undefined;
  const deadline = new Deadline(timeoutMs ?? config.actionMs, run.stepSignal);

  const finding = actionFor({ tool, input, intent }, conversation, deadline);
  const [action, clues] = await Promise.all([finding, batch ? undefined : earlyClues(intent, conversation, deadline)]);
  const described =
    records ?? (await recorder?.describe({ name: tool.name, input }, action, snapshots.controlCount, deadline));
  const step = described === 'nothing' ? undefined : described;
  const attempt = new Attempt(run, scope, {
    tool,
    input,
    intent,
    action,
    clues,
    step,
    deadline,
    loadMs: timeoutMs ?? config.loadMs,
  });
  announce(tool.doing(input, attempt.name));
  const output = await attempt.make({
    async call(name, input) {
      const { code, text } = await executeCall(run, { name, input }, { isNested: true });
      if (code) throw new Refusal(code, text.slice(`${code}: `.length));
      return text;
    },
    runBatch: (request) => runBatch(run, request, (step, batch) => executeCall(run, step, { isNested: true, batch })),
  });
  if (isNested) return output;
  const text = output.text ?? output.done;
  return { ...output, text: [text, ...(await describeEffects(run, intent, text, timeoutMs ?? 0))].join('\n') };
}

async function waitOutTakeover(run: Run): Promise<void> {
  const { takeover } = run;
  if (!takeover) return;
  await takeover;
  // First, so that a call which was cancelled meanwhile leaves this news for the next.
  run.check();
  if (run.takeover === takeover) run.takeover = undefined;
  throw new Refusal('stale_ref', 'The person has used the page, so this was not done. Take a fresh snapshot.');
}

function failureOf(error: unknown, run: Run, scope: ActionScope): Failure {
  // A refused request is the reason; a load that failed because of it is only the effect.
  const [refusal] = scope.refusals.splice(0);
  const thrown: Failure = error instanceof Refusal ? error : { code: 'internal', message: describeError(error) };
  const { code, message } = refusal ?? thrown;
  if (code === 'denied' && scope.hasWritten)
    return { code: 'load_failed', message: partlySent(scope, { code, message }) };
  const doubt =
    run.state.inFlight && inconclusive.includes(code)
      ? ' The action may have gone through: check before repeating it.'
      : '';
  if (code === 'stopped' && run.takeover && !run.ending)
    return { code: 'stale_ref', message: `The person took the page during this call.${doubt} Take a fresh snapshot.` };
  return { code, message: message + doubt };
}
