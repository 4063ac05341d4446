import { create } from 'zustand';
import type { ImportProgress, ImportReport } from '../../agent/contract/import.ts';
import type { CallInput } from '../../agent/contract/ipc.ts';
import { call, onPush } from '../ipc/bridge.ts';

interface ImportState {
  isRunning?: boolean;
  /** Nothing while the other browser's profile is still being read. */
  progress?: ImportProgress;
  report?: ImportReport;
  error?: string;
}

/** The latest import. It outlives the page, which the person may leave while it runs. */
export const useImport = create<ImportState>(() => ({}));

export async function startImport(order: CallInput<'import.run'>): Promise<void> {
  if (useImport.getState().isRunning) return;
  useImport.setState({ isRunning: true }, true);
  const stopListening = onPush('import-progress', ({ progress }) => useImport.setState({ progress }));
  const result = await call('import.run', order);
  stopListening();
  useImport.setState(result.ok ? { report: result.value } : { error: result.error }, true);
}
