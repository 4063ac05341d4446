import type Anthropic from '@anthropic-ai/sdk';
import type { RunEnding } from '../contract/events.ts';
import { callsIn } from '../model/content.ts';
import type { Model } from '../model/model.ts';
import { askModel, textOf } from './ask-model.ts';
import { waitForWrites } from './handoff.ts';
import { LoopDetector, limitReached } from './limits.ts';
import { updateResumePoint } from './resume-point.ts';
import type { Run } from './run.ts';
import { executeAgentCall, leaveUnfinishedField } from './unfinished-field.ts';
import { heldNews } from './wire/send-held.ts';

const mostUnfinishedReplies = 3;

const stopped = (reason: string): RunEnding => ({ status: 'stopped', answer: `${reason} Send a message to go on.` });

/** Asks the model and makes its calls, until it answers in plain text or the run is halted. */
export async function runAgentLoop(run: Run, model: Model, beforeAsking?: () => void): Promise<RunEnding> {
  const { history, config, secrets } = run.conversation;
  const circles = new LoopDetector();
  let unfinished = 0;
  while (!run.ending) {
    const limit = limitReached(run.state, config);
    if (limit) return stopped(limit);
    beforeAsking?.();
    const reply = await askModel(run, model);
    const calls = callsIn(reply.content);
    const answer = textOf(reply);

    if (reply.stopReason === 'tool_use' && calls.length > 0) {
      unfinished = 0;
      await makeCalls(run, calls, circles);
    } else if (reply.stopReason === 'refusal') {
      return stopped('The model declined to go on with this task.');
    } else if (answer && ['end_turn', 'stop_sequence', 'tool_use'].includes(reply.stopReason ?? '')) {
      const failure = run.steered ? undefined : await leaveUnfinishedField(run);
      if (run.ending) break;
      await waitForWrites(run);
      if (run.steered) continue;
      const [refusal] = run.takeRefusals();
      const late =
        failure?.text ?? refusal?.message ?? (run.conversation.wire.held.hasNews && heldNews(run).join('\n'));
      if (!late || ++unfinished > 1) return { status: 'done', answer };
      // The answer was written before the model could know of this.
      history.say(secrets.mask(`From Belay, since your last call: ${late}`));
    } else if (++unfinished > mostUnfinishedReplies) {
      return { status: 'failed', answer: `The model keeps ending without an answer (${reply.stopReason}). Try again.` };
    } else {
      history.say(
        'From Belay: your reply was empty, cut off or malformed, and no call in it was run. Go on, more briefly.',
      );
    }
  }
  return run.ending;
}

/** In order, and no further than the first that fails or the person's next message. The history already has a result for those that are skipped. */
async function makeCalls(run: Run, calls: Anthropic.ToolUseBlockParam[], circles: LoopDetector): Promise<void> {
  const { history, config } = run.conversation;
  for (const { id, name, input } of calls) {
    if (run.ending || run.steered || run.state.steps >= config.maxSteps) return;
    run.callId = id;
    run.state.steps++;
    history.answer(id, {
      ok: false,
      text: 'stopped: Belay was interrupted during this call. It may or may not have been made.',
    });
    run.save();
    const result = await executeAgentCall(run, { name, input });
    await updateResumePoint(run);
    history.answer(id, result);
    run.recordOutcome(result);
    if (circles.add(name, input, result.text))
      run.halt(stopped('The agent was going in circles, so Belay stopped it.'));
    if (!result.ok) return;
  }
}
