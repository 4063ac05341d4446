import { z } from 'zod';
import { UserMessage } from '../contract/messages.ts';
import { ParameterValues } from '../contract/routines.ts';

const Profile = z.string().min(1).max(80).optional();
const LookOnly = z.boolean().optional();

/** What a command asks for. */
export const RunRequest = z.discriminatedUnion('kind', [
  z.strictObject({
    kind: z.literal('run'),
    task: UserMessage.shape.text,
    url: z.url({ protocol: /^https?$/ }).optional(),
    profile: Profile,
    model: z.string().min(1).optional(),
    lookOnly: LookOnly,
  }),
  z.strictObject({
    kind: z.literal('resume'),
    run: z.string(),
    /** The one answer that a command can give: to a question that is stored, never to one that is open. */
    answer: z.union([z.enum(['approve', 'deny']), UserMessage]).optional(),
  }),
  z.strictObject({ kind: z.literal('routine'), name: z.string(), values: ParameterValues }),
  z.strictObject({ kind: z.literal('scheduled'), name: z.string() }),
  z.strictObject({ kind: z.literal('watch'), name: z.string() }),
  /** A run whose calls come from an MCP client. `allow` adds origins to its allow list. */
  z.strictObject({
    kind: z.literal('client'),
    name: z.string(),
    profile: Profile,
    allow: z.string(),
    lookOnly: LookOnly,
  }),
]);
export type RunRequest = z.infer<typeof RunRequest>;
