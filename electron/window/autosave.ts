import type { Setting, Settings } from '../../agent/store/settings.ts';
import { closing } from './closing.ts';

/** Changes are written at most this late, so a crash loses no more. */
const delayMs = 1000;

/** A damaged record of the last session must not keep Belay from starting. */
export function readOrDefault<Value>(settings: Settings, setting: Setting<Value>): Value {
  try {
    return settings.read(setting);
  } catch {
    return setting.usual;
  }
}

/** The value is written soon after each `changed`, and a last time as the app quits. With no value, the stored one stays. */
export function autosave<Value>(
  settings: Settings,
  setting: Setting<Value>,
  current: () => Value | undefined,
): { changed(): void; write(): void } {
  let timer: NodeJS.Timeout | undefined;
  let written: string | undefined;
  let isClosing = false;
  const write = (): void => {
    clearTimeout(timer);
    timer = undefined;
    try {
      const value = current();
      const text = JSON.stringify(value);
      if (value !== undefined && text !== written) settings.write(setting, value);
      written = text;
    } catch {
      // Browsing goes on when the store cannot be written, and the next change tries again.
    }
  };
  closing.once('begun', () => {
    isClosing = true;
    write();
  });
  const changed = (): void => {
    if (!isClosing) timer ??= setTimeout(write, delayMs);
  };
  return { changed, write };
}
