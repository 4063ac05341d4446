import { once } from 'node:events';
import type { compileLists } from './compile.ts';

type Fetch = (url: string, init: RequestInit) => Promise<Response>;

/** Ten times the size of EasyList. */
const mostMegabytes = 20;
/** With fewer, a download is a stub or a fragment, and would all but turn blocking off. */
const fewestRules = 1000;
const downloadMs = 120_000;

async function fetchList(url: string, fetch: Fetch, signal: AbortSignal): Promise<string> {
  const response = await fetch(url, { signal, credentials: 'omit', cache: 'no-store' });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (size > mostMegabytes * 1e6) throw new Error(`it is larger than ${mostMegabytes} MB`);
    chunks.push(chunk);
  }
  const text = new TextDecoder().decode(Buffer.concat(chunks));
  // A hotel's sign-in page would otherwise be read as rules.
  if (!/^\s*(\[Adblock|!)/i.test(text)) throw new Error('it is not a filter list');
  return text;
}

async function compileInThread(lists: string[], signal: AbortSignal): Promise<ReturnType<typeof compileLists>> {
  const { default: script } = await import('./compile.ts?script');
  const { Worker } = await import('node:worker_threads');
  const start = `const thread = require('node:worker_threads'); thread.parentPort.postMessage(pageCode.compileLists(thread.workerData))`;
  const worker = new Worker(`${script}\n${start}`, { eval: true, execArgv: [], workerData: lists });
  const [compiled] = await once(worker, 'message', { signal }).finally(() => worker.terminate());
  return compiled;
}

/** Fetches and compiles all the lists, or throws with the cause. */
export async function downloadLists(urls: string[], fetch: Fetch): Promise<Uint8Array> {
  const signal = AbortSignal.timeout(downloadMs);
  const lists: string[] = [];
  for (const url of urls)
    lists.push(
      await fetchList(url, fetch, signal).catch((error: Error) => {
        throw new Error(`${url} could not be used: ${error.message.replace(/\.$/, '')}.`);
      }),
    );
  const { bytes, rules } = await compileInThread(lists, signal);
  if (rules < fewestRules) throw new Error(`The download holds only ${rules} of at least ${fewestRules} rules.`);
  return bytes;
}
