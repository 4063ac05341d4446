import { app, type MenuItemConstructorOptions as Item, Menu } from 'electron';
import type { CommandName } from '../../agent/contract/commands.ts';
import type { NamedProfile } from '../../agent/contract/profiles.ts';
import type { Sheet } from '../../agent/contract/sheets.ts';
import type { Profiles } from '../../agent/store/profiles.ts';
import { duplicate, moveBy, mute, openBlank, showNeighbour, togglePin } from '../tabs/actions.ts';
import type { Tab } from '../tabs/tab.ts';
import type { Tabs } from '../tabs/tabs.ts';
import { moveToNewWindow, openNewWindow } from '../tabs/window-actions.ts';
import { windows } from '../window/windows.ts';
import type { RunCommand } from './commands.ts';
import { separator } from './items.ts';
import { menuLabel } from './label.ts';

const isMac = process.platform === 'darwin';
const macOr = <Key>(mac: Key[], others: Key[]): Key[] => (isMac ? mac : others);
const hidden = (items: Item[]): Item[] => items.map((each) => ({ ...each, visible: false }));

/** A menu item shows one shortcut, so each further one gets a hidden item. */
function item(label: string, [first, ...others]: string[], click: () => void): Item[] {
  return [
    { label, accelerator: first, click },
    ...hidden(others.map((accelerator) => ({ label, accelerator, click }))),
  ];
}

/** Shortcuts belong to the menu so that they work whether a page or the panel has the keyboard. */
export function installAppMenu(tabs: Tabs, profiles: Profiles, runCommand: RunCommand): void {
  function install(): void {
    Menu.setApplicationMenu(Menu.buildFromTemplate(appMenu(tabs, profiles, runCommand)));
    if (!isMac) for (const window of windows.all) window.setMenuBarVisibility(false);
  }
  // Built while the window's first frame is painted, when this process is idle.
  void tabs.views.placed.then(() => windows.front.isDestroyed() || install());
  if (!isMac) return;
  // macOS shows the menu bar, so it is built again when a change of tabs finds that the profiles have changed.
  const listProfiles = (): string => JSON.stringify(profiles.all().map(({ ref }) => ref));
  let listed = listProfiles();
  tabs.on('changed', (changedTabs) => {
    const now = changedTabs ? listed : listProfiles();
    if (now !== listed) install();
    listed = now;
  });
}

/** The toolbar's menu: what is needed most, and then the menus of the bar. */
export function toolbarMenu(tabs: Tabs, profiles: Profiles, runCommand: RunCommand): Item[] {
  const menus = appMenu(tabs, profiles, runCommand);
  const all = menus.flatMap(({ submenu }) => (Array.isArray(submenu) ? submenu : []));
  const first = ['New Tab', 'New Window', 'New Private Window', 'Settings…'];
  return [...first.flatMap((label) => all.find((one) => one.label === label) ?? []), separator, ...menus];
}

