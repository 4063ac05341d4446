import { net, powerMonitor } from 'electron';
import { quote } from '../../agent/base/text.ts';
import { nobody } from '../../agent/contract/person.ts';
import { fallbackModel } from '../../agent/routines/preparation.ts';
import { dueRoutines, takeTurns } from '../../agent/routines/schedule.ts';
import type { Store } from '../../agent/store/store.ts';
import type { Tabs } from '../tabs/tabs.ts';
import { closing } from '../window/closing.ts';
import type { Ipc } from '../window/ipc.ts';
import type { Agent } from './agent.ts';
import { alertPerson } from './notifications.ts';

// No timer runs while the computer sleeps, and a command can add a schedule, so the store is polled.
const tickMs = 20_000;

/** Runs routines at their times, in the background. Nobody is asked anything: a question parks the run. */
export function runSchedules(agent: Agent, store: Store, tabs: Tabs, ipc: Ipc): void {
  // A parked run is announced like any other. This is for one that gave up or never began.
  const tell = (text: string): void => alertPerson(tabs.views.window, text, () => tabs.openSheet('routines'));
  const start = (name: string): void => {
    const model = fallbackModel(() => agent.models.open());
    const { run, ended } = agent.host.startRoutine(name, [], model, {
      ...agent.services(),
      person: nobody,
      background: true,
    });
    agent.attention.unattended.add(run.conversation.id);
    void ended.then(({ status }) => {
      agent.attention.unattended.delete(run.conversation.id);
      if (status === 'parked') return;
      if (status !== 'done') tell(`The routine ${quote(name)} did not finish.`);
      // Or each scheduled run would leave a tab behind. One that the person is looking at stays.
      for (const { port } of run.conversation.browser.tabs) if (port.id !== tabs.active?.id) void port.close();
    });
  };
  const tick = (): void => {
    try {
      const now = Date.now();
      const due = [...dueRoutines(store, now, { start, tell })];
      if (takeTurns(store, due, now, net.isOnline())) ipc.push({ type: 'routines' });
    } catch (error) {
      console.error(`belay: schedules could not be checked. ${(error as Error).message}`);
    }
  };
  const timer = setInterval(tick, tickMs);
  powerMonitor.on('resume', tick);
  closing.once('begun', () => {
    clearInterval(timer);
    powerMonitor.off('resume', tick);
  });
  // After the person's own tabs have opened, so that one of those is in front.
  setImmediate(tick);
}
