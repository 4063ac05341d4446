import type { Command, Option } from 'commander';
import { nonEmptyText, webAddress } from './argument-parsers.ts';
import { schedule } from './routine-options.ts';

export function addWatchCommands(belay: Command, options: Record<'headless' | 'json' | 'profile', Option>): void {
  const watch = belay.command('watch').description('watch a page for changes, look-only');
  const actions = () => import('./watch.ts');
  const command = (name: string): Command => watch.command(name).addOption(options.headless).addOption(options.json);
  command('add')
    .description('add a watch; its first check sets the baseline')
    .argument('<name>', 'what to call the watch')
    .requiredOption('--url <url>', 'the page', webAddress)
    .addOption(options.profile)
    .option('--schedule <when>', 'when the open app checks it, such as "daily 09:00" (default: hourly)', schedule)
    .option('--task <text>', 'what to ask the model when the page has changed', nonEmptyText)
    .action(async (name, options) => (await actions()).add(name, options));
  command('check')
    .description('look once; the last line is JSON, with "changed"')
    .argument('<name>', 'its name, from `belay watch list`')
    .action(async (name, options) => (await actions()).check(name, options));
  command('list')
    .description('list watches')
    .action(async (options) => (await actions()).list(options));
  command('delete')
    .description('delete a watch, and the page text that it kept')
    .argument('<name>', 'its name')
    .action(async (name, options) => (await actions()).remove(name, options));
}
