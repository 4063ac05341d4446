import { z } from 'zod';
import { call, None } from './call.ts';

export type UpdateProgress =
  | { step: 'idle' | 'checking' | 'current' }
  | { step: 'downloading' | 'ready'; version: string }
  | { step: 'failed'; problem: string };

export interface UpdateState {
  version: string;
  chromium: string;
  builtAt: number;
  isOld: boolean;
  /** `none`: an installed app that was built without a feed. `npm`: a checkout, or an install by npm. */
  source: 'feed' | 'none' | 'npm';
  on: boolean;
  progress: UpdateProgress;
}

export const updateCalls = {
  'updates.state': call(None).gives<UpdateState>(),
  'updates.set': call(z.object({ on: z.boolean() })),
  'updates.check': call(None),
  /** Fails while a run is live. */
  'updates.restart': call(None),
};

export type UpdatePush = { type: 'updates' };
