import type { MenuItemConstructorOptions as Item } from 'electron';
import { hostLabel, isWeb } from '../base/addresses.ts';
import { closable, closeAll, duplicate, indexOf, mute, openBlank, togglePin } from '../tabs/actions.ts';
import { type AnyTab, SleepingTab } from '../tabs/sleeping-tab.ts';
import type { Tab } from '../tabs/tab.ts';
import type { Tabs } from '../tabs/tabs.ts';
import { moveAndShow, moveToNewWindow } from '../tabs/window-actions.ts';
import type { RunCommand } from './commands.ts';
import { separator } from './items.ts';
import { menuLabel } from './label.ts';

/** Makes items that look their tab up when clicked, since it can close or wake while the menu is open. */
function itemsFor(tabs: Tabs, { id }: AnyTab) {
  return (label: string, act: (tab: AnyTab) => unknown, enabled = true): Item => ({
    label,
    enabled,
    click() {
      const tab = tabs.all.find((other) => other.id === id);
      if (tab) act(tab);
    },
  });
}

export function tabMenu(tabs: Tabs, runCommand: RunCommand, target: AnyTab): Item[] {
  const item = itemsFor(tabs, target);
  const { url } = target.state();
  const strip = tabs.stripOf(target);
  const others = (tab: AnyTab) => closable(tabs.stripOf(tab).all, tab);
  const after = (tab: AnyTab) => closable(tabs.stripOf(tab).all.slice(indexOf(tabs, tab)), tab);
  const newTab = (tab: AnyTab): void => {
    tabs.move(openBlank(tabs, tab), indexOf(tabs, tab) + 1);
    void runCommand('focus-address');
  };
  return [
    item('&New Tab to the Right', newTab),
    separator,
    item('&Reload', (tab) => (tab instanceof SleepingTab ? tabs.get(tab.id) : tab.reload()), url !== ''),
    item('&Duplicate', (tab) => duplicate(tabs, tab), isWeb(url)),
    item(target.pinned ? 'Un&pin' : '&Pin', (tab) => togglePin(tabs, tab)),
    item(target.muted ? 'Un&mute' : '&Mute', (tab) => mute(tabs, tab)),
    separator,
    item('Move to a New &Window', (tab) => moveToNewWindow(tabs, tab), strip.all.length > 1),
    ...tabs
      .stripsFor(target.profile)
      .filter((other) => other !== strip)
      .map((to) =>
        item(
          `Move to “${menuLabel(to.active?.state().title ?? '', 32)}”`,
          (tab) => tabs.strips.includes(to) && moveAndShow(tabs, tab, to),
        ),
      ),
    separator,
    item('&Close', (tab) => tabs.close(tab)),
    item('Close &Other Tabs', (tab) => closeAll(tabs, others(tab), tab), others(target).length > 0),
    item('Close &Tabs to the Right', (tab) => closeAll(tabs, after(tab), tab), after(target).length > 0),
    separator,
    { label: 'R&eopen Closed Tab', click: () => void runCommand('reopen-tab') },
  ];
}

export function allTabsMenu(tabs: Tabs): Item[] {
  return tabs.current.all.map((target) => ({
    ...itemsFor(tabs, target)(menuLabel(target.state().title), (tab) => tabs.show(tab)),
    type: 'checkbox',
    checked: target === tabs.active,
  }));
}

/** A pop-up opened from this menu has no `window.opener`. A sign-in needs one: hence the item that allows pop-ups. */
export function blockedPopupsMenu(tabs: Tabs, tab: Tab): Item[] {
  const item = itemsFor(tabs, tab);
  const open = (url: string) => (): void => {
    tab.guard?.touched();
    tab.popups.dismiss(url);
    tabs.move(tabs.open(tab.profile, url), indexOf(tabs, tab) + 1);
  };
  // Without a user name, which can be dressed up as a host.
  const shown = (url: string): string => menuLabel(hostLabel(url) + (URL.parse(url)?.pathname ?? ''));
  return [
    ...tab.popups.blocked.filter(isWeb).map((url) => item(`&Open ${shown(url)}`, open(url))),
    separator,
    item(`&Allow Pop-ups from ${menuLabel(hostLabel(tab.state().url))} in This Tab`, () => tab.popups.allow()),
  ];
}
