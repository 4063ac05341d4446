import readline from 'node:readline';
import { setImmediate, setTimeout } from 'node:timers/promises';
import { type ListedItem, tally } from '../contract/batch.ts';
import { nobody, type Person } from '../contract/person.ts';
import { type ApprovalAnswer, approvalDetail } from '../contract/questions.ts';
import { say } from '../programs/output.ts';
import { sayIndented } from './progress.ts';
import { standardInput } from './standard-input.ts';

/** How long the terminal gets to hand over what was typed before a question. */
const drainMs = 100;

export const hasTerminal = (): boolean => standardInput().isTTY && process.stderr.isTTY;

/** Asks the person in the terminal. A handoff is not possible there, since they cannot see the page. */
export const terminalPerson: Person = {
  async approve(approval, _run, signal) {
    const options: { key: string; choice: ApprovalAnswer; label: string }[] = [
      { key: 'n', choice: 'deny', label: 'Deny (default)' },
      { key: 'p', choice: 'not_now', label: 'Not now (parks the run)' },
      ...approval.choices.map(({ choice, label }) => ({
        key: choice === 'once' ? 'y' : label.charAt(label.indexOf('&') + 1).toLowerCase(),
        choice,
        label: label.replace('&', ''),
      })),
    ];
    const menu = options.map(({ key, label }) => `[${key}] ${label}`);
    if (approval.items) menu.push(`[u 2 5-7] Untick these items, or tick them again`);
    const unticked = new Set<number>();
    const text = [`Approval needed: ${approval.title}`, approvalDetail(approval), '', ...menu].join('\n');
    const answer = await ask(text, `Your choice (${options.map(({ key }) => key).join('/')}): `, signal, (line) => {
      if (approval.items && /^u\b|^u\d/i.test(line)) return void say(toggle(approval.items, unticked, line.slice(1)));
      const typed = line.toLowerCase().replace(/^(y)es$|^(n)o$/, '$1$2') || 'n';
      return options.find(({ key }) => key === typed)?.choice;
    });
    return answer === 'once' && unticked.size > 0 ? { unticked: [...unticked] } : (answer ?? 'unanswered');
  },

  reply({ text, options }, _run, signal) {
    const menu = options.map((option, index) => `[${index + 1}] ${option}`);
    return ask([`The model asks: ${text}`, ...menu].join('\n'), 'Your answer: ', signal, (line) =>
      line ? { text: options.find((_, index) => line === String(index + 1)) ?? line } : undefined,
    );
  },

  clear: nobody.clear,
};

/** Turns the ticks of the items that `typed` numbers, as in `2, 5-7`, and says how things stand. */
function toggle(items: ListedItem[], unticked: Set<number>, typed: string): string {
  const ranges = typed
    .split(/[\s,]+/)
    .filter(Boolean)
    .map((part) => /^(\d+)(?:-(\d+))?$/.exec(part) ?? []);
  const bounds = ranges.map(([, from, to = from]) => [Number(from), Number(to)] as const);
  if (bounds.length === 0 || !bounds.every(([from, to]) => from >= 1 && from <= to && to <= items.length))
    return `Nothing has changed. Give numbers from 1 to ${items.length}, such as: u 1`;
  for (const index of items.keys())
    if (bounds.some(([from, to]) => from <= index + 1 && index < to) && !unticked.delete(index)) unticked.add(index);
  const numbers = [...unticked].sort((one, other) => one - other).map((index) => index + 1);
  return `Unticked: ${numbers.join(', ') || 'none'}. Ticked: ${tally(items, [...unticked])}.`;
}

/** Prompts until `read` understands a line. Gives nothing if the signal or the end of the input comes first. */
async function ask<T>(
  text: string,
  prompt: string,
  signal: AbortSignal,
  read: (line: string) => T | undefined,
): Promise<T | undefined> {
  await discardTyped();
  if (signal.aborted) return undefined;
  const terminal = readline.createInterface({ input: standardInput(), output: process.stderr, prompt, signal });
  terminal.on('SIGINT', interrupt);
  try {
    sayIndented(text);
    terminal.prompt();
    for await (const line of terminal) {
      const value = read(line.trim());
      if (value !== undefined) return value;
      terminal.prompt();
    }
    say('');
    return undefined;
  } finally {
    terminal.close();
  }
}

/** Keys typed before a question must not answer it. Only raw mode can read, and so discard, an unfinished line. */
async function discardTyped(): Promise<void> {
  const discard = (keys: Buffer): void => void (keys.includes('\x03') && interrupt());
  standardInput().setRawMode(true).on('data', discard).resume();
  await setTimeout(drainMs);
  // On a busy machine the timer can be due before the input has been read at all.
  await setImmediate();
  standardInput().off('data', discard).pause().setRawMode(false);
}

/** In raw mode Ctrl+C raises no signal, so this raises it. */
function interrupt(): void {
  process.emit('SIGINT', 'SIGINT');
}
