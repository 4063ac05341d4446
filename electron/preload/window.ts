import { contextBridge, ipcRenderer } from 'electron';
import type { Bridge, Push } from '../../agent/contract/ipc.ts';

const bridge: Bridge = {
  platform: process.platform,
  call: (name, input) => ipcRenderer.invoke('belay:call', name, input),
  listen(listener) {
    // The event stays here: it would hand ipcRenderer itself to the window.
    const forward = (_event: unknown, push: Push): void => listener(push);
    ipcRenderer.on('belay:push', forward);
    return () => void ipcRenderer.off('belay:push', forward);
  },
};

contextBridge.exposeInMainWorld('belay', bridge);
