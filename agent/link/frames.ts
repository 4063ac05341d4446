// All that the command and the app can say to each other. No frame answers an open question.
import { z } from 'zod';
import type { RunEvent } from '../contract/events.ts';
import type { FailureCode } from '../contract/failure.ts';
import { RunRequest } from './run-request.ts';

export const ToApp = z.discriminatedUnion('type', [
  /** `env` is the part of the command's environment that Belay reads. */
  z.strictObject({ type: z.literal('start'), order: RunRequest, env: z.record(z.string(), z.string()) }),
  z.strictObject({ type: z.literal('call'), name: z.string(), input: z.unknown() }),
  z.strictObject({ type: z.literal('cancel') }),
  z.strictObject({ type: z.literal('end'), status: z.enum(['done', 'stopped', 'parked']) }),
  z.strictObject({ type: z.literal('keyring') }),
  /** `belay import` has written to the store. It carries nothing, and starts no import. */
  z.strictObject({ type: z.literal('imported') }),
]);
export type ToApp = z.infer<typeof ToApp>;

const Stamp = z.object({ type: z.string(), run: z.string(), conversation: z.string(), at: z.number() });

export const ToCommand = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('started') }),
  z.strictObject({ type: z.literal('refused'), message: z.string(), isUsage: z.boolean() }),
  z.strictObject({ type: z.literal('event'), event: z.custom<RunEvent>((event) => Stamp.safeParse(event).success) }),
  z.strictObject({
    type: z.literal('result'),
    ok: z.boolean(),
    code: z.custom<FailureCode>((code) => typeof code === 'string').optional(),
    text: z.string(),
    image: z.base64().optional(),
  }),
  z.strictObject({ type: z.literal('ended') }),
  z.strictObject({ type: z.literal('shown') }),
  z.strictObject({ type: z.literal('keyring'), available: z.boolean() }),
]);
export type ToCommand = z.infer<typeof ToCommand>;
