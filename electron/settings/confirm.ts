import type { SettingConfirmation } from '../../agent/config/confirmations.ts';
import { askToConfirm } from '../window/dialogs.ts';

/** Asks in a native dialog, so that a compromised UI cannot loosen a setting by itself. */
export function confirmChange({ question, detail }: SettingConfirmation): Promise<boolean> {
  return askToConfirm({
    type: 'warning',
    title: 'Belay: change a setting',
    message: question,
    detail,
    buttons: ['&Cancel', 'C&hange'],
  });
}
