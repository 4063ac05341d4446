import { create } from 'zustand';
import type { TabState, TabsState } from '../../agent/contract/ipc.ts';
import { request } from './bridge.ts';
import { focusAddress } from './layout.ts';

export const useTabs = create<TabsState>(() => ({ tabs: [], active: '' }));

export const activeTab = ({ tabs, active }: TabsState): TabState | undefined => tabs.find(({ id }) => id === active);

export async function openBlankTab(): Promise<void> {
  await request('tabs.open', {});
  focusAddress();
}
