import path from 'node:path';
import type { Engine } from '../browser/port.ts';
import { type Config, UsageError } from '../config/environment.ts';
import { launchChromium } from './engine.ts';
import { findChrome } from './find.ts';

/** The engine of headless runs. The app and the command share its profiles, so either can resume the other's run. */
export function headlessEngine({ chrome, home }: Config): Engine {
  try {
    return launchChromium({ executable: findChrome(chrome), profilesFolder: path.join(home, 'chromium') });
  } catch (error) {
    throw new UsageError((error as Error).message);
  }
}
