import type { CommandName } from '../../agent/contract/commands.ts';
import type { Tabs } from '../tabs/tabs.ts';
import type { Ipc } from '../window/ipc.ts';

export type RunCommand = (command: CommandName) => Promise<void>;

/** Runs a command's handler. One that has none here is passed to the UI, which gets the keyboard for it. */
export function commandRunner(tabs: Tabs, ipc: Ipc, handlers: Partial<Record<CommandName, () => unknown>>): RunCommand {
  return async (command) => {
    const handler = handlers[command];
    if (handler) return void (await handler());
    tabs.views.focusUi();
    ipc.push({ type: 'command', command });
  };
}
