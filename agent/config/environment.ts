import { type Hook, hooks } from '../gate/action.ts';
import { type OriginPattern, parseOrigins } from '../gate/origins.ts';
import { defaultEndpoint, defaultOpenaiEndpoint } from '../model/defaults.ts';
import { defaultSearch, parseAddress } from './address.ts';
import { type Capability, defaultCapabilities, plannedCapabilities } from './capabilities.ts';
import { homeFolder } from './home.ts';

/** Bad usage or configuration. The message says what to do. */
export class UsageError extends Error {}

export interface Config {
  home: string;
  chrome?: string;
  key?: string;
  endpoint: string;
  /** For models whose id starts with `openai:`. */
  openai: { key?: string; endpoint: string };
  capabilities: readonly Capability[];
  allowed: readonly OriginPattern[];
  blocked: readonly OriginPattern[];
  hooks: readonly Hook[];
  /** The search engine's address, with `%s` for the words. */
  search: string;
  actionMs: number;
  loadMs: number;
  approvalMs: number;
  maxSteps: number;
  /** In US dollars. */
  maxCost: number;
}

const hour = 3_600_000;

/** Read once, at start. A value that cannot be understood stops the start rather than falling back to a default. */
export function readConfig(env: NodeJS.ProcessEnv): Config {
  return {
    home: homeFolder(env),
    chrome: env.BELAY_CHROME || undefined,
    key: env.ANTHROPIC_API_KEY?.trim() || undefined,
    endpoint: address(env, 'ANTHROPIC_BASE_URL') ?? defaultEndpoint,
    openai: {
      key: env.OPENAI_API_KEY?.trim() || undefined,
      endpoint: address(env, 'OPENAI_BASE_URL') ?? defaultOpenaiEndpoint,
    },
    capabilities: capabilities(env),
    allowed: readOrigins('BELAY_ALLOWED_ORIGINS', env.BELAY_ALLOWED_ORIGINS),
    blocked: readOrigins('BELAY_BLOCKED_ORIGINS', env.BELAY_BLOCKED_ORIGINS),
    hooks: names(env, 'BELAY_CONFIRM', hooks),
    search: search(env),
    actionMs: amount(env, 'BELAY_ACTION_TIMEOUT_MS', hour) ?? 5000,
    loadMs: 30_000,
    approvalMs: amount(env, 'BELAY_APPROVAL_TIMEOUT_MS', hour) ?? 120_000,
    maxSteps: amount(env, 'BELAY_MAX_STEPS', 100_000) ?? 500,
    maxCost: amount(env, 'BELAY_MAX_COST', 100_000) ?? 10,
  };
}

export function readOrigins(source: string, list = ''): OriginPattern[] {
  try {
    return parseOrigins(list);
  } catch (error) {
    throw new UsageError(`${source}: ${(error as Error).message}`);
  }
}

const listed = (value: string): string[] => value.split(',').flatMap((entry) => entry.trim().toLowerCase() || []);

function names<Name extends string>(env: NodeJS.ProcessEnv, variable: string, known: readonly Name[]): readonly Name[] {
  const value = env[variable];
  if (value === undefined) return known;
  const chosen = listed(value);
  const unknown = chosen.find((entry) => !known.some((name) => name === entry));
  if (unknown) throw new UsageError(`${variable}: "${unknown}" is unknown. The known names are ${known.join(', ')}.`);
  return known.filter((name) => chosen.includes(name));
}

function capabilities(env: NodeJS.ProcessEnv): readonly Capability[] {
  const planned = listed(env.BELAY_CAPABILITIES ?? '').find((name) => plannedCapabilities.includes(name));
  if (planned) throw new UsageError(`BELAY_CAPABILITIES: "${planned}" is not available in this version.`);
  return names(env, 'BELAY_CAPABILITIES', defaultCapabilities);
}

function amount(env: NodeJS.ProcessEnv, variable: string, most: number): number | undefined {
  const value = env[variable]?.trim();
  if (!value) return undefined;
  if (Number(value) > 0 && Number(value) <= most) return Number(value);
  throw new UsageError(`${variable} must be a number above 0 and at most ${most}, not "${value}".`);
}

function address(env: NodeJS.ProcessEnv, variable: string): string | undefined {
  const value = env[variable]?.trim();
  if (!value) return undefined;
  if (/^https?:\/\//i.test(value) && parseAddress(value)) return value;
  throw new UsageError(`${variable} must be an address that starts with https:// or http://.`);
}

function search(env: NodeJS.ProcessEnv): string {
  const template = address(env, 'BELAY_SEARCH_URL') ?? defaultSearch;
  if (!template.includes('%s')) throw new UsageError('BELAY_SEARCH_URL needs %s where the words go.');
  return template;
}
