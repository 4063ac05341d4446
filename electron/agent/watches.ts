import { clip, plain, quote } from '../../agent/base/text.ts';
import { hostOf } from '../../agent/gate/sites.ts';
import type { CheckEnd } from '../../agent/host/watch-checks.ts';
import type { Turn } from '../../agent/routines/schedule.ts';
import type { Watch } from '../../agent/store/watches.ts';
import { record } from '../../agent/watches/look.ts';
import { offline } from '../../agent/watches/problems.ts';
import type { Tabs } from '../tabs/tabs.ts';
import type { Ipc } from '../window/ipc.ts';
import { windows } from '../window/windows.ts';
import type { Agent } from './agent.ts';
import { alertPerson } from './notifications.ts';

/** A computer that has just woken is offline for a moment, which is no news. */
const offlineGraceMs = 60_000;

export const checkWatch = (agent: Agent, watch: Watch): Promise<CheckEnd> =>
  agent.host.watches.check(watch, () => agent.models.open(), agent.services());

/** The model's answer is marked as the model's. None of the page's own words are in it. */
function notificationText(
  { watch, changed, problem, repeated, status, answer, difference }: CheckEnd,
  hasTask: boolean,
) {
  const name = quote(watch);
  if (problem) return repeated ? undefined : `${name} could not be checked. ${answer}`;
  if (changed && hasTask && status === 'done')
    return `${name} has changed. The model says: ${clip(plain(answer), 200)}`;
  return difference && !repeated ? `${name} has changed.` : undefined;
}

/** Tells the person what checks find, whoever started them. Returns what gives the schedule the watches that are due. */
export function announceWatches(agent: Agent, tabs: Tabs, ipc: Ipc): (now: number, online: boolean) => Turn[] {
  const { store, watches: checks } = agent.host;
  const { unattended } = agent.attention;
  const refresh = (): void => ipc.push({ type: 'watches' });
  const tell = (text: string, show?: string): void =>
    alertPerson(text, () => {
      tabs.openSheet('watches');
      ipc.push({ type: 'watches', show });
    });
  // A `belay` command may have added or checked one in the meantime.
  windows.on('focus', refresh);
  agent.on('event', (event) => event.type === 'start' && event.background && unattended.add(event.conversation));
  checks.on('begun', refresh).on('ended', (end) => {
    unattended.delete(end.conversation);
    refresh();
    const hasTask = store.watches.list().some(({ watch }) => watch.name === end.watch && watch.task);
    const text = notificationText(end, hasTask);
    if (text) tell(text, end.watch);
  });

  let offlineSince: number | undefined;
  return (now, online) => {
    const due = store.watches.dueBy(now).filter(({ watch }) => !checks.isChecking(watch.id));
    offlineSince = online ? undefined : (offlineSince ?? now);
    const waiting = due.filter(({ status, dueAt = now }) => !status.problem && now - dueAt > offlineGraceMs);
    if (now - (offlineSince ?? now) > offlineGraceMs && waiting.length > 0) {
      for (const { watch } of waiting) record(store, watch, { problem: offline });
      tell(`${offline.text} Watches are checked when it is back.`);
      refresh();
    }
    return due.map(({ watch }) => ({
      title: `The watch ${quote(watch.name)}`,
      schedule: watch.schedule,
      sites: [hostOf(watch.url)],
      setDue: (at) => store.watches.setDue(watch.id, at),
      // A check waits its turn and records its own problems.
      noteProblem: () => {},
      start: () => void checkWatch(agent, watch),
      tell,
    }));
  };
}
