import { app } from 'electron';
import type { clientCalls } from '../../agent/contract/calls/clients.ts';
import type { ClientSetup } from '../../agent/contract/clients.ts';
import { clientSetup, rememberClient } from '../../agent/store/clients.ts';
import type { Settings } from '../../agent/store/settings.ts';
import type { HandlersFor, Ipc } from '../window/ipc.ts';
import { windows } from '../window/windows.ts';

const loadConnect = () => import('../../agent/connect/connect.ts');

/** For the buttons that connect an MCP client. */
export function clientHandlers(settings: Settings, ipc: Ipc): HandlersFor<typeof clientCalls> {
  async function currentSetup(): Promise<ClientSetup> {
    const { connected, keySkipped, files = {} } = settings.read(clientSetup);
    if (connected.length === 0) return { connected, keySkipped };
    const { isRegistered } = await loadConnect();
    return { connected: connected.filter((client) => isRegistered(client, files[client] ?? '')), keySkipped };
  }
  const pushSetup = async (): Promise<void> => ipc.push({ type: 'clients', setup: await currentSetup() });
  // A client may have been connected or disconnected in a terminal meanwhile.
  windows.on('focus', pushSetup);

  return {
    'clients.state': currentSetup,
    'clients.connect': async ({ client }) => {
      const { adoptClientFolders, connectClient } = await loadConnect();
      await adoptClientFolders();
      const installation = { root: app.getAppPath(), electron: process.execPath, platform: process.platform };
      const report = await connectClient(client, installation);
      rememberClient(settings, report);
      await pushSetup();
      return report;
    },
    'clients.skipKey': () => {
      settings.write(clientSetup, { ...settings.read(clientSetup), keySkipped: true });
      return pushSetup();
    },
  };
}
