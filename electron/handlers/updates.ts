import type { updateCalls } from '../../agent/contract/calls/updates.ts';
import type { Updates } from '../updates/updates.ts';
import type { HandlersFor } from '../window/ipc.ts';

export const updateHandlers = (updates: Updates): HandlersFor<typeof updateCalls> => ({
  'updates.state': () => updates.state,
  'updates.set': ({ on }) => updates.set(on),
  'updates.check': () => updates.check(),
  'updates.restart': () => updates.restart(),
});
