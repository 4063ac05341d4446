import { Argument, Command, CommanderError, Option } from 'commander';
import { version } from '../../package.json';
import { UsageError } from '../base/usage-error.ts';
import { clientIds } from '../contract/clients.ts';
import { browserIds } from '../contract/import.ts';
import { complain, flush, survivePipes } from '../programs/output.ts';
import { StoreError } from '../store/store-error.ts';
import { addressOrCommand, hostList, nonEmptyText, profileName, repeatedText, webAddress } from './argument-parsers.ts';
import { addBench } from './bench.ts';
import { addRoutineCommands } from './routine-options.ts';
import { addScheduleCommands } from './schedule-options.ts';
import { addSecretCommands } from './secret-options.ts';
import { addWatchCommands } from './watch-options.ts';

const notes = `
Exit status: 0 done, 1 failed or stopped, 2 bad usage or configuration, 3 parked.

Environment:
  ANTHROPIC_API_KEY, ANTHROPIC_BASE_URL          the model
  OPENAI_API_KEY, OPENAI_BASE_URL                a model named as openai:ID
  BELAY_OPENAI_API                               responses or chat
  ANTHROPIC_WORKSPACE_ID                         the workspace, for a key that needs one
  BELAY_HOME                                     where all data lives
  BELAY_CHROME                                   the browser for --headless
  BELAY_CAPABILITIES                             the groups of tools that are on
  BELAY_ALLOWED_ORIGINS, BELAY_BLOCKED_ORIGINS   origins or wildcards, separated by commas
  BELAY_CONFIRM                                  the confirmation hooks that ask
  BELAY_ACTION_TIMEOUT_MS                        the deadline for a page operation
  BELAY_APPROVAL_TIMEOUT_MS                      the time to answer a question
  BELAY_MAX_STEPS, BELAY_MAX_COST                the limits of a run
  BELAY_SEARCH_URL                               the search engine, with %s for the words
  BELAY_OPERATOR_SOCKET, BELAY_OPERATOR_TOKEN    the operator's daemon
  BELAY_WORKSPACE                                the folder for the agent's files
  BELAY_ATTACH_CDP                               your own Chrome: chrome, chromium, its data folder or its address
  BELAY_CAPTCHA_URL, BELAY_CAPTCHA_KEY           your captcha service
  BELAY_DISABLE_WEB_SECURITY                     1 turns off the same-origin policy in fresh profiles

Example:
  belay run "Which plan is cheapest?" --url example.com/pricing --headless`;

const headless = new Option('--headless', "use an installed Chrome or Chromium instead of the app's window");
const json = new Option('--json', 'print one JSON object a line');
const lookOnly = new Option('--look-only', 'refuse every change, and ask nothing about it');
const profile = new Option('--profile <name>', 'use the sign-ins of this profile, made on first use').argParser(
  profileName,
);

