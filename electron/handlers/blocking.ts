import type { blockingCalls } from '../../agent/contract/calls/blocking.ts';
import { type BlockingSettings, blockingSettings } from '../../agent/store/blocking-settings.ts';
import type { Settings } from '../../agent/store/settings.ts';
import type { ListRefresh } from '../blocking/list-refresh.ts';
import type { HandlersFor, Ipc } from '../window/ipc.ts';

export function blockingHandlers(
  settings: Settings,
  refresh: ListRefresh,
  ipc: Ipc,
): HandlersFor<typeof blockingCalls> {
  const read = (): BlockingSettings => settings.read(blockingSettings);
  function write(change: Partial<BlockingSettings>): void {
    settings.write(blockingSettings, { ...read(), ...change });
    ipc.push({ type: 'blocking' });
  }
  return {
    'blocking.state': read,
    'blocking.change': (change) => {
      write(change);
      void refresh.ifDue();
    },
    'blocking.setSite': ({ site, on }) => {
      const others = read().exempt.filter((other) => other !== site);
      write({ exempt: on ? others : [...others, site].sort() });
    },
    'blocking.lists': () => refresh.state,
    'blocking.refresh': () => refresh.now(),
  };
}
