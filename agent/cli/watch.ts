import { clip, plain, quote } from '../base/text.ts';
import { readConfig } from '../config/environment.ts';
import { commandOf, wordSchedule } from '../contract/routines.ts';
import { usualSchedule, type WatchOptions, type WatchView, watchStates } from '../contract/watches.ts';
import { print, printJson, say } from '../programs/output.ts';
import { addWatch, findWatch, viewOf } from '../watches/library.ts';
import { wordDifference } from '../watches/look.ts';
import { sayIndented } from './progress.ts';
import { type RunFlags, runToEnd } from './run.ts';
import { withHomeStore } from './store.ts';

function printWatch(view: WatchView, json: boolean | undefined): void {
  const { name, url, profile, schedule, task, state, checkedAt, problem } = view;
  const lines = [
    `Page: ${url}`,
    profile && `Profile: ${profile}`,
    task && `Task: ${clip(plain(task), 100)}`,
    schedule && `Schedule: ${wordSchedule(schedule)}, while the app is open`,
    `State: ${problem?.text ?? watchStates[state]}`,
    checkedAt && `Last check: ${new Date(checkedAt).toLocaleString()}`,
  ];
  if (json) printJson(view);
  else print([name, ...lines.filter(Boolean)].join('\n  '));
}

export function add(name: string, options: RunFlags & Omit<WatchOptions, 'name'>): void {
  const view = withHomeStore((store) => viewOf(store, addWatch(store, { schedule: usualSchedule, ...options, name })));
  printWatch(view, options.json);
  if (!options.json) say(`Added. To take its first look now: belay watch check ${commandOf(name)}`);
}

export function check(name: string, flags: RunFlags): Promise<void> {
  const config = readConfig(process.env);
  // Reports a wrong name before any browser starts.
  const { watch } = withHomeStore((store) => findWatch(store, name));
  return runToEnd({ kind: 'watch', name }, config, flags, (end) => {
    if (end.difference) sayIndented(`What changed:\n${wordDifference({ hunks: end.difference, omitted: 0 })}`);
    printJson({ watch: watch.name, changed: false, ...end });
  });
}

export function list({ json }: RunFlags): void {
  const views = withHomeStore((store) => store.watches.list().map((saved) => viewOf(store, saved)));
  if (views.length === 0 && !json) say('No watches yet. Add one with `belay watch add NAME --url URL`.');
  for (const view of views) printWatch(view, json);
}

export function remove(name: string, { json }: RunFlags): void {
  withHomeStore((store) => store.watches.delete(findWatch(store, name).watch.id));
  if (json) printJson({ name, deleted: true });
  else say(`Deleted ${quote(name)}.`);
}
