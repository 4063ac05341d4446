import { quote } from '../base/text.ts';
import { type Capability, capabilityTable } from '../config/capabilities.ts';
import { Refusal } from '../contract/failure.ts';
import { unreadableInput } from '../model/model.ts';
import { acting } from './acting.ts';
import { attachmentTools } from './attachment-tools.ts';
import { clickEach } from './batch.ts';
import { filling } from './filling.ts';
import { human } from './human.ts';
import { keyboard } from './keyboard.ts';
import { moving } from './moving.ts';
import type { Plugin } from './plugin.ts';
import { inputSchemaOf } from './schema.ts';
import { seeing } from './seeing.ts';
import type { Tool } from './tool.ts';
import { unknownOptions } from './unknown-options.ts';

/** The tools that need no opt-in. To add one, declare it with `tool()` and list it here. */
export const coreTools: readonly Tool[] = [
  ...seeing,
  ...moving,
  ...acting,
  clickEach,
  ...keyboard,
  ...filling,
  ...human,
];

const declaredBy = (plugins: Plugin[]): Tool[] => [...coreTools, ...plugins.flatMap(({ tools }) => tools ?? [])];

const missingCapability = (
  { capability, alsoNeeds = [] }: Tool,
  capabilities: readonly Capability[],
): Capability | undefined => [capability, ...alsoNeeds].find((needed) => !capabilities.includes(needed));

export function enabledTools(capabilities: readonly Capability[], plugins: Plugin[], hasAttachments = false): Tool[] {
  const candidates = [...declaredBy(plugins), ...(hasAttachments ? attachmentTools : [])];
  return candidates.filter((tool) => !missingCapability(tool, capabilities));
}

/** Throws a `Refusal` for a tool that is unknown or off. An opt-in that is off is never loaded, but its row names its tools. */
export function findTool(name: string, capabilities: readonly Capability[], plugins: Plugin[] = []): Tool {
  const tool = [...declaredBy(plugins), ...attachmentTools].find((tool) => tool.name === name);
  const off = tool
    ? missingCapability(tool, capabilities)
    : capabilityTable.find(({ tools }) => tools?.includes(name))?.name;
  if (off) throw new Refusal('capability_off', `${name} needs the ${off} capability, which is off. Go on without it.`);
  if (tool) return tool;
  const names = enabledTools(capabilities, plugins).map((tool) => tool.name);
  throw new Refusal('unknown_tool', `There is no tool ${quote(name)}. Use one of: ${names.join(', ')}.`);
}

export function parseInput(tool: Tool, input: unknown): Record<string, unknown> {
  const refusal = (problem: string) =>
    new Refusal('bad_input', `${problem}. Correct the input and call ${tool.name} again.`);
  if (Object.hasOwn(input ?? {}, unreadableInput)) throw refusal('The input was not valid JSON');
  const parsed = tool.input.safeParse(withoutNulls(input ?? {}));
  const issues = [...unknownOptions(input, inputSchemaOf(tool.input)), ...(parsed.error?.issues ?? [])];
  if (parsed.success && issues.length === 0) return parsed.data;
  const problems = issues.slice(0, 5).map(({ path, message }) => `${path.join('.') || 'input'}: ${message}`);
  throw refusal(problems.join('; '));
}

// Models often write null for an option that they mean to leave out.
function withoutNulls(input: unknown): unknown {
  return JSON.parse(JSON.stringify(input), (_, value) => value ?? undefined);
}
