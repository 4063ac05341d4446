import { clip, plain, quote } from '../base/text.ts';
import { UsageError } from '../base/usage-error.ts';
import { readConfig } from '../config/environment.ts';
import { wordSchedule } from '../contract/routines.ts';
import { TaskOptions, type TaskView, wordCost } from '../contract/schedules.ts';
import { commandOf } from '../contract/slash.ts';
import { print, printJson, say } from '../programs/output.ts';
import { draftFromRun, emptyDraft, withChoices } from '../schedules/draft.ts';
import { findTask, keepTask, setPaused, viewOf } from '../schedules/library.ts';
import { startable } from '../schedules/turns.ts';
import type { ScheduledTask } from '../store/scheduled-tasks.ts';
import type { Store } from '../store/store.ts';
import { type RunFlags, runToEnd } from './run.ts';
import { withHomeStore, withStore } from './store.ts';

type Flags = Partial<TaskOptions> & { json?: boolean };

function printTask(view: TaskView, json: boolean | undefined): void {
  const { name, task, url, profile, permissions, schedule, dueAt, costLimit, lookOnly, last } = view;
  const lines = [
    `Task: ${clip(plain(task), 200)}`,
    `Schedule: ${wordSchedule(schedule)} (${dueAt === undefined ? 'paused' : `next ${new Date(dueAt).toLocaleString()}`})`,
    ...(url ? [`Starts on: ${url}`] : []),
    `Profile: ${profile ?? 'signed out'}`,
    ...permissions.map(({ words }) => `Allowed: ${words}`),
    `Changes: ${lookOnly ? 'refused (look-only)' : 'wait for your answer'}`,
    `Cost limit: ${wordCost(costLimit)} a run`,
    ...(last ? [`Last run: ${last.status}${last.run ? ` (${last.run})` : ''}`] : []),
    ...(last?.answer ? [`Last result: ${clip(plain(last.answer), 500)}`] : []),
  ];
  if (json) printJson(view);
  else print([name, ...lines].join('\n  '));
}

function keep(base: (store: Store) => ScheduledTask, flags: Flags): void {
  const parsed = TaskOptions.partial().safeParse(flags);
  const [issue] = parsed.error?.issues ?? [];
  if (!parsed.success) throw new UsageError(`Belay cannot use that ${String(issue?.path[0])}. ${issue?.message}.`);
  const view = withHomeStore((store) =>
    // A refused task must not leave a new profile behind.
    store.database.transaction(() => {
      const task = withChoices(store, base(store), parsed.data);
      keepTask(store, task);
      return viewOf(store, findTask(store, task.name));
    }),
  );
  printTask(view, flags.json);
  if (!flags.json)
    say(`Saved. It runs while the app is open. To run it now: belay schedule run ${commandOf(view.name)}`);
}

export const add = (name: string, task: string, flags: Flags & { url?: string; profile?: string }): void =>
  keep((store) => emptyDraft(store, flags), { ...flags, name, task });

export const save = (run: string, name: string, flags: Flags): void =>
  keep((store) => draftFromRun(store, run), { ...flags, name });

export function edit(name: string, flags: Flags): void {
  if (Object.keys(flags).every((flag) => flag === 'json'))
    throw new UsageError('Say what to change, such as --schedule "daily 07:30". See `belay schedule edit --help`.');
  keep((store) => findTask(store, name).task, flags);
}

export function run(name: string, flags: RunFlags): Promise<void> {
  const config = readConfig(process.env);
  // Reports a wrong name before any browser starts.
  withStore(config.home, (store) => startable(store, name));
  return runToEnd({ kind: 'scheduled', name }, config, flags);
}

export function list({ json }: Flags): void {
  const views = withHomeStore((store) => store.scheduledTasks.list().map((saved) => viewOf(store, saved)));
  if (views.length === 0 && !json)
    say('No scheduled tasks yet. Add one with `belay schedule add NAME TASK --schedule WHEN`.');
  for (const view of views) printTask(view, json);
}

export function pause(name: string, paused: boolean): void {
  withHomeStore((store) => setPaused(store, name, paused));
  say(paused ? `Paused ${quote(name)}.` : `${quote(name)} is back on its schedule.`);
}

export function remove(name: string): void {
  withHomeStore((store) => store.scheduledTasks.delete(findTask(store, name).task.id));
  say(`Deleted ${quote(name)}.`);
}
