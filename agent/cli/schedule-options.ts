import { type Command, InvalidArgumentError, Option } from 'commander';
import { CostLimit, usualCostLimit } from '../contract/schedules.ts';
import { nonEmptyText, webAddress } from './argument-parsers.ts';
import { schedule } from './routine-options.ts';

function dollars(typed: string): number {
  const parsed = CostLimit.safeParse(/^\$?\d*\.?\d+$/.test(typed) ? Number(typed.replace('$', '')) : undefined);
  if (parsed.success) return parsed.data;
  throw new InvalidArgumentError('Give US dollars, such as 0.50: above 0 and at most 100000.');
}

const when = (): Option => new Option('--schedule <when>', 'such as "weekdays 07:30"').argParser(schedule);
const costLimit = new Option(
  '--cost-limit <dollars>',
  `end a run that has cost this much; at first ${usualCostLimit}`,
).argParser(dollars);

export function addScheduleCommands(belay: Command, shared: Record<'headless' | 'json' | 'profile', Option>): void {
  const { headless, json, profile } = shared;
  const group = belay.command('schedule').description('have the model do a task on a schedule, while the app is open');
  const actions = () => import('./schedule.ts');
  const onTask = (name: string, description: string): Command =>
    group.command(name).description(description).argument('<name>', "the task's name");
  const lookOnly = new Option('--look-only', 'refuse every change, in place of waiting for your answer');
  onTask('add', 'put a task on a schedule')
    .argument('<task>', 'what to do, in quotes', nonEmptyText)
    .addOption(when().makeOptionMandatory())
    .option('--url <url>', 'the address to start on', webAddress)
    .addOption(profile)
    .addOption(costLimit)
    .addOption(lookOnly)
    .addOption(json)
    .action(async (name, task, options) => (await actions()).add(name, task, options));
  group
    .command('save')
    .description("put an earlier run's task on a schedule, with what you allowed it to read and carry")
    .argument('<run>', 'its id, from `belay runs`')
    .argument('<name>', 'what to call the task')
    .addOption(when().makeOptionMandatory())
    .addOption(costLimit)
    .addOption(lookOnly)
    .addOption(json)
    .action(async (run, name, options) => (await actions()).save(run, name, options));
  group
    .command('list')
    .description('list scheduled tasks, with their last results')
    .addOption(json)
    .action(async (options) => (await actions()).list(options));
  onTask('run', 'run one now')
    .addOption(headless)
    .addOption(json)
    .action(async (name, options) => (await actions()).run(name, options));
  onTask('edit', 'change one')
    .option('--name <name>', 'its new name')
    .option('--task <task>', 'its new words', nonEmptyText)
    .addOption(when())
    .addOption(costLimit)
    .addOption(lookOnly)
    .option('--no-look-only', 'let it ask about changes again')
    .addOption(json)
    .action(async (name, options) => (await actions()).edit(name, options));
  onTask('pause', 'give one no more turns').action(async (name) => (await actions()).pause(name, true));
  onTask('resume', 'end its pause').action(async (name) => (await actions()).pause(name, false));
  onTask('delete', 'delete one').action(async (name) => (await actions()).remove(name));
}
