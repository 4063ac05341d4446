import { app } from 'electron';
import { applyChange } from '../../agent/config/changes.ts';
import { confirmationsFor } from '../../agent/config/confirmations.ts';
import type { Config } from '../../agent/config/environment.ts';
import { userSettings } from '../../agent/config/user-settings.ts';
import type { SettingChange, SettingsState, settingCalls } from '../../agent/contract/calls/settings.ts';
import type { Store } from '../../agent/store/store.ts';
import type { Models } from '../agent/models.ts';
import { confirmChange } from '../settings/confirm.ts';
import { createModelSetup } from '../settings/model-setup.ts';
import { settingsState } from '../settings/state.ts';
import type { HandlersFor, Ipc } from '../window/ipc.ts';

interface Options {
  ipc: Ipc;
  store: Pick<Store, 'settings' | 'preferences' | 'database'>;
  models: Models;
  /** Puts a stored change into effect. `before` is the configuration that it replaced. */
  apply(change: SettingChange, before: Config): Promise<void>;
}

export function settingHandlers({ ipc, store, models, apply }: Options): HandlersFor<typeof settingCalls> {
  const { preferences, settings } = store;
  const { environment } = models;
  const setup = createModelSetup(models, store);
  const state = (): SettingsState => settingsState(environment, settings.read(userSettings), models.config);

  async function change(wanted: SettingChange): Promise<boolean> {
    const confirmed = new Set<string>();
    // Other changes may be made while a dialog is open, so the settings are read again after each answer.
    for (;;) {
      const choices = settings.read(userSettings);
      const next = applyChange(environment, choices, wanted);
      const open = confirmationsFor(environment, choices, next).find(({ question }) => !confirmed.has(question));
      if (open && !(await confirmChange(open))) return false;
      if (open) {
        confirmed.add(open.question);
        continue;
      }
      const before = models.config;
      settings.write(userSettings, next);
      await apply(wanted, before);
      ipc.push({ type: 'settings', state: state() });
      return true;
    }
  }

  return {
    'model.state': () => models.state(),
    'model.connect': (typed) => setup.connect(typed).then(() => models.state()),
    'model.list': (typed) => setup.list(typed),
    'model.forget': () => {
      models.keys.forget();
      return models.state();
    },
    'permissions.list': () => preferences.permissions(),
    'permissions.revoke': (permission) => preferences.revoke(permission),
    'settings.state': state,
    'settings.change': change,
    'settings.restart': () => {
      // An address that the app was started with is not opened again.
      app.relaunch({ args: process.argv.slice(1).filter((argument) => !/^https?:/i.test(argument)) });
      app.quit();
    },
  };
}
