import { quote } from '../base/text.ts';
import type { RunEnding } from '../contract/events.ts';
import type { Run } from '../run/run.ts';
import type { RoutineProgress } from '../store/routine-state.ts';
import { fenced } from '../tools/read-text.ts';

const mostListed = 12;

/** The answer is drawn as Markdown, and labels and files are named by pages. */
const asText = (text: string): string => text.replace(/[\\`*_[\]<>~|]/g, '\\$&');

/** A model that is told of the steps learns what the task had read when they were recorded. */
export function inheritMarks({ conversation, resumePoint }: Run): void {
  conversation.mark(resumePoint.plan?.marks ?? []);
}

/** Says what was done and downloaded, across every process that had a part in the run. */
export function reportDone(run: Run, { name, next, replaced }: RoutineProgress): RunEnding {
  const { store, id, history, secrets } = run.conversation;
  const events = store.conversations.events(id).filter((event) => event.run === run.id);
  const done = events.flatMap((event) => (event.type === 'result' && event.ok ? `- ${asText(event.title)}` : []));
  const files = events.flatMap((event) => (event.type === 'notice' && /^Saved (.+)/.exec(event.text)?.[1]) || []);
  const rows = events.flatMap((event) => (event.type === 'notice' && /^Used the /.test(event.text) ? event.text : []));
  const answer = [
    `${asText(quote(name))} is done: ${next === 1 ? '1 step' : `${next} steps`}, with ${replaced ? 'the agent’s help where the page had changed' : 'no model'}.`,
    [...(done.length > mostListed ? ['- …'] : []), ...done.slice(-mostListed)].join('\n'),
    ...rows.map(asText),
    ...files.map((file) => (file.includes('`') ? `Downloaded ${asText(file)}` : `Downloaded \`${file}\``)),
  ].join('\n\n');
  run.emit({ type: 'said', text: answer });
  inheritMarks(run);
  history.restart(secrets.mask(`From Belay: a routine has run, and ended with this report.\n${fenced(answer)}`));
  return { status: 'done', answer };
}
