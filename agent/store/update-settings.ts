import { z } from 'zod';
import type { Setting } from './settings.ts';

/** `on`: the person has agreed that Belay looks for updates, and installs them. */
export const updateSettings: Setting<{ on: boolean }> = {
  name: 'updates',
  shape: z.object({ on: z.boolean() }),
  usual: { on: false },
};
