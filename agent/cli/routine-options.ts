import { type Command, InvalidArgumentError, type Option } from 'commander';
import { type ParameterValues, Schedule, weekdays } from '../contract/routines.ts';

function pairs(typed: string, earlier: ParameterValues = []): ParameterValues {
  const [, name, value] = /^([^=]+)=(.*)$/s.exec(typed) ?? [];
  if (name && value !== undefined) return [...earlier, { name, value }];
  throw new InvalidArgumentError('Write it as name=value.');
}

function stepNumbers(typed: string, earlier: number[] | boolean = []): number[] {
  if (!/^[1-9]\d*$/.test(typed)) throw new InvalidArgumentError("Give a step's number, from 1.");
  return [...(Array.isArray(earlier) ? earlier : []), Number(typed)];
}

function ofSteps(typed: string, earlier: ParameterValues = []): ParameterValues {
  if (!/^[1-9]\d*=/.test(typed))
    throw new InvalidArgumentError("Begin with a step's number, from 1, and an equals sign.");
  return pairs(typed, earlier);
}

const withAllowances = (command: Command): Command =>
  command
    .option('--allow-sites', 'let it open all of its sites without asking')
    .option('--allow-downloads', 'let it download from its sites without asking')
    .option('--allow-writes', 'let it make routine writes there; paying, sending and deleting still ask');

export function schedule(typed: string): Schedule {
  const [, rhythm, on, time = '09:00'] =
    /^(\w+)(?: ([a-z]{3,}|\d\d?))?(?: (\d\d?:\d\d))?$/.exec(typed.trim().toLowerCase()) ?? [];
  const weekday = weekdays.findIndex((name) => name.toLowerCase().startsWith(on ?? 'mon'));
  const when = rhythm === 'weekly' ? { weekday } : { day: Number(on ?? 1) };
  const parsed = Schedule.safeParse({ rhythm, time: time.padStart(5, '0'), ...when });
  if (parsed.success && (!on || rhythm === 'weekly' || rhythm === 'monthly')) return parsed.data;
  throw new InvalidArgumentError(
    'Write hourly, "daily 09:00", "weekdays 09:00", "weekly mon 09:00" or "monthly 1 09:00" (days 1 to 28).',
  );
}

export function addRoutineCommands(belay: Command, { headless, json }: Record<'headless' | 'json', Option>): void {
  const routine = belay.command('routine').description('save a finished run, and replay it with no model');
  const actions = () => import('./routine.ts');
  withAllowances(routine.command('save'))
    .description('save a finished run, with the turns before it, as a routine')
    .argument('<run>', 'its id, from `belay runs`')
    .argument('<name>', 'what to call the routine')
    .option('--param <name=text>', 'make a parameter of text that the run typed, chose or found a row by', pairs)
    .option(
      '--newest [step]',
      'use the row with the newest date: in this step, or in each with a dated row',
      stepNumbers,
    )
    .option('--first <step>', 'use the first row in this step', stepNumbers)
    .option('--last-turn', 'leave out the earlier turns of its conversation')
    .option('--schedule <when>', 'run it while the app is open, such as "weekly mon 09:00"', schedule)
    .addOption(json)
    .action(async (run, name, options) => (await actions()).save(run, name, options));
  routine
    .command('run')
    .description('replay a routine')
    .argument('<name>', 'its name, from `belay routine list`')
    .option('--param <name=value>', 'the value of a parameter for this run; can be repeated', pairs)
    .addOption(headless)
    .addOption(json)
    .action(async (name, options) => (await actions()).run(name, options));
  routine
    .command('list')
    .description('list routines, with their steps')
    .addOption(json)
    .action(async (options) => (await actions()).list(options));
  const edits = () => import('./routine-edits.ts');
  routine
    .command('rename')
    .description('give a routine another name')
    .argument('<name>', 'its name')
    .argument('<new-name>', 'what to call it from now on')
    .action(async (name, newName) => (await edits()).rename(name, newName));
  withAllowances(routine.command('edit'))
    .description('change steps, by their numbers in `belay routine list`; allowances must then be given again')
    .argument('<name>', 'its name')
    .option('--remove <step>', 'remove this step', stepNumbers)
    .option('--move <step=place>', 'move this step to that place among those that remain', ofSteps)
    .option('--text <step=text>', 'change what this step types, chooses or searches for', ofSteps)
    .option('--address <step=url>', 'change the address that this step opens', ofSteps)
    .option('--remove-param <name...>', 'remove a parameter')
    .addOption(json)
    .action(async (name, options) => (await edits()).edit(name, options));
  withAllowances(routine.command('accept'))
    .description('save a step that the agent has proposed; allowances must then be given again')
    .argument('<name>', "the routine's name")
    .argument('<proposal>', 'its id, which `belay routine list` shows with the old and the new step')
    .addOption(json)
    .action(async (name, id, options) => (await edits()).accept(name, id, options));
  routine
    .command('dismiss')
    .description('discard a step that the agent has proposed')
    .argument('<name>', "the routine's name")
    .argument('<proposal>', 'its id')
    .action(async (name, id) => (await edits()).dismiss(name, id));
  routine
    .command('delete')
    .description('delete a routine')
    .argument('<name>', 'its name')
    .action(async (name) => (await actions()).remove(name));
}
