import type { TabState } from '../../agent/contract/calls/tabs.ts';
import type { Tab } from './tab.ts';
import type { Tabs } from './tabs.ts';

/** Puts a tab beside the others of its conversation. One of the person's own stays in its window. */
export function joinGroup(tabs: Tabs, tab: Tab, group: NonNullable<TabState['group']>): void {
  if (tab.group?.conversation === group.conversation) return;
  const last = tabs.awake.findLast((other) => other.guard && other.group?.conversation === group.conversation);
  tab.group = group;
  tabs.refresh(tab);
  if (!last) return;
  const strip = tabs.stripOf(last);
  if (tab.wasOpenedByAgent && strip.accepts(tab.profile)) tabs.moveToWindow(tab, strip);
  const others = strip.order.filter((other) => other !== tab);
  if (tabs.stripOf(tab) === strip) tabs.move(tab, others.indexOf(last) + 1);
}
