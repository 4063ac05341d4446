import { type Config, readConfig, UsageError } from '../config/environment.ts';
import type { OriginPattern } from '../gate/origins.ts';
import type { Order } from './order.ts';

/** The settings for a command's run in the app: the command's own model and timeouts, and the stricter policy. */
export function combine(app: Config, env: Record<string, string>, order: Order): Config {
  const own = readConfig(env);
  const endpoint = own.key || env.ANTHROPIC_BASE_URL?.trim() ? own.endpoint : app.endpoint;
  return {
    ...own,
    home: app.home,
    endpoint,
    key: own.key ?? (endpoint === app.endpoint ? app.key : undefined),
    openai: own.openai.key || env.OPENAI_BASE_URL?.trim() ? own.openai : app.openai,
    capabilities: own.capabilities.filter((capability) => app.capabilities.includes(capability)),
    allowed: allowList(app.allowed, own.allowed, order),
    blocked: [...app.blocked, ...own.blocked],
    hooks: [...new Set([...app.hooks, ...own.hooks])],
    maxSteps: Math.min(app.maxSteps, own.maxSteps),
    maxCost: Math.min(app.maxCost, own.maxCost),
  };
}

/** For an MCP client, no list at all means the open web, which must not come of narrowing one. */
function allowList(app: Config['allowed'], own: Config['allowed'], order: Order): Config['allowed'] {
  if (app.length === 0) return own;
  const within = (some: Config['allowed'], others: Config['allowed']): OriginPattern[] =>
    some.filter((pattern) => others.some((other) => covers(other, pattern)));
  const shared = [...within(own, app), ...within(app, own)];
  if (shared.length > 0 || order.kind !== 'client' || order.allow) return shared;
  if (own.length === 0) return app;
  throw new UsageError(
    'BELAY_ALLOWED_ORIGINS has nothing in common with the list that the open app started with. Quit the app, or use --allow.',
  );
}

function covers(wide: OriginPattern, narrow: OriginPattern): boolean {
  const isSameHost = wide.host === narrow.host && wide.subdomains === narrow.subdomains;
  return (
    (isSameHost || (wide.subdomains && narrow.host.endsWith(`.${wide.host}`))) &&
    (wide.scheme === undefined || wide.scheme === narrow.scheme) &&
    (wide.port === '*' || wide.port === narrow.port)
  );
}
