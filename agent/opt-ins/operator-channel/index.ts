import type { RunSummary } from '../../contract/events.ts';
import { Refusal } from '../../contract/failure.ts';
import { nobody, type Person } from '../../contract/person.ts';
import { type ApprovalAnswer, linesWithItems, type Question } from '../../contract/questions.ts';
import { type Plugin, perConversation, type RunHandle } from '../../tools/plugin.ts';
import { operatorAddress } from './address.ts';
import { OperatorChannel } from './channel.ts';
import type { SentQuestion } from './protocol.ts';

/** The live runs, each with its latest question, in which secrets are masked. */
const runs = new Map<string, { run: RunHandle; channel: OperatorChannel; asked?: Question }>();

export const channelOf = ({ id }: RunHandle): OperatorChannel | undefined => runs.get(id)?.channel;

function toSentQuestion(question: Question, { conversation }: RunHandle): SentQuestion {
  if (question.kind === 'prompt') {
    const options = question.options.map((option) => conversation.secrets.mask(option));
    return { kind: 'prompt', text: question.text, options };
  }
  const { kind, title, modelSays, choices } = question;
  return { kind, title, lines: linesWithItems(question), modelSays, choices };
}

async function ask({ id }: Question, summary: RunSummary, signal: AbortSignal): Promise<string | undefined> {
  const live = runs.get(summary.run);
  if (live?.asked?.id !== id) return undefined;
  const { run, channel, asked } = live;
  const outcome = await channel.ask(toSentQuestion(asked, run), signal);
  if (!(outcome instanceof Refusal)) return outcome;
  const refusal = new Refusal(outcome.code, `${outcome.message} Nothing was allowed.`);
  run.report(refusal);
  run.park(refusal.message);
  return undefined;
}

/** Questions go to the daemon. Handoffs need someone at the tab, so they stay with the person. */
const operatorFor = (person: Person): Person => ({
  isOperator: true,
  approve: async (approval, run, signal) =>
    ((await ask(approval, run, signal)) as ApprovalAnswer | undefined) ?? 'unanswered',
  async reply(prompt, run, signal) {
    const text = (await ask(prompt, run, signal))?.trim();
    return text === undefined ? undefined : { text };
  },
  clear: person === nobody ? nobody.clear : (handoff, run, signal) => person.clear(handoff, run, signal),
});

export const optIn: Plugin = {
  check: ({ variables }) => void operatorAddress(variables),
  services: (services) => ({ ...services, person: operatorFor(services.person) }),
  join: perConversation((conversation) => {
    conversation.secrets.forbid(conversation.config.variables.BELAY_OPERATOR_TOKEN ?? '');
    return {
      begin: (run) => void runs.set(run.id, { run, channel: new OperatorChannel(run) }),
      event(event) {
        const live = runs.get(event.run);
        if (live && event.type === 'question') live.asked = event.question;
      },
      end(run) {
        channelOf(run)?.close();
        runs.delete(run.id);
      },
    };
  }),
};
