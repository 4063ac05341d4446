import { quote } from '../../agent/base/text.ts';
import type { scheduleCalls, TaskSource } from '../../agent/contract/calls/schedules.ts';
import { wordSchedule } from '../../agent/contract/routines.ts';
import { type TaskOptions, type TaskView, wordCost } from '../../agent/contract/schedules.ts';
import { draftFromRun, withChoices } from '../../agent/schedules/draft.ts';
import { findTask, keepTask, requireFreeName, setPaused, viewOf } from '../../agent/schedules/library.ts';
import { needingConsent } from '../../agent/schedules/scope.ts';
import type { ScheduledTask } from '../../agent/store/scheduled-tasks.ts';
import type { Agent } from '../agent/agent.ts';
import { askToConfirm } from '../window/dialogs.ts';
import type { HandlersFor, Ipc } from '../window/ipc.ts';
import type { AppTray } from '../window/tray.ts';
import { windows } from '../window/windows.ts';

function askToSchedule(view: TaskView, signal: AbortSignal): Promise<boolean> {
  const { name, task, permissions, profile, schedule, costLimit, lookOnly } = view;
  const detail = [
    ...permissions.map(({ words }) => `• ${words}`),
    '',
    `Task: ${quote(task, 300)}`,
    profile ? `Uses your sign-ins in the profile ${quote(profile)}` : 'Uses none of your sign-ins',
    `Schedule: ${wordSchedule(schedule)}, for up to ${wordCost(costLimit)} a run`,
    '',
    lookOnly ? 'It is look-only, so every change is refused.' : 'A change waits for your answer.',
  ];
  return askToConfirm({
    type: 'warning',
    title: 'Belay: allow a scheduled task',
    message: `Let ${quote(name)} do this while you are away?`,
    detail: detail.join('\n'),
    buttons: ['&Cancel', '&Allow'],
    signal,
  });
}

export function scheduleHandlers(agent: Agent, tray: AppTray, ipc: Ipc): HandlersFor<typeof scheduleCalls> {
  const { store } = agent.host;
  const changed = (): void => ipc.push({ type: 'schedules' });
  // A `belay` command may have changed or run one in the meantime.
  windows.on('focus', changed);
  const baseOf = (from: TaskSource): ScheduledTask =>
    'run' in from ? draftFromRun(store, from.run) : findTask(store, from.name).task;

  function hadAttachments(run: string): boolean {
    const events = store.conversations.events(store.runs.load(run)?.conversation ?? '');
    return events.some((event) => event.type === 'start' && event.attached);
  }

  async function save(from: TaskSource, choices: TaskOptions): Promise<boolean> {
    const base = baseOf(from);
    const task = withChoices(store, base, choices);
    requireFreeName(store, task);
    const mustAsk = needingConsent(task).length > 0 && ('run' in from || task.task !== base.task);
    const timeout = AbortSignal.timeout(agent.models.config.approvalMs);
    if (mustAsk && !(await askToSchedule(viewOf(store, { task }), timeout))) return false;
    keepTask(store, task);
    changed();
    return true;
  }

  return {
    'schedule.list': () => store.scheduledTasks.list().map((saved) => viewOf(store, saved)),
    'schedule.draft': ({ from, task: words }) => {
      const task = withChoices(store, baseOf(from), { task: words });
      return {
        ...viewOf(store, { task }),
        profileRef: task.profile && store.profiles.withKey(task.profile.key),
        hadAttachments: 'run' in from && hadAttachments(from.run),
      };
    },
    'schedule.save': ({ from, choices }) => save(from, choices),
    'schedule.pause': ({ name, paused }) => {
      setPaused(store, name, paused);
      changed();
    },
    'schedule.run': ({ name }) => {
      agent.attention.engage();
      return agent.host.startScheduled(name, agent.models.open(), agent.services()).run.summary;
    },
    'schedule.delete': ({ name }) => {
      store.scheduledTasks.delete(findTask(store, name).task.id);
      changed();
    },
    'tray.state': () => tray.isOn,
    'tray.set': ({ on }) => tray.set(on),
  };
}
