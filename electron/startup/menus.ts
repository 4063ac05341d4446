import type { Config } from '../../agent/config/environment.ts';
import type { Store } from '../../agent/store/store.ts';
import type { HeldSelection } from '../agent/selection.ts';
import { installAppMenu } from '../menus/app-menu.ts';
import { commandRunner, type RunCommand } from '../menus/commands.ts';
import { installContextMenus } from '../menus/context-menu.ts';
import { print, savePdf } from '../page/printing.ts';
import { reopenClosed } from '../tabs/actions.ts';
import type { Tab } from '../tabs/tab.ts';
import type { Tabs } from '../tabs/tabs.ts';
import type { Ipc } from '../window/ipc.ts';
import type { PageFeatures } from './page-features.ts';

interface Options {
  tabs: Tabs;
  profiles: Store['profiles'];
  pages: PageFeatures;
  selection: HeldSelection;
  ipc: Ipc;
  config(): Config;
}

/** Ties the commands to what they do, and installs the menus that offer them. */
export function installMenus({ tabs, profiles, pages, selection, ipc, config }: Options): RunCommand {
  const { zoom, downloads, developerTools } = pages;
  const onActivePage = (work: (tab: Tab) => Promise<void>) => (): void => {
    const tab = tabs.active;
    if (tab?.hasPage) void ipc.reportFailure(() => work(tab));
  };
  const runCommand = commandRunner(tabs, ipc, {
    'reopen-tab': () => reopenClosed(tabs, profiles),
    'zoom-in': () => zoom.change(tabs.active, 1),
    'zoom-out': () => zoom.change(tabs.active, -1),
    'zoom-reset': () => zoom.change(tabs.active, 0),
    print: onActivePage(print),
    'save-pdf': onActivePage((tab) => savePdf(tab, downloads)),
    'developer-tools': developerTools.toggle,
    'ask-about-selection': async () => {
      const taken = await selection.take(tabs.active, config().blocked).then(
        (chip) => ({ selection: chip }),
        (error: Error) => ({ error: error.message }),
      );
      tabs.views.focusUi();
      ipc.push({ type: 'selection', ...taken });
    },
  });
  installAppMenu(tabs, profiles, runCommand);
  installContextMenus({
    tabs,
    ipc,
    profiles,
    searchEngine: () => config().search,
    runCommand,
    saveAs: downloads.saveAs.bind(downloads),
    inspect: developerTools.inspect,
  });
  return runCommand;
}