function appMenu(tabs: Tabs, profiles: Profiles, runCommand: RunCommand): Item[] {
  const run = (name: CommandName) => (): void => void runCommand(name);
  const sheet = (name: Sheet) => (): void => tabs.openSheet(name);
  const tabItem = (label: string, shortcuts: string[], act: (tab: Tab) => void): Item[] =>
    item(label, shortcuts, () => tabs.active && act(tabs.active));
  const newTab = (profile?: NamedProfile) => (): void => {
    if (profile) tabs.open(profile);
    else openBlank(tabs);
    run('focus-address')();
  };
  const newWindow = (isPrivate: boolean) => (): void => {
    openNewWindow(tabs, { isPrivate });
    run('focus-address')();
  };
  const showTab = (index: number) => (): void => {
    const tab = tabs.current.all.at(index);
    if (tab) tabs.show(tab);
  };
  const settings = item('Settings…', ['CmdOrCtrl+,'], sheet('settings'));
  const about = item('About Belay', [], () => app.showAboutPanel());
  const hiding: Item[] = [
    { role: 'services' },
    separator,
    { role: 'hide' },
    { role: 'hideOthers' },
    { role: 'unhide' },
  ];

  const menus: Record<string, (Item | Item[])[]> = {
    ...(isMac && { Belay: [about, separator, settings, separator, hiding, separator, { role: 'quit' }] }),
    File: [
      item('New Tab', ['CmdOrCtrl+T'], newTab()),
      item('New Window', ['CmdOrCtrl+N'], newWindow(false)),
      item('New Private Window', ['CmdOrCtrl+Shift+N'], newWindow(true)),
      item('Go to Address Bar', macOr(['Cmd+L'], ['Ctrl+L', 'Alt+D']), run('focus-address')),
      tabItem('Close Tab', macOr(['Cmd+W'], ['Ctrl+W', 'Ctrl+F4']), (tab) => tabs.close(tab)),
      item('Close Window', ['CmdOrCtrl+Shift+W'], () => windows.front.close()),
      separator,
      item('Save as PDF…', ['CmdOrCtrl+S'], run('save-pdf')),
      item('Print…', ['CmdOrCtrl+P'], run('print')),
      macOr<Item>([], [separator, ...settings, { role: 'quit', accelerator: 'Ctrl+Q' }]),
    ],
    Edit: [
      [{ role: 'undo' }, { role: 'redo' }, separator, { role: 'cut' }, { role: 'copy' }, { role: 'paste' }],
      [{ role: 'pasteAndMatchStyle' }, { role: 'selectAll' }, separator],
      item('Autofill…', ['CmdOrCtrl+Shift+L'], run('autofill')),
      item('Find…', ['CmdOrCtrl+F'], run('find')),
      item('Find Next', ['CmdOrCtrl+G', 'F3'], run('find-next')),
      item('Find Previous', ['CmdOrCtrl+Shift+G', 'Shift+F3'], run('find-previous')),
    ],
    View: [
      tabItem('Reload', ['CmdOrCtrl+R', 'F5'], (tab) => tab.reload()),
      tabItem('Reload Without Cache', ['CmdOrCtrl+Shift+R', 'Shift+F5', 'Ctrl+F5'], (tab) =>
        tab.reload({ ignoreCache: true }),
      ),
      tabItem('Stop', macOr(['Cmd+.'], []), (tab) => tab.contents.stop()),
      separator,
      item('Zoom In', ['CmdOrCtrl+Plus', 'CmdOrCtrl+=', 'CmdOrCtrl+numadd'], run('zoom-in')),
      item('Zoom Out', ['CmdOrCtrl+-', 'CmdOrCtrl+numsub'], run('zoom-out')),
      item('Actual Size', ['CmdOrCtrl+0', 'CmdOrCtrl+num0'], run('zoom-reset')),
      item('Full Screen', macOr(['Ctrl+Cmd+F'], ['F11']), () => {
        if (tabs.active?.fullscreen) tabs.active.leaveFullscreen();
        else windows.front.setFullScreen(!windows.front.isFullScreen());
      }),
      separator,
      item('Move Focus to Next Area', ['F6'], () => run(tabs.views.pageHasKeyboard ? 'focus-message' : 'focus-next')()),
      item('Developer Tools', macOr(['Cmd+Alt+I', 'F12'], ['F12', 'Ctrl+Shift+I']), run('developer-tools')),
      macOr([], hidden(item('Menu', ['Alt+F', 'F10'], run('show-menu')))),
    ],
    History: [
      tabItem('Back', macOr(['Cmd+['], ['Alt+Left']), (tab) => tab.back()),
      tabItem('Forward', macOr(['Cmd+]'], ['Alt+Right']), (tab) => tab.forward()),
      item('Reopen Closed Tab', ['CmdOrCtrl+Shift+T'], run('reopen-tab')),
      separator,
      item('Show History', macOr(['Cmd+Y'], ['Ctrl+H']), sheet('history')),
      item('Show Downloads', macOr(['Cmd+Shift+J'], ['Ctrl+J']), sheet('downloads')),
    ],
    Bookmarks: [
      item('Bookmark This Page', ['CmdOrCtrl+D'], run('bookmark')),
      item('Show Bookmarks', macOr(['Cmd+Alt+B'], ['Ctrl+Shift+O']), sheet('bookmarks')),
    ],
    Profiles: [
      profiles.all().flatMap(({ ref }) => item(`New Tab in ${menuLabel(ref.name)}`, [], newTab(ref))),
      separator,
      item('Manage Profiles', ['CmdOrCtrl+Shift+M'], sheet('profiles')),
    ],
    Agent: [
      item('Write a Message', ['CmdOrCtrl+E'], run('focus-message')),
      item('New Conversation', ['CmdOrCtrl+Shift+E'], run('new-conversation')),
      item('Ask About This Page', [], run('ask-about-page')),
      item('Ask About the Selection', [], run('ask-about-selection')),
      separator,
      item('Watch This Page…', [], run('watch-page')),
      item('Watches', [], sheet('watches')),
      item('Routines', [], sheet('routines')),
      item('Scheduled Tasks', [], sheet('schedules')),
      item('Show or Hide the Panel', ['CmdOrCtrl+\\'], run('toggle-panel')),
    ],
    Window: [
      item('Next Tab', ['Ctrl+Tab', ...macOr(['Cmd+Alt+Right'], ['Ctrl+PageDown'])], () => showNeighbour(tabs, 1)),
      item('Previous Tab', ['Ctrl+Shift+Tab', ...macOr(['Cmd+Alt+Left'], ['Ctrl+PageUp'])], () =>
        showNeighbour(tabs, -1),
      ),
      hidden([1, 2, 3, 4, 5, 6, 7, 8].flatMap((n) => item(`Tab ${n}`, [`CmdOrCtrl+${n}`], showTab(n - 1)))),
      item('Last Tab', ['CmdOrCtrl+9'], showTab(-1)),
      separator,
      tabItem('Move Tab Left', ['Ctrl+Shift+PageUp'], (tab) => moveBy(tabs, tab, -1)),
      tabItem('Move Tab Right', ['Ctrl+Shift+PageDown'], (tab) => moveBy(tabs, tab, 1)),
      tabItem('Move Tab to a New Window', [], (tab) => tabs.current.all.length > 1 && moveToNewWindow(tabs, tab)),
      tabItem('Duplicate Tab', [], (tab) => duplicate(tabs, tab)),
      tabItem('Pin or Unpin Tab', [], (tab) => togglePin(tabs, tab)),
      tabItem('Mute or Unmute Tab', ['Ctrl+M'], (tab) => mute(tabs, tab)),
      macOr<Item>([separator, { role: 'minimize' }, { role: 'zoom' }, { role: 'front' }], []),
    ],
    Help: [about],
  };
  return Object.entries(menus).map(([label, items]) => ({ label, submenu: items.flat() }));
}
