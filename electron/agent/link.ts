import { safeStorage } from 'electron';
import { listen } from '../../agent/link/server.ts';
import { closing } from '../window/closing.ts';
import type { Agent } from './agent.ts';
import { KeyStore } from './key-store.ts';

/** Lets `belay` commands work in this window. Browsing and the panel go on without them. */
export async function listenForCommands(home: string, agent: Agent, showImported: () => Promise<void>): Promise<void> {
  const hasKeyring = (): boolean => new KeyStore(home, safeStorage).hasKeyring();
  try {
    const stop = await listen(home, { host: agent.host, services: () => agent.services(), hasKeyring, showImported });
    closing.once('begun', stop);
  } catch (error) {
    console.error(`belay: commands cannot reach this window. ${(error as Error).message}`);
  }
}
