// The entry of the utility process that reads another browser's profile, so that the window's process stays free.
import { importProfile, listSites } from '../agent/import/import.ts';
import { Store } from '../agent/store/store.ts';
import type { ImporterJob, ImporterMessage } from './library/importer-process.ts';

const send = (message: ImporterMessage): void => process.parentPort.postMessage(message);

async function work(job: ImporterJob): Promise<unknown> {
  if (job.kind === 'sites') return listSites(job.source);
  const store = new Store(job.home);
  return importProfile(job.order, store, (progress) => send({ progress })).finally(() => store.close());
}

process.parentPort.once('message', ({ data }) =>
  work(data).then(
    (result) => send({ result }),
    (error: Error) => send({ error: error.message }),
  ),
);
