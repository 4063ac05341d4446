// When a scheduled task has its turn, and what each of its runs starts with.
import { quote } from '../base/text.ts';
import { UsageError } from '../base/usage-error.ts';
import { hostOf } from '../gate/sites.ts';
import { obstacleIn, type Starter, type Turn } from '../routines/schedule.ts';
import { blankConversation } from '../run/conversation.ts';
import type { SavedConversation } from '../store/conversations.ts';
import type { SavedTask, ScheduledTask } from '../store/scheduled-tasks.ts';
import type { Store } from '../store/store.ts';
import { findTask } from './library.ts';
import { isReading, lastsOneRun } from './scope.ts';

export const awayNote =
  'From Belay: this task runs on a schedule, and the person is away. A question stops it until they are back, so do all the reading first.';

/** `endpoint` is the model's, which a task must reach as well as its sites. */
export const dueTasks = ({ scheduledTasks }: Store, now: number, endpoint: string, { start, tell }: Starter): Turn[] =>
  scheduledTasks.dueBy(now).map(({ task: { id, name, schedule, grants }, lastRun, problem }) => ({
    title: `The task ${quote(name)}`,
    schedule,
    sites: [
      hostOf(endpoint),
      ...grants.flatMap((one) => (one.kind === 'open' ? one.site : lastsOneRun(one) ? '*' : [])),
    ],
    lastRun,
    problem,
    setDue: (at) => scheduledTasks.setDue(id, at),
    noteProblem: (noted) => scheduledTasks.noteProblem(id, noted),
    start: () => start(name),
    tell,
  }));

/** Throws, with the reason, unless the task can start now. */
export function startable(store: Store, name: string): SavedTask {
  const saved = findTask(store, name);
  const { task, lastRun } = saved;
  if (task.profile && !store.profiles.withKey(task.profile.key))
    throw new UsageError(`The profile of ${quote(task.name)} has been deleted. Schedule the task afresh.`);
  const obstacle = obstacleIn(store, lastRun);
  if (obstacle)
    throw new UsageError(`${quote(task.name)} cannot start, because ${obstacle}. Finish or stop run ${lastRun} first.`);
  return saved;
}

/** Each run has a conversation of its own, so nothing that one has read or been allowed reaches the next. */
export function conversationFor(store: Store, { name, secrets, grants, profile }: ScheduledTask): SavedConversation {
  const conversation = { ...blankConversation(), title: name, secrets };
  const { state } = conversation;
  state.grants = grants.filter((grant) => isReading(grant) && !lastsOneRun(grant));
  const ref = profile && store.profiles.withKey(profile.key);
  if (ref) state.givenProfile = { profile: ref, whole: profile.whole };
  if (profile?.signedIn) state.signedIn = [profile.key];
  return conversation;
}
