// Saving, finding and showing scheduled tasks, for the command line and the window alike.
import { isDeepStrictEqual } from 'node:util';
import { quote } from '../base/text.ts';
import { UsageError } from '../base/usage-error.ts';
import type { TaskView } from '../contract/schedules.ts';
import { lastOf } from '../routines/library.ts';
import { nextTime } from '../routines/schedule.ts';
import { Secrets } from '../secrets/secrets.ts';
import type { SavedTask, ScheduledTask } from '../store/scheduled-tasks.ts';
import type { Store } from '../store/store.ts';
import { idOf, isReading, wordPermission } from './scope.ts';

export function findTask({ scheduledTasks }: Store, name: string): SavedTask {
  const saved = scheduledTasks.named(name);
  if (saved) return saved;
  throw new UsageError(`There is no scheduled task ${quote(name)}. \`belay schedule list\` shows those you have.`);
}

export function requireFreeName({ scheduledTasks }: Store, { id, name }: ScheduledTask): void {
  const other = scheduledTasks.named(name)?.task;
  if (other && other.id !== id)
    throw new UsageError(`There is already a scheduled task ${quote(other.name)}. Choose another name, or delete it.`);
}

/** An edit neither ends a pause nor, unless it changes the schedule, moves the next turn. */
export function keepTask(store: Store, task: ScheduledTask, now = Date.now()): void {
  store.database.transaction(() => {
    requireFreeName(store, task);
    const before = store.scheduledTasks.load(task.id);
    const keepsTurn = before && (before.dueAt === undefined || isDeepStrictEqual(before.task.schedule, task.schedule));
    store.scheduledTasks.save(task, keepsTurn ? before.dueAt : nextTime(task.schedule, now));
  });
}

/** The turns that fall in a pause are not made up for. */
export function setPaused(store: Store, name: string, paused: boolean, now = Date.now()): void {
  const { task, dueAt } = findTask(store, name);
  store.scheduledTasks.setDue(task.id, paused ? undefined : (dueAt ?? nextTime(task.schedule, now)));
}

export function viewOf(store: Store, saved: SavedTask): TaskView {
  const { name, task, schedule, costLimit, lookOnly, url, profile, grants, secrets } = saved.task;
  const last = lastOf(store, saved);
  return {
    name,
    task,
    schedule,
    costLimit,
    lookOnly,
    url: url && new Secrets(secrets, store.vault).mask(url),
    profile: profile && (store.profiles.withKey(profile.key)?.name ?? 'a deleted profile'),
    permissions: grants.filter(isReading).map((grant) => ({ id: idOf(grant), words: wordPermission(grant) })),
    dueAt: saved.dueAt,
    last: last && { ...last, run: last.conversation && saved.lastRun },
  };
}
