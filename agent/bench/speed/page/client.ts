import { Deadline } from '../../../browser/deadline.ts';
import { evaluate } from '../../../browser/document.ts';
import type { Operation } from '../../../browser/operation.ts';
import { headlessEngine } from '../../../chromium/headless.ts';
import { readConfig } from '../../../config/environment.ts';
import { nobody } from '../../../contract/person.ts';
import { RunHost } from '../../../host/host.ts';
import { executeCall } from '../../../run/execute-call.ts';
import { Store } from '../../../store/store.ts';
import { patienceMs } from '../mcp-client.ts';
import { bareClick } from '../peers/bare.ts';

const bareLoop = `() => {
  for (const element of document.querySelectorAll('*')) element.getBoundingClientRect(), getComputedStyle(element).display;
}`;

export type ToolClient = ReturnType<typeof startClient>;

/** A run like an MCP client's, with the gate on. It is in this process, so that its tab's heap can be asked for. */
export function startClient(home: string, origin: string) {
  const config = readConfig({
    BELAY_HOME: home,
    BELAY_CHROME: process.env.BELAY_CHROME,
    BELAY_ALLOWED_ORIGINS: origin,
    BELAY_ACTION_TIMEOUT_MS: String(patienceMs),
  });
  const engine = headlessEngine(config);
  const host = new RunHost(new Store(home));
  const { run } = host.startForClient('bench', {}, { config, engine, person: nobody });
  const observe = <T>(work: (operation: Operation) => Promise<T>): Promise<T> =>
    run.conversation.currentTab().observe(new Deadline(patienceMs, run.stepSignal), work);
  return {
    /** The text of a tool's result. Throws if the tool fails. */
    async call(name: string, input: object) {
      const { ok, text } = await executeCall(run, { name, input });
      if (!ok) throw new Error(`${name} failed: ${text.slice(0, 500)}`);
      return text;
    },
    /** The least that any reader of the page must do: ask for each element's box and style. */
    bareLoop: () => observe(async (operation) => void (await evaluate((await operation.top()).world, bareLoop))),
    bareClick: () => observe(async (operation) => bareClick(await operation.devtools())),
    /** What the tab's renderer keeps after a collection, in megabytes: scripts' objects and the browser's own. */
    heap: () =>
      observe(async (operation) => {
        const devtools = await operation.devtools();
        await devtools.send('HeapProfiler.collectGarbage');
        const { usedSize, embedderHeapUsedSize } = await devtools.send('Runtime.getHeapUsage');
        return (usedSize + embedderHeapUsedSize) / 2 ** 20;
      }),
    async [Symbol.asyncDispose]() {
      await host.close();
      await engine.close();
      host.store.close();
    },
  };
}
