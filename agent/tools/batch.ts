import { z } from 'zod';
import { countOfItems, mostBatchItems } from '../contract/batch.ts';
import { actionOptions, Ref, tool } from './tool.ts';

const BatchInput = z.object({
  refs: z
    .array(Ref)
    .min(1)
    .max(mostBatchItems, `a batch takes at most ${mostBatchItems} items, so split it`)
    .refine((refs) => new Set(refs).size === refs.length, 'names a ref twice')
    .describe('One control for each item, all of one kind.'),
  // biome-ignore lint/suspicious/noThenProperty: The name is public. It is never a function, so nothing awaits it.
  then: z
    .array(z.string().trim().min(1).max(100))
    .max(5)
    .optional()
    .describe('The whole labels of the controls to click after each item, in order, such as ["Delete"].'),
  ...actionOptions,
});

export const clickEach = tool({
  name: 'click_each',
  title: 'Click each of a list',
  effect: 'changes_page',
  capability: 'action',
  description: `Do the same to up to ${mostBatchItems} items of a list, with one question to the person, who may untick some. It answers the page's own "are you sure?" for each.`,
  input: BatchInput,
  intent: () => ({ kind: 'delegate' }),
  doing: ({ refs }) => `Clicking ${countOfItems(refs.length)}`,
  run: ({ refs, then = [], needs_approval, timeout_ms }, { runBatch }) =>
    runBatch({ refs, labels: then, raised: needs_approval?.trim() || undefined, timeoutMs: timeout_ms }),
});
