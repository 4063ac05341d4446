import type { tabCalls } from '../../agent/contract/calls/tabs.ts';
import { addressOrSearch } from '../../agent/gate/typed-address.ts';
import type { Profiles } from '../../agent/store/profiles.ts';
import { toolbarMenu } from '../menus/app-menu.ts';
import type { RunCommand } from '../menus/commands.ts';
import { popUp } from '../menus/items.ts';
import { allTabsMenu, blockedPopupsMenu, tabMenu } from '../menus/tab-menus.ts';
import { mute } from '../tabs/actions.ts';
import type { Tabs } from '../tabs/tabs.ts';
import { dropTab } from '../tabs/window-actions.ts';
import type { HandlersFor, Ipc } from '../window/ipc.ts';

export function tabHandlers(
  tabs: Tabs,
  profiles: Profiles,
  searchEngine: () => string,
  runCommand: RunCommand,
  ipc: Ipc,
): HandlersFor<typeof tabCalls> {
  return {
    'tabs.state': (_input, ui) => tabs.stripOfUi(ui).state(),
    'tabs.open': ({ address, profile, isChosen }) => {
      const url = address?.trim() ? addressOrSearch(address, searchEngine()) : undefined;
      tabs.open(profile ? profiles.add(profile) : tabs.usualProfile, url, { isChosen });
    },
    'tabs.go': ({ tab, address }) => {
      tabs.find(tab).go(addressOrSearch(address, searchEngine()), { isChosen: true });
      tabs.typing.finish();
      tabs.views.focusPage();
    },
    'tabs.activate': ({ tab }) => tabs.activate(tabs.find(tab)),
    'tabs.close': ({ tab }) => tabs.close(tabs.peek(tab)),
    'tabs.move': ({ tab, index }) => tabs.move(tabs.peek(tab), index),
    'tabs.drop': ({ tab, ...point }) => dropTab(tabs, ipc, tabs.peek(tab), point),
    'tabs.mute': ({ tab, on }) => mute(tabs, tabs.peek(tab), on),
    'tabs.focusPage': () => tabs.views.focusPage(),
    'tabs.pageHasKeyboard': (_input, ui) => tabs.stripOfUi(ui).views.pageHasKeyboard,
    'tabs.back': ({ tab }) => tabs.find(tab).back(),
    'tabs.forward': ({ tab }) => tabs.find(tab).forward(),
    'tabs.reload': ({ tab }) => tabs.find(tab).reload(),
    'tabs.stop': ({ tab }) => tabs.find(tab).contents.stop(),
    'tabs.place': (area, ui) => tabs.stripOfUi(ui).views.place(area),
    'tabs.openSheet': ({ sheet, start }, ui) => {
      tabs.openSheet(sheet);
      const shownIn = tabs.views.uiView?.webContents;
      if (start && shownIn !== ui) ipc.push({ type: 'sheet-start', start }, shownIn);
    },
    'tabs.overlay': ({ on }, ui) => tabs.stripOfUi(ui).views.overlay(on),
    'menu.tab': ({ tab, ...spot }) => popUp(tabMenu(tabs, runCommand, tabs.peek(tab)), spot),
    'menu.allTabs': (spot) => popUp(allTabsMenu(tabs), spot),
    'menu.popups': ({ tab, ...spot }) => popUp(blockedPopupsMenu(tabs, tabs.find(tab)), spot),
    'menu.app': (spot) => popUp(toolbarMenu(tabs, profiles, runCommand), spot),
    'command.run': ({ command }) => runCommand(command),
  };
}
