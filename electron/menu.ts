import { type MenuItemConstructorOptions as Item, Menu } from 'electron';
import type { Push } from '../agent/contract/ipc.ts';
import { personalProfile } from '../agent/contract/profiles.ts';
import type { Ipc } from './ipc.ts';
import type { Tabs } from './tabs/tabs.ts';

type Command = Extract<Push, { type: 'command' }>['command'];

const isMac = process.platform === 'darwin';
const separator: Item = { type: 'separator' };

/** A menu item shows one shortcut, so each further one gets a hidden item. */
function item(label: string, shortcuts: string[], click: () => void): Item[] {
  return shortcuts.map((accelerator, index) => ({ label, accelerator, click, visible: index === 0 }));
}

/** Shortcuts belong to the menu so that they work whether a page or the panel has the keyboard. */
export function installMenu(tabs: Tabs, ipc: Ipc): void {
  const command = (name: Command) => (): void => {
    tabs.stage.focusChrome();
    ipc.push({ type: 'command', command: name });
  };
  const newTab = (): void => {
    tabs.open(personalProfile);
    command('focus-address')();
  };
  const settings = item('Settings…', ['CmdOrCtrl+,'], command('settings'));
  const appMenu: Item[] = [{ role: 'about' }, separator, ...settings, separator, { role: 'hide' }, { role: 'quit' }];
  const file = [
    ...item('New Tab', ['CmdOrCtrl+T'], newTab),
    ...item('Open Address', ['CmdOrCtrl+L', 'F6'], command('focus-address')),
    ...item('Close Tab', ['CmdOrCtrl+W'], () => tabs.active?.askToClose()),
    ...(isMac ? [] : [separator, ...settings, { role: 'quit', accelerator: 'Ctrl+Q' } satisfies Item]),
  ];
  const view = [
    ...item('Reload', ['CmdOrCtrl+R', 'F5'], () => tabs.active?.reload()),
    ...item('Back', [isMac ? 'Cmd+[' : 'Alt+Left'], () => tabs.active?.back()),
    ...item('Forward', [isMac ? 'Cmd+]' : 'Alt+Right'], () => tabs.active?.forward()),
    separator,
    ...item('Zoom In', ['CmdOrCtrl+Plus', 'CmdOrCtrl+='], () => tabs.active?.zoom(1)),
    ...item('Zoom Out', ['CmdOrCtrl+-'], () => tabs.active?.zoom(-1)),
    ...item('Actual Size', ['CmdOrCtrl+0'], () => tabs.active?.zoom(0)),
    separator,
    ...item('Next Tab', ['Ctrl+Tab', isMac ? 'Cmd+Alt+Right' : 'Ctrl+PageDown'], () => tabs.cycle(1)),
    ...item('Previous Tab', ['Ctrl+Shift+Tab', isMac ? 'Cmd+Alt+Left' : 'Ctrl+PageUp'], () => tabs.cycle(-1)),
  ];
  const agent = [
    ...item('Write a Message', ['CmdOrCtrl+E'], command('focus-message')),
    ...item('New Conversation', ['CmdOrCtrl+Shift+E'], command('new-conversation')),
    ...item('Show or Hide the Panel', ['CmdOrCtrl+\\'], command('toggle-panel')),
  ];
  const menu = Menu.buildFromTemplate([
    ...(isMac ? [{ label: 'Belay', submenu: appMenu }] : []),
    { label: 'File', submenu: file },
    { role: 'editMenu' },
    { label: 'View', submenu: view },
    { label: 'Agent', submenu: agent },
    ...(isMac ? [{ role: 'windowMenu' } satisfies Item] : []),
  ]);
  Menu.setApplicationMenu(menu);
  if (!isMac) tabs.stage.window.setMenuBarVisibility(false);
}
