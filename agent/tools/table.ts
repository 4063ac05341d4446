import { z } from 'zod';
import type { Capability } from '../config/capabilities.ts';
import { Refusal } from '../contract/failure.ts';
import { quote } from '../contract/text.ts';
import { unreadableInput } from '../model/model.ts';
import { acting } from './acting.ts';
import { filling } from './filling.ts';
import { human } from './human.ts';
import { moving } from './moving.ts';
import { seeing } from './seeing.ts';
import type { Tool } from './tool.ts';

export const tools: readonly Tool[] = [...seeing, ...moving, ...acting, ...filling, ...human];

export interface ToolListing {
  name: string;
  description: string;
  schema: { type: 'object'; [keyword: string]: unknown };
}

/** The tools that are on, as the model and MCP clients are told of them. */
export function listTools(capabilities: readonly Capability[]): ToolListing[] {
  return tools
    .filter(({ capability }) => capabilities.includes(capability))
    .map(({ name, description, input }) => {
      const { $schema: _, ...schema } = z.toJSONSchema(input, { io: 'input' });
      return { name, description, schema: { ...schema, type: 'object' } };
    });
}

export function findTool(name: string, capabilities: readonly Capability[]): Tool {
  const found = tools.find((tool) => tool.name === name);
  if (!found) {
    const names = listTools(capabilities).map((tool) => tool.name);
    throw new Refusal('unknown_tool', `There is no tool ${quote(name)}. Use one of: ${names.join(', ')}.`);
  }
  if (!capabilities.includes(found.capability))
    throw new Refusal(
      'capability_off',
      `${name} needs the ${found.capability} capability, which is off. Go on without it.`,
    );
  return found;
}

export function parseInput(tool: Tool, input: unknown): Record<string, unknown> {
  const refusal = (problem: string) =>
    new Refusal('bad_input', `${problem}. Correct the input and call ${tool.name} again.`);
  if (Object.hasOwn(input ?? {}, unreadableInput)) throw refusal('The input was not valid JSON');
  const parsed = tool.input.safeParse(withoutNulls(input ?? {}));
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues
    .slice(0, 5)
    .map(({ path, message }) => `${path.join('.') || 'input'}: ${message}`);
  throw refusal(problems.join('; '));
}

// Models often write null for an option that they mean to leave out.
function withoutNulls(input: unknown): unknown {
  return JSON.parse(JSON.stringify(input), (_, value) => value ?? undefined);
}
