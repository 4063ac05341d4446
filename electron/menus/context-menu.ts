import {
  type ContextMenuParams,
  clipboard,
  Menu,
  type MenuItemConstructorOptions,
  type Point,
  type WebContents,
} from 'electron';
import type { CommandName } from '../../agent/contract/commands.ts';
import { sameProfile } from '../../agent/contract/profiles.ts';
import { searchUrl } from '../../agent/gate/typed-address.ts';
import type { Profiles } from '../../agent/store/profiles.ts';
import { isWeb } from '../base/addresses.ts';
import { indexOf } from '../tabs/actions.ts';
import type { Tab } from '../tabs/tab.ts';
import type { Tabs } from '../tabs/tabs.ts';
import { openNewWindow } from '../tabs/window-actions.ts';
import type { Ipc } from '../window/ipc.ts';
import { windows } from '../window/windows.ts';
import type { RunCommand } from './commands.ts';
import { menuLabel } from './label.ts';

type Item = MenuItemConstructorOptions;
type Edit = 'undo' | 'redo' | 'cut' | 'copy' | 'paste' | 'selectAll';
type Group = (Item | false)[];

const mediaNames: Record<string, string> = { image: 'Image', video: 'Video', audio: 'Audio' };
const canBeSaved = (url: string): boolean => isWeb(url) || /^(blob|data):/.test(url);

interface PageMenuOptions {
  tabs: Tabs;
  ipc: Ipc;
  profiles: Profiles;
  searchEngine(): string;
  runCommand: RunCommand;
  saveAs(tab: Tab, url: string): void;
  inspect(tab: Tab, point: Point): Promise<void>;
}

export function installContextMenus(options: PageMenuOptions): void {
  const { tabs, ipc } = options;
  function show(groups: Group[]): void {
    const filled = groups.map((group) => group.filter((item) => item !== false)).filter((group) => group.length > 0);
    const template = filled.flatMap((group): Item[] => [{ type: 'separator' }, ...group]).slice(1);
    if (template.length > 0) Menu.buildFromTemplate(template).popup({ window: windows.front });
  }
  windows.onEach((_window, ui) => ui?.on('context-menu', (_event, target) => show([editItems(ui, target)])));
  tabs.on('added', (tab) => {
    tab.contents.on('context-menu', (_event, target) => {
      if (tab !== tabs.active || (tab.guard && !tab.guard.personActedLast)) return;
      void ipc.reportFailure(() => show(pageMenu(options, tab, target)));
    });
  });
}

function editItems(contents: WebContents, { isEditable, selectionText, editFlags }: ContextMenuParams): Group {
  const item = (label: string, edit: Edit, enabled: boolean): Item => ({
    label,
    enabled,
    // The tab can close while its menu is open.
    click: () => contents.isDestroyed() || contents[edit](),
  });
  const copy = item('Copy', 'copy', editFlags.canCopy);
  if (!isEditable) return [selectionText !== '' && copy];
  return [
    item('Undo', 'undo', editFlags.canUndo),
    item('Redo', 'redo', editFlags.canRedo),
    { type: 'separator' },
    item('Cut', 'cut', editFlags.canCut),
    copy,
    item('Paste', 'paste', editFlags.canPaste),
    item('Select All', 'selectAll', editFlags.canSelectAll),
  ];
}

function pageMenu(options: PageMenuOptions, tab: Tab, target: ContextMenuParams): Group[] {
  const { tabs, ipc, profiles, searchEngine, runCommand, saveAs, inspect } = options;
  const { linkURL, srcURL, x, y } = target;
  const item = (label: string, act: () => unknown, enabled = true): Item => ({
    label,
    enabled,
    click: () => void ipc.reportFailure(act),
  });
  const command = (label: string, name: CommandName): Item => item(label, () => runCommand(name));
  const openBehind = (url: string): void => {
    const opened = tabs.add(tab.profile);
    opened.go(url);
    tabs.move(opened, indexOf(tabs, tab) + 1);
  };
  const others = profiles.all().filter(({ ref }) => !sameProfile(ref, tab.profile));
  const media = mediaNames[target.mediaType];
  const words = target.formControlType === 'input-password' ? '' : target.selectionText.trim();

  const link: Group = [
    isWeb(linkURL) && item('Open Link in New Tab', () => openBehind(linkURL)),
    isWeb(linkURL) && item('Open Link in Private Window', () => openNewWindow(tabs, { isPrivate: true, url: linkURL })),
    isWeb(linkURL) &&
      others.length > 0 && {
        label: 'Open Link in Profile',
        submenu: others.map(({ ref }) => item(menuLabel(ref.name), () => tabs.open(ref, linkURL))),
      },
    canBeSaved(linkURL) && item('Save Link As…', () => saveAs(tab, linkURL)),
    linkURL !== '' && item('Copy Link Address', () => clipboard.writeText(linkURL)),
  ];
  const file: Group = [
    isWeb(srcURL) && item(`Open ${media} in New Tab`, () => openBehind(srcURL)),
    canBeSaved(srcURL) && item(`Save ${media} As…`, () => saveAs(tab, srcURL)),
    media === 'Image' && item('Copy Image', () => tab.contents.copyImageAt(x, y), target.hasImageContents),
    isWeb(srcURL) && item(`Copy ${media} Address`, () => clipboard.writeText(srcURL)),
  ];
  const selection: Group = [
    item(`Search for “${menuLabel(words, 32)}”`, () => tabs.open(tab.profile, searchUrl(words, searchEngine()))),
    command('Ask Belay About This Selection', 'ask-about-selection'),
  ];
  const { canGoBack, canGoForward } = tab.state();
  const page: Group[] = [
    [
      item('Back', () => tab.back(), canGoBack),
      item('Forward', () => tab.forward(), canGoForward),
      item('Reload', () => tab.reload()),
    ],
    [command('Ask Belay About This Page', 'ask-about-page'), command('Watch This Page…', 'watch-page')],
    [command('Print…', 'print'), command('Save as PDF…', 'save-pdf')],
  ];
  const particular = [link, media ? file : [], editItems(tab.contents, target), words ? selection : []];
  return [...(particular.flat().some(Boolean) ? particular : page), [item('Inspect', () => inspect(tab, { x, y }))]];
}
