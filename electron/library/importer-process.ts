import path from 'node:path';
import { utilityProcess } from 'electron';
import type { ImportProgress, ImportSource } from '../../agent/contract/import.ts';
import type { ImportOrder } from '../../agent/import/import.ts';

export type ImporterJob =
  { kind: 'sites'; source: ImportSource } | { kind: 'import'; home: string; order: ImportOrder };
export type ImporterMessage = { progress: ImportProgress } | { result: unknown } | { error: string };

/** Does one job in a process of its own, which is `electron/importer.ts`. */
export function runImporter<Result>(
  job: ImporterJob,
  onProgress?: (progress: ImportProgress) => void,
): Promise<Result> {
  const child = utilityProcess.fork(path.join(import.meta.dirname, 'importer.js'), [], { serviceName: 'Belay import' });
  return new Promise<Result>((resolve, reject) => {
    child.on('message', (message: ImporterMessage) => {
      if ('progress' in message) onProgress?.(message.progress);
      else if ('result' in message) resolve(message.result as Result);
      else reject(new Error(message.error));
    });
    child.once('exit', () => reject(new Error('The import ended early. Start it again: nothing is added twice.')));
    child.postMessage(job);
  }).finally(() => child.kill());
}
