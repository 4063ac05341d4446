import type { routineCalls } from '../../agent/contract/calls/routines.ts';
import type { RoutineChanges } from '../../agent/contract/routines.ts';
import { widens } from '../../agent/routines/allowances.ts';
import { draftOf, EarlierTurnInTheWay, NothingToRepeat } from '../../agent/routines/draft.ts';
import { requireVersion, versionOf, withEdits } from '../../agent/routines/edit.ts';
import { findRoutine, keepRoutine, requireFreeName, viewOf, withChoices } from '../../agent/routines/library.ts';
import { fallbackModel } from '../../agent/routines/preparation.ts';
import { withoutProposal, withProposal } from '../../agent/routines/proposals.ts';
import type { Routine } from '../../agent/store/routine-state.ts';
import type { Store } from '../../agent/store/store.ts';
import type { Agent } from '../agent/agent.ts';
import { askToAllowRoutine } from '../agent/routine-consent.ts';
import type { HandlersFor, Ipc } from '../window/ipc.ts';
import { windows } from '../window/windows.ts';

export function routineHandlers(agent: Agent, store: Store, ipc: Ipc): HandlersFor<typeof routineCalls> {
  const changed = (): void => ipc.push({ type: 'routines' });
  // A `belay` command may have saved or run one in the meantime.
  windows.on('focus', changed);

  /** `base` is the routine as it is saved, or a draft, and `routine` what the person wants it to be. */
  async function save(base: Routine, routine: Routine): Promise<boolean> {
    requireFreeName(store, routine);
    const ask = () =>
      askToAllowRoutine(viewOf(store, { routine }), AbortSignal.timeout(agent.models.config.approvalMs));
    if (widens(base, routine) && !(await ask())) return false;
    // A command may have edited it while the dialog was open.
    requireVersion(store.routines.load(base.id)?.routine ?? base, versionOf(base));
    keepRoutine(store, routine);
    changed();
    return true;
  }

  function saveChanges(base: Routine, { choices, steps }: RoutineChanges): Promise<boolean> {
    if (steps) requireVersion(base, steps.version);
    const edited = steps ? withEdits(base, steps.edits, choices.rows, store.vault) : { ...base, rows: choices.rows };
    return save(base, withChoices(edited, { ...choices, rows: edited.rows }, store.vault));
  }

  /** The form says so if it holds the last turn alone. */
  function draft(run: string): { routine: Routine; leftOut?: string } {
    try {
      return { routine: draftOf(store, run) };
    } catch (error) {
      if (error instanceof EarlierTurnInTheWay) return { routine: draftOf(store, run, true), leftOut: error.reason };
      throw error;
    }
  }

  return {
    'routine.list': () => store.routines.list().map((saved) => viewOf(store, saved)),
    'routine.draft': ({ run }) => {
      try {
        const { routine, leftOut } = draft(run);
        return { ...viewOf(store, { routine }), leftOut };
      } catch (error) {
        if (error instanceof NothingToRepeat) return null;
        throw error;
      }
    },
    'routine.save': ({ run, ...changes }) => saveChanges(draft(run).routine, changes),
    'routine.edit': ({ name, ...changes }) => saveChanges(findRoutine(store, name).routine, changes),
    'routine.accept': ({ name, id }) => {
      const { routine } = findRoutine(store, name);
      const accepted = withProposal(routine, id);
      return save(routine, withChoices(accepted, { ...accepted, allowed: routine.allowed }, store.vault));
    },
    'routine.dismiss': ({ name, id }) => {
      keepRoutine(store, withoutProposal(findRoutine(store, name).routine, id));
      changed();
    },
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
