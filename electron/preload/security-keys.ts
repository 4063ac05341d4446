import { contextBridge, ipcRenderer } from 'electron';
import { type KeyRequests, superviseKeyRequests } from '../../agent/page/security-keys.ts';

const requests: KeyRequests = {
  mayBegin: () => ipcRenderer.sendSync('belay:key-may-begin'),
  watch: (fitsUsb) => ipcRenderer.invoke('belay:key-watch', fitsUsb === true),
  end: () => ipcRenderer.send('belay:key-end'),
};

if (isSecureContext) contextBridge.executeInMainWorld({ func: superviseKeyRequests, args: [requests] });
