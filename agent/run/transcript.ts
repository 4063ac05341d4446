import type { RunEvent } from '../contract/events.ts';
import type { ApprovalAnswer } from '../contract/questions.ts';
import { type Receipt, receiptHeadline, statusText } from '../contract/receipt.ts';

const answers: Record<ApprovalAnswer, string> = {
  once: 'Allowed once',
  task: 'Allowed for this task',
  always: 'Always allowed',
  reads: 'Always allowed, as a read',
  open_web: 'Allowed the open web, signed out',
  signed_in: 'Allowed, with your sign-ins',
  new_conversation: 'Moved to a new conversation',
  deny: 'Denied',
  not_now: 'Not now',
  unanswered: 'Not answered',
};

/** An event in plain words, or nothing for one that is not part of the story. */
export function wordEvent(event: RunEvent): string | undefined {
  switch (event.type) {
    case 'start':
      return `Task${event.lookOnly ? ' (look-only)' : ''}: ${event.task}${event.attached?.length ? `\nWith: ${event.attached.join(', ')}` : ''}\nModel: ${event.model}${event.scripted ? ' (scripted)' : ''}`;
    case 'steer':
      return `You added: ${event.text}`;
    case 'said':
      return `Agent: ${event.text}`;
    case 'result':
      return event.title;
    case 'question':
      return `Asked${event.operator ? ' the operator' : ''}: ${event.text}`;
    case 'answer':
      return `${answers[event.answer]}${event.unticked ? `, without item ${event.unticked.map((index) => index + 1).join(', ')}` : ''}${event.operator ? ' (operator)' : ''}`;
    case 'reply':
      return `${event.operator ? 'The operator' : 'You'} answered: ${event.text}`;
    case 'handoff':
      return event.handoff.cause === 'stop' ? `Handed over to you on ${event.handoff.host}` : 'You took the page';
    case 'resumed':
      return 'Resumed';
    case 'blocked':
      return `Blocked: ${event.text}`;
    case 'notice':
      return event.text;
    case 'retry':
      return `${event.reason} Trying again (attempt ${event.attempt}).`;
    case 'end':
      return event.status === 'done'
        ? 'Done'
        : `The run ${event.status === 'failed' ? '' : 'is '}${event.status}. ${event.answer}`;
    default:
      return undefined;
  }
}

/** The headline, then a line for each entry. */
export function wordReceipt(receipt: Receipt): string {
  return [
    `Receipt: ${receiptHeadline(receipt)}.`,
    ...receipt.changes.map((change) => `Sent to ${change.host}, ${statusText(change)}: ${change.what}`),
    ...receipt.refused.map(({ host, what }) => `Not sent to ${host}: ${what}`),
  ].join('\n');
}

/** A conversation's audit trail. Further lines are indented, so that nobody's words can pass for an entry. */
export function transcript(events: RunEvent[]): string {
  const entries = (event: RunEvent): string[] =>
    [wordEvent(event), event.type === 'end' && event.receipt && wordReceipt(event.receipt)].flatMap((words) =>
      words ? `${new Date(event.at).toISOString()}  ${words.replace(/\r\n?|[\n\u2028\u2029]/g, '\n    ')}\n` : [],
    );
  return events.flatMap(entries).join('');
}
