import { create } from 'zustand';
import { openSheet } from '../state/tabs.ts';
import type { SettingsPageName } from './pages/index.ts';

/** The page of Settings on show. It outlives the sheet, so that the person comes back to where they were. */
export const useSettingsPage = create<{ page: SettingsPageName }>(() => ({ page: 'Model' }));

export function openSettings(page: SettingsPageName): void {
  useSettingsPage.setState({ page });
  openSheet('settings', { settingsPage: page });
}
