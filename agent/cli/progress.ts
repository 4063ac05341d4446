import type { RunEvent, Usage } from '../contract/events.ts';
import { isYes } from '../contract/questions.ts';
import type { EndEvent } from '../link/session.ts';
import { print, say } from '../programs/output.ts';
import { wordEvent, wordReceipt } from '../run/transcript.ts';

/** Where the person answers a question. */
export type AnswerPlace = 'terminal' | 'window' | 'nowhere';

/** Prints a run's events on standard error as they happen, and only its answer on standard output. */
export class ProgressPrinter {
  readonly #answering: AnswerPlace;
  /** The model's latest words, held back until it is clear that they are not the answer. */
  #said: string | undefined;
  #usage: Usage | undefined;
  /** The flags with which `belay resume` can answer what was last asked. */
  #flags = [''];

  constructor(answering: AnswerPlace) {
    this.#answering = answering;
  }

  show(event: RunEvent): void {
    if (event.type === 'usage') this.#usage = event.usage;
    if (event.type === 'text' || event.type === 'usage') return;
    if (this.#said && !(event.type === 'end' && event.status === 'done')) sayIndented(this.#said);
    this.#said = event.type === 'said' ? wordEvent(event) : undefined;
    const isSettled = event.type === 'answer' && (event.answer === 'deny' || isYes(event.answer));
    if (isSettled || event.type === 'reply' || event.type === 'handoff') this.#flags = [''];
    if (event.type === 'question' && !event.operator)
      this.#flags = event.question.kind === 'approval' ? [' --approve', ' --deny'] : [' --answer "TEXT"'];

    // The terminal shows a question itself, once it is ready for the answer.
    const isAskedHere = event.type === 'question' && this.#answering === 'terminal' && !event.operator;
    const text = wordEvent(event);
    if (text && event.type !== 'said' && !isAskedHere) sayIndented(text);
    if (this.#answering === 'window' && ['question', 'handoff'].includes(event.type) && !event.operator)
      say("Waiting for you in Belay's window.");
  }

  finish({ run, status, answer, receipt }: EndEvent): void {
    if (status === 'done') print(answer);
    if (receipt) sayIndented(wordReceipt(receipt));
    if (this.#usage) say(wordUsage(this.#usage));
    if (status === 'parked')
      sayIndented(['To go on:', ...this.#flags.map((flag) => `belay resume ${run}${flag}`)].join('\n'));
  }
}

/** Prints to standard error with further lines indented, so that text from a page or model cannot pass for Belay’s. */
export function sayIndented(text: string): void {
  say(text.replaceAll('\n', '\n    '));
}

function wordUsage({ input, cached, output, cost, priceAssumed }: Usage): string {
  const count = (tokens: number): string => tokens.toLocaleString('en');
  const price =
    cost === null
      ? 'cost unknown'
      : `about $${cost.toFixed(cost < 0.1 ? 4 : 2)}${priceAssumed ? ' at an assumed price' : ''}`;
  return `Tokens: ${count(input)} in (${count(cached)} cached), ${count(output)} out; ${price}`;
}
