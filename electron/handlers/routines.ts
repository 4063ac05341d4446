import type { BaseWindow } from 'electron';
import type { routineCalls } from '../../agent/contract/calls/routines.ts';
import type { RoutineOptions } from '../../agent/contract/routines.ts';
import { widens } from '../../agent/routines/allowances.ts';
import { draftOf, NothingToRepeat } from '../../agent/routines/draft.ts';
import { findRoutine, keepRoutine, requireFreeName, viewOf, withChoices } from '../../agent/routines/library.ts';
import { fallbackModel } from '../../agent/routines/preparation.ts';
import type { Routine } from '../../agent/store/routine-state.ts';
import type { Store } from '../../agent/store/store.ts';
import type { Agent } from '../agent/agent.ts';
import { askToAllowRoutine } from '../agent/routine-consent.ts';
import type { HandlersFor, Ipc } from '../window/ipc.ts';

export function routineHandlers(
  agent: Agent,
  store: Store,
  window: BaseWindow,
  ipc: Ipc,
): HandlersFor<typeof routineCalls> {
  const changed = (): void => ipc.push({ type: 'routines' });
  // A `belay` command may have saved or run one in the meantime.
  window.on('focus', changed);

  async function save(base: Routine, choices: RoutineOptions): Promise<boolean> {
    const routine = withChoices(base, choices, store.vault);
    requireFreeName(store, routine);
    const ask = () =>
      askToAllowRoutine(window, viewOf(store, { routine }), AbortSignal.timeout(agent.models.config.approvalMs));
    if (widens(base, routine) && !(await ask())) return false;
    keepRoutine(store, routine);
    changed();
    return true;
  }

  return {
    'routine.list': () => store.routines.list().map((saved) => viewOf(store, saved)),
    'routine.draft': ({ run }) => {
      try {
        return viewOf(store, { routine: draftOf(store, run) });
      } catch (error) {
        if (error instanceof NothingToRepeat) return null;
        throw error;
      }
    },
    'routine.save': ({ run, choices }) => save(draftOf(store, run), choices),
    'routine.edit': ({ name, choices }) => save(findRoutine(store, name).routine, choices),
    'routine.run': ({ name, values }) => {
      const model = fallbackModel(() => agent.models.open());
      return agent.host.startRoutine(name, values, model, agent.services()).run.summary;
    },
    'routine.delete': ({ name }) => {
      store.routines.delete(findRoutine(store, name).routine.id);
      changed();
    },
  };
}
