import { z } from 'zod';
import { call, None } from './call.ts';

export interface BlockingState {
  on: boolean;
  exempt: string[];
  refreshes: boolean;
}

export interface FilterListState {
  /** When the lists in use were fetched. Nothing, if none can be read. */
  date?: number;
  /** The hosts that a refresh contacts. */
  hosts: string[];
  isRefreshing: boolean;
  /** Why the latest refresh failed. */
  problem?: string;
}

export const blockingCalls = {
  'blocking.state': call(None).gives<BlockingState>(),
  'blocking.change': call(z.object({ on: z.boolean().optional(), refreshes: z.boolean().optional() })),
  'blocking.setSite': call(z.object({ site: z.string().min(1).max(255), on: z.boolean() })),
  'blocking.lists': call(None).gives<FilterListState>(),
  'blocking.refresh': call(None),
};

export type BlockingPush = { type: 'blocking' };
