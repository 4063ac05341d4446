import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { readConfig, readOrigins } from '../config/environment.ts';
import { readCallLimit } from '../mcp/call-limit.ts';
import { ToolServer } from '../mcp/server.ts';
import { say } from '../programs/output.ts';
import { headlessRunner } from './headless-runner.ts';
import { standardInput } from './standard-input.ts';
import { checkAndWarn } from './startup-checks.ts';
import { withStore } from './store.ts';
import { windowRunner } from './window-runner.ts';

interface Options {
  profile?: string;
  allow?: string[];
  headless?: boolean;
  lookOnly?: boolean;
  callTimeout?: string;
}

export async function serveMcp(options: Options): Promise<void> {
  const { profile, headless, lookOnly } = options;
  const callMs = readCallLimit(options.callTimeout);
  const environment = readConfig(process.env);
  const config = await checkAndWarn(environment);
  const allow = options.allow?.join(',') ?? '';
  const allowed = [...config.allowed, ...readOrigins('--allow', allow)];
  const tools = new ToolServer(config, { profile, allow, lookOnly }, callMs, (person) =>
    headless ? headlessRunner(environment, person, config.capabilities) : windowRunner(environment),
  );
  // Fails now, rather than at the first call, if the store does not open.
  withStore(config.home, () => {});
  if (profile && allowed.length === 0)
    say(
      'belay: --profile applies only to allowed origins, and there are none. Add --allow ORIGIN to be signed in there.',
    );

  const disconnected = new Promise<'done' | 'stopped'>((resolve) => {
    for (const event of ['end', 'error']) standardInput().once(event, () => resolve('done'));
    tools.server.onclose = () => resolve('stopped');
    process.stdout.once('error', () => resolve('done'));
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => resolve('stopped'));
  });
  await tools.server.connect(new StdioServerTransport(standardInput()));
  const status = await disconnected;
  await tools.close(status);
  process.exitCode = status === 'done' ? 0 : 1;
}
