import type { watchCalls } from '../../agent/contract/calls/watches.ts';
import type { Store } from '../../agent/store/store.ts';
import { addWatch, findWatch, setSchedule, viewOf } from '../../agent/watches/library.ts';
import type { Agent } from '../agent/agent.ts';
import { checkWatch } from '../agent/watches.ts';
import type { HandlersFor, Ipc } from '../window/ipc.ts';

export function watchHandlers(agent: Agent, store: Store, ipc: Ipc): HandlersFor<typeof watchCalls> {
  return {
    'watch.list': () =>
      store.watches
        .list()
        .map((saved) => ({ ...viewOf(store, saved), isChecking: agent.host.watches.isChecking(saved.watch.id) })),
    'watch.add': (options) => void checkWatch(agent, addWatch(store, options).watch),
    'watch.check': async ({ name }) => {
      const { status, answer, changed, problem } = await checkWatch(agent, findWatch(store, name).watch);
      // The watch's own state tells of every other outcome.
      if (status !== 'done' && !changed && !problem) throw new Error(answer);
    },
    'watch.schedule': ({ name, schedule }) => {
      setSchedule(store, findWatch(store, name).watch, schedule);
      ipc.push({ type: 'watches' });
    },
    'watch.delete': ({ name }) => {
      store.watches.delete(findWatch(store, name).watch.id);
      ipc.push({ type: 'watches' });
    },
  };
}
