import { headlessEngine } from '../chromium/headless.ts';
import type { Config } from '../config/environment.ts';
import { type Runner, requireKey, startSession } from '../link/session.ts';
import { Host } from '../run/host.ts';
import type { Person } from '../run/person.ts';
import { complain } from './output.ts';
import { openStore } from './store.ts';

/** Works in this process, with a headless Chromium. */
export function headlessRunner(config: Config, person: Person): Runner {
  const engine = headlessEngine(config);
  let host: Host | undefined;
  return {
    async start(order, watch) {
      requireKey(config, order);
      host ??= new Host(openStore(config.home));
      return startSession(order, host, { config, engine, person, watch });
    },
    async close() {
      // The run is over, and a browser that closes badly does not change how it ended.
      await engine.close().catch(complain);
      host?.store.close();
    },
  };
}
