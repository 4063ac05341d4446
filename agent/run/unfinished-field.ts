// `fill` leaves the focus in its field, so that suggestions stay open and Enter can follow. A page that stores a field
// when it loses the focus would then never store the last one.
import { Deadline } from '../browser/deadline.ts';
import { nobody } from '../contract/person.ts';
import type { ToolCall, ToolResult } from '../tools/tool.ts';
import { type CallOptions, executeCall } from './execute-call.ts';
import type { Run } from './run.ts';

export const leavesPage = ['navigate', 'search', 'back', 'tabs'];

/** Leaves the field that was last written in, as a step of its own. Gives the result only if that failed. */
export async function leaveUnfinishedField(run: Run, options?: CallOptions): Promise<ToolResult | undefined> {
  const { browser, config } = run.conversation;
  if (run.ending || run.takeover) return undefined;
  const ref = await browser.current?.takeUnfinishedField(new Deadline(config.actionMs, run.signal));
  if (!ref) return undefined;
  const result = await executeCall(run, { name: 'leave_field', input: { ref } }, options);
  return result.ok
    ? undefined
    : { ...result, text: `${result.text}\nThat came of leaving ${ref}, the field filled last.` };
}

/** For an MCP client that has gone. What would need a yes is not sent, and the run's ending says so. */
export async function leaveFieldUnattended(run: Run): Promise<void> {
  run.person = { ...nobody, isAbsent: true };
  if (await leaveUnfinishedField(run))
    run.halt({
      status: 'stopped',
      answer: 'The MCP client has left, and the page may not have stored the field that it filled last.',
    });
}

/** Makes a call of the model or of an MCP client. */
export async function executeAgentCall(run: Run, call: ToolCall, options?: CallOptions): Promise<ToolResult> {
  const failure = leavesPage.includes(call.name) && (await leaveUnfinishedField(run, options));
  if (!failure) return executeCall(run, call, options);
  return { ...failure, text: `${failure.text} The call itself was not made.` };
}
