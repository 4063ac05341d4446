import './page-code.ts';
import './autofill.ts';
import './security-keys.ts';
import './storage-reports.ts';
import { contextBridge, ipcRenderer } from 'electron';
import type { DialogReply } from '../../agent/browser/port.ts';

type Ask = (kind: string, message: string, suggestion?: string) => DialogReply;

/** Runs in the page's world, as source text: it can use nothing from this file. */
function replaceDialogs(ask: Ask): void {
  const print = window.print.bind(window);
  window.alert = (message = '') => void ask('alert', String(message));
  window.confirm = (message = '') => ask('confirm', String(message)).accept;
  window.prompt = (message = '', suggestion = '') => {
    const { accept, text } = ask('prompt', String(message), String(suggestion));
    return accept ? (text ?? String(suggestion)) : null;
  };
  window.print = () => {
    if (ask('print', '').accept) print();
  };
}

// Electron's own dialogs cannot be handed to a driver. They are switched off, and these stand in for them.
const ask: Ask = (kind, message, suggestion) => ipcRenderer.sendSync('belay:dialog', { kind, message, suggestion });
contextBridge.executeInMainWorld({ func: replaceDialogs, args: [ask] });