/** Each command loads its own code, so that none waits for what only another needs. */
function defineCommands(): Command {
  const belay = new Command('belay')
    .description('A browser with an agent that stays safe when the model believes a hostile page.')
    .version(version)
    .addHelpText('after', notes)
    .helpCommand(true)
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({
      outputError: (text) => complain(`${text.replace(/^error: /, '').trim()} See \`belay --help\`.`),
    })
    .usage('[url | command] [options]')
    .argument('[url]', 'open the app, with this address in a tab', addressOrCommand)
    .action(async (url) => (await import('./window-runner.ts')).openApp(url));
  belay
    .command('run')
    .description('run one task')
    .argument('<task>', 'what to do, in quotes', nonEmptyText)
    .option('--url <url>', 'the address to start on', webAddress)
    .addOption(profile)
    .option('--model <id>', 'the model, instead of the one in Settings', nonEmptyText)
    .addOption(lookOnly)
    .addOption(headless)
    .addOption(json)
    .action(async (task, options) => (await import('./run.ts')).run(task, options));
  belay
    .command('runs')
    .description('list runs, newest first')
    .addOption(json)
    .action(async (options) => (await import('./runs.ts')).listRuns(options));
  belay
    .command('resume')
    .description('continue a parked, failed or interrupted run, in the browser where it began')
    .argument('<run>', 'its id, from `belay runs`')
    .addOption(new Option('--approve', 'say yes to its stored question').conflicts(['deny', 'answer']))
    .addOption(new Option('--deny', 'say no to it').conflicts('answer'))
    .option('--answer <text>', "answer the model's own question", nonEmptyText)
    .addOption(headless)
    .addOption(json)
    .action(async (id, options) => (await import('./run.ts')).resume(id, options));
  belay
    .command('mcp')
    .description('serve the tools to an MCP client over standard input and output')
    .addOption(profile)
    .option('--allow <origin>', 'limit the scope to this origin or wildcard; can be repeated', repeatedText)
    .option('--call-timeout <ms>', "end each call after this long; keep it below the client's own timeout")
    .addOption(lookOnly)
    .addOption(headless)
    .action(async (options) => (await import('./mcp.ts')).serveMcp(options));
  belay
    .command('connect')
    .description('register `belay mcp` with an MCP client, for all your projects')
    .addArgument(new Argument('<client>', 'the MCP client').choices(clientIds))
    .addOption(headless)
    .addOption(json)
    .action(async (client, options) => (await import('./connect.ts')).connect(client, options));
  belay
    .command('import')
    .description('bring in bookmarks, history and chosen sign-ins from another browser')
    .addArgument(new Argument('<browser>', 'the other browser').choices(browserIds))
    .option(
      '--source <folder>',
      'its profile, or the folder of all its profiles (default: the usual place)',
      nonEmptyText,
    )
    .option('--profile <name>', 'the profile to import into, made on first use (default: Personal)', profileName)
    .option('--sites <hosts>', 'the sites to stay signed in to, separated by commas (default: none)', hostList)
    .option('--headless', 'changes nothing: the window and headless runs both get what is imported')
    .addOption(json)
    .action(async (browser, options) => (await import('./import.ts')).importBrowser(browser, options))
    .command('passwords')
    .description('bring in passwords from the CSV file of a browser, Bitwarden or 1Password')
    .argument('<file>', 'the exported file', nonEmptyText)
    .option('--profile <name>', 'the profile to import into, made on first use (default: Personal)', profileName)
    .option('--replace', "where an account has another password in Belay, take the file's")
    .option('--headless', 'changes nothing')
    .addOption(json)
    .action(async (file, options) => (await import('./import-passwords.ts')).importPasswordFile(file, options));
  addRoutineCommands(belay, { headless, json });
  addScheduleCommands(belay, { headless, json, profile });
  addWatchCommands(belay, { headless, json, profile });
  addSecretCommands(belay, json);
  addBench(belay);
  belay
    .command('operator')
    .description('answer the questions of runs that have operator-channel on')
    .option('--frames <folder>', 'keep the latest picture of each run in this folder (live-view)', nonEmptyText)
    .action(async (options) => (await import('./operator-daemon.ts')).serveOperator(options));
  belay
    .command('diagnostics')
    .description('show p50 and p95 for each tool, or search the diagnostics log')
    .option('--search <words>', 'list the lines that hold these words', nonEmptyText)
    .addOption(json)
    .action(async (options) => (await import('./diagnostics.ts')).printReport(options));
  belay
    .command('doctor')
    .description('check the browser, the model, the keyring and the store')
    .option('--reset <name>', 'first put damaged settings back to their defaults', nonEmptyText)
    .action(async (options) => (await import('./doctor.ts')).doctor(options));
  return belay;
}

export async function main(args: string[]): Promise<void> {
  survivePipes();
  // As in the app: an unhandled rejection is reported, and does not end the run.
  process.on('unhandledRejection', complain);
  try {
    await defineCommands().parseAsync(args, { from: 'user' });
  } catch (error) {
    process.exitCode = reportError(error);
  }
  await flush();
  process.exit();
}

/** Returns the exit status. */
function reportError(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  complain(error);
  return error instanceof UsageError || error instanceof StoreError ? 2 : 1;
}
