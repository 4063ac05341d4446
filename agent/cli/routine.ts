import { clip, plain, quote } from '../base/text.ts';
import { UsageError } from '../base/usage-error.ts';
import { readConfig } from '../config/environment.ts';
import {
  allowances,
  commandOf,
  type ParameterValues,
  type RoutineAllowance,
  RoutineOptions,
  type RoutineView,
  type Schedule,
  wordSchedule,
} from '../contract/routines.ts';
import { print, printJson, say } from '../programs/output.ts';
import { draftOf } from '../routines/draft.ts';
import { findRoutine, keepRoutine, viewOf, withChoices } from '../routines/library.ts';
import { prepareRun } from '../routines/preparation.ts';
import { type RunFlags, runToEnd } from './run.ts';
import { withHomeStore, withStore } from './store.ts';

export interface AllowanceFlags {
  allowSites?: boolean;
  allowDownloads?: boolean;
  allowWrites?: boolean;
}

export const allowedBy = ({ allowSites, allowDownloads, allowWrites }: AllowanceFlags): RoutineAllowance[] =>
  allowances.filter((one) => ({ sites: allowSites, downloads: allowDownloads, writes: allowWrites })[one]);

interface SaveOptions extends AllowanceFlags {
  param?: ParameterValues;
  newest?: true | number[];
  first?: number[];
  lastTurn?: boolean;
  schedule?: Schedule;
  json?: boolean;
}

function choicesOf(name: string, options: SaveOptions, dated: number[]): RoutineOptions {
  const { param = [], newest = [], first = [], schedule } = options;
  if (newest === true && dated.length === 0)
    throw new UsageError('No step of this run was made in a row with a date. Leave out --newest, or use --first STEP.');
  const parsed = RoutineOptions.safeParse({
    name,
    parameters: param.map(({ name, value }) => ({ name, text: value, value })),
    rows: Object.fromEntries([
      ...(newest === true ? dated : newest).map((step) => [step, 'newest']),
      ...first.map((step) => [step, 'first']),
    ]),
    allowed: allowedBy(options),
    schedule,
  });
  if (parsed.success) return parsed.data;
  const [{ path = [], message = '' } = {}] = parsed.error.issues;
  throw new UsageError(`Belay cannot use that ${path[0] === 'name' ? 'name' : 'parameter'}. ${message}.`);
}

export function printRoutine(view: RoutineView, json: boolean | undefined): void {
  const { name, task, profile, steps, parameters, allowed, terms, schedule, last, proposals } = view;
  const lines = [
    `Task: ${clip(plain(task), 100)}`,
    ...(profile ? [`Profile: ${profile}`] : []),
    ...steps.map(({ words }, index) => `${index + 1}. ${words}`),
    ...parameters.map(({ name, value }) => `Parameter: ${name}=${quote(value)}`),
    ...allowed.map((allowance) => `Allowed: ${terms[allowance]}`),
    ...(schedule ? [`Schedule: ${wordSchedule(schedule)}, while the app is open`] : []),
    ...(last ? [`Last run: ${last.status}`] : []),
    ...proposals.flatMap(({ id, number, before, after }) => [
      `Proposed for step ${number}, and not saved:`,
      `- ${before}`,
      `+ ${after}`,
      `To keep it: belay routine accept ${commandOf(name)} ${id}`,
    ]),
  ];
  if (json) printJson(view);
  else print([name, ...lines].join('\n  '));
}

export function save(run: string, name: string, options: SaveOptions): void {
  withHomeStore((store) => {
    const draft = draftOf(store, run, options.lastTurn);
    const dated = viewOf(store, { routine: draft }).steps.flatMap(({ dated }, index) => (dated ? index + 1 : []));
    const routine = withChoices(draft, choicesOf(name, options, dated), store.vault);
    keepRoutine(store, routine);
    printRoutine(viewOf(store, findRoutine(store, name)), options.json);
    if (options.json) return;
    for (const step of dated.filter((step) => !routine.rows[step]))
      say(`Step ${step} always uses that very row. For the newest one each time, save with --newest.`);
    say(`Saved. To replay it: belay routine run ${commandOf(name)}`);
  });
}

export function run(
  name: string,
  { param: values = [], ...flags }: RunFlags & { param?: ParameterValues },
): Promise<void> {
  const config = readConfig(process.env);
  // Reports a wrong name or parameter before any browser starts.
  withStore(config.home, (store) => prepareRun(store, name, values));
  return runToEnd({ kind: 'routine', name, values }, config, flags);
}

export function list({ json }: { json?: boolean }): void {
  const views = withHomeStore((store) => store.routines.list().map((one) => viewOf(store, one)));
  if (views.length === 0 && !json) say('No routines yet. Save a finished run with `belay routine save RUN NAME`.');
  for (const view of views) printRoutine(view, json);
}

export function remove(name: string): void {
  withHomeStore((store) => store.routines.delete(findRoutine(store, name).routine.id));
  say(`Deleted ${quote(name)}.`);
}
