import type { ComponentType } from 'react';
import type { SettingsProps } from '../../state/settings.ts';
import { AboutYouPage } from './about-you.tsx';
import { AdvertsPage } from './adverts.tsx';
import { BrowsingPage } from './browsing.tsx';
import { CapabilitiesPage } from './capabilities.tsx';
import { ClientsPage } from './clients.tsx';
import { ImportPage } from './import.tsx';
import { ModelPage } from './model.tsx';
import { PasswordsPage } from './passwords.tsx';
import { SafetyPage } from './safety.tsx';
import { UpdatesPage } from './updates.tsx';
import { VaultPage } from './vault.tsx';

/** The pages of Settings, in the order of their menu. To add one, write its file in this folder and list it here. */
export const settingsPages = {
  Model: ModelPage,
  Assistants: ClientsPage,
  'About you': AboutYouPage,
  Passwords: PasswordsPage,
  Safety: SafetyPage,
  Vault: VaultPage,
  Capabilities: CapabilitiesPage,
  Browsing: BrowsingPage,
  Import: ImportPage,
  Adverts: AdvertsPage,
  Updates: UpdatesPage,
} satisfies Record<string, ComponentType<SettingsProps>>;

export type SettingsPageName = keyof typeof settingsPages;
