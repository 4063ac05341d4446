import { contextBridge, ipcRenderer } from 'electron';
import type { ListDialogBridge } from '../../agent/contract/list-dialog.ts';

const bridge: ListDialogBridge = {
  view: () => ipcRenderer.invoke('list-dialog:view'),
  press: (choice, unticked) => ipcRenderer.send('list-dialog:press', { choice, unticked }),
};

contextBridge.exposeInMainWorld('listDialog', bridge);
