import { net, powerMonitor } from 'electron';
import { quote } from '../../agent/base/text.ts';
import { nobody } from '../../agent/contract/person.ts';
import type { Sheet } from '../../agent/contract/sheets.ts';
import type { StartedRun } from '../../agent/host/host.ts';
import { providerOf } from '../../agent/model/choose.ts';
import { fallbackModel } from '../../agent/routines/preparation.ts';
import { dueRoutines, type Starter, takeTurns } from '../../agent/routines/schedule.ts';
import { dueTasks } from '../../agent/schedules/turns.ts';
import type { Store } from '../../agent/store/store.ts';
import type { RunServices } from '../../agent/tools/plugin.ts';
import type { Tabs } from '../tabs/tabs.ts';
import { closing } from '../window/closing.ts';
import type { Ipc } from '../window/ipc.ts';
import type { Agent } from './agent.ts';
import { alertPerson } from './notifications.ts';
import { announceWatches } from './watches.ts';

// No timer runs while the computer sleeps, and a command can add a schedule, so the store is polled.
const tickMs = 20_000;

type Announcer = (isDone: boolean, conversation: string) => void;

/** Runs routines and tasks at their times, in the background. Nobody is asked anything: a question parks the run. */
export function runSchedules(agent: Agent, store: Store, tabs: Tabs, ipc: Ipc): void {
  const { host, models, attention } = agent;
  const tellIn = (sheet: Sheet) => (text: string) => alertPerson(text, () => tabs.openSheet(sheet));

  /** A parked run is announced like any other. `announce` is for every other ending. */
  function unattended(start: (services: RunServices) => StartedRun, announce: Announcer): void {
    const { run, ended } = start({ ...agent.services(), person: nobody, background: true });
    const { id, browser } = run.conversation;
    attention.unattended.add(id);
    void ended.then(({ status }) => {
      attention.unattended.delete(id);
      if (status === 'parked') return;
      announce(status === 'done', id);
      // Or each scheduled run would leave a tab behind. One that the person is looking at stays.
      for (const { port } of browser.tabs) if (port.id !== tabs.active?.id) void port.close();
    });
  }

  const routines: Starter = {
    tell: tellIn('routines'),
    start: (name) =>
      unattended(
        (services) =>
          host.startRoutine(
            name,
            [],
            fallbackModel(() => models.open()),
            services,
          ),
        (isDone) => isDone || routines.tell(`The routine ${quote(name)} did not finish.`),
      ),
  };
  const tasks: Starter = {
    tell: tellIn('schedules'),
    start: (name) =>
      unattended(
        (services) => host.startScheduled(name, models.open(), services),
        (isDone, conversation) => {
          const text = `The task ${quote(name)} ${isDone ? 'has an answer for you' : 'did not finish'}.`;
          alertPerson(text, () => ipc.push({ type: 'show', conversation }));
        },
      ),
  };
  const dueWatches = announceWatches(agent, tabs, ipc);
  const tick = (): void => {
    try {
      const now = Date.now();
      const { endpoint } = providerOf(models.id, models.config);
      const due = [...dueRoutines(store, now, routines), ...dueTasks(store, now, endpoint, tasks)];
      due.push(...dueWatches(now, net.isOnline()));
      if (takeTurns(store, due, now, net.isOnline()))
        for (const type of ['routines', 'schedules'] as const) ipc.push({ type });
    } catch (error) {
      console.error(`belay: schedules could not be checked. ${(error as Error).message}`);
    }
  };
  const timer = setInterval(tick, tickMs);
  powerMonitor.on('resume', tick);
  let isClosing = false;
  closing.once('begun', () => {
    isClosing = true;
    clearInterval(timer);
    powerMonitor.off('resume', tick);
  });
  // After the window is drawn and the person's own tabs have opened, so that one of those is in front.
  void tabs.views.placed.then(() => isClosing || tick());
}
