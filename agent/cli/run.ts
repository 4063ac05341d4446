import fs from 'node:fs';
import { quote } from '../base/text.ts';
import { UsageError } from '../base/usage-error.ts';
import { type Config, readConfig } from '../config/environment.ts';
import type { EndStatus, RunEvent } from '../contract/events.ts';
import { nobody } from '../contract/person.ts';
import type { Receipt } from '../contract/receipt.ts';
import { RunHost } from '../host/host.ts';
import type { RunRequest } from '../link/run-request.ts';
import type { EndEvent } from '../link/session.ts';
import { printJson, say } from '../programs/output.ts';
import { receiptOf } from '../run/receipts.ts';
import { headlessRunner } from './headless-runner.ts';
import { ProgressPrinter } from './progress.ts';
import { checkAndWarn } from './startup-checks.ts';
import { withStore } from './store.ts';
import { hasTerminal, terminalPerson } from './terminal.ts';
import { windowRunner } from './window-runner.ts';

export interface RunFlags {
  headless?: boolean;
  json?: boolean;
}

const exitStatus: Record<EndStatus, number> = { done: 0, failed: 1, stopped: 1, parked: 3 };

export function run(
  task: string,
  options: RunFlags & { url?: string; profile?: string; model?: string; lookOnly?: boolean },
): Promise<void> {
  const { url, profile, model, lookOnly } = options;
  return runToEnd({ kind: 'run', task, url, profile, model, lookOnly }, readConfig(process.env), options);
}

export function resume(
  id: string,
  options: RunFlags & { approve?: boolean; deny?: boolean; answer?: string },
): Promise<void> {
  const config = readConfig(process.env);
  if (!fs.existsSync(config.home)) throw new UsageError(`There is no run ${quote(id)}. \`belay runs\` lists them.`);
  const { state, resumePoint } = withStore(config.home, (store) => new RunHost(store).resumable(id));
  if (options.answer && resumePoint.waiting?.kind !== 'prompt')
    throw new UsageError(`Run ${id} is not waiting for words. Leave out --answer, or use --approve or --deny.`);
  const headless = state.engine === 'chromium';
  if (options.headless && !headless) say(`belay: run ${id} began in the app's window, so it goes on there.`);
  const verdict = options.approve ? 'approve' : options.deny ? 'deny' : undefined;
  const answer = options.answer ? { text: options.answer } : verdict;
  return runToEnd({ kind: 'resume', run: id, answer }, config, { ...options, headless });
}

function storedReceipt({ home }: Config, run: string): Receipt | undefined {
  const saved = withStore(home, ({ runs }) => runs.load(run));
  return saved && receiptOf(saved.state);
}

/** Starts or resumes a run, prints its events until it ends, and sets the exit status. `printEnd` writes the last line. */
export async function runToEnd(
  order: RunRequest,
  config: Config,
  { headless, json }: RunFlags,
  printEnd?: (end: EndEvent) => void,
): Promise<void> {
  const { capabilities } = await checkAndWarn(config);
  const progress = json
    ? undefined
    : new ProgressPrinter(!headless ? 'window' : hasTerminal() ? 'terminal' : 'nowhere');
  const watch = (event: RunEvent): void => {
    // The app has died, and its store knows what had been sent by then.
    if (event.type === 'end') event.receipt ??= storedReceipt(config, event.run);
    if (progress) progress.show(event);
    else if (event.type !== 'end' || !printEnd) printJson(event);
  };
  const runner = headless
    ? headlessRunner(config, hasTerminal() ? terminalPerson : nobody, capabilities)
    : windowRunner(config);
  // A signal can come twice, from the terminal and through the launcher, so the listeners stay until the process ends.
  const signalled = new Promise<'stopped' | 'parked'>((resolve) => {
    process.on('SIGINT', () => resolve('stopped'));
    // Nobody has given the task up: the system is shutting down, or the terminal has gone.
    for (const signal of ['SIGTERM', 'SIGHUP']) process.on(signal, () => resolve('parked'));
  });
  try {
    const session = await runner.start(order, watch);
    void signalled.then((status) => session.end(status));
    const end = await session.ended;
    progress?.finish(end);
    printEnd?.(end);
    process.exitCode = exitStatus[end.status];
  } finally {
    await runner.close();
  }
}
