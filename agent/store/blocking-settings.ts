import { z } from 'zod';
import type { Setting } from './settings.ts';

const BlockingSettings = z.object({
  on: z.boolean(),
  /** The sites on which nothing is blocked, in every profile. */
  exempt: z.array(z.string()),
  /** Whether the person has agreed to a weekly download of the lists. */
  refreshes: z.boolean(),
});
export type BlockingSettings = z.infer<typeof BlockingSettings>;

export const blockingSettings: Setting<BlockingSettings> = {
  name: 'blocking',
  shape: BlockingSettings,
  usual: { on: true, exempt: [], refreshes: false },
};
