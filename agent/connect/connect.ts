import fs from 'node:fs';
import { clip } from '../base/text.ts';
import { UsageError } from '../base/usage-error.ts';
import { type ClientId, type ConnectReport, clients } from '../contract/clients.ts';
import { findProgram, loginShellVariables } from '../programs/find.ts';
import { runProgram } from '../programs/run.ts';
import { type ClientDefinition, knownClients } from './clients.ts';
import { ConfigFile } from './config-file.ts';
import { type Installation, launchCommandFor } from './launch-command.ts';
import { changesBetween, describeChange, type ServerEntry, type StdioEntry, withLaunch } from './server-entry.ts';

const commandWaitMs = 60_000;

/** An app that is opened from a dock lacks the variables with which a shell's profile moves a client's folder. */
export async function adoptClientFolders(): Promise<void> {
  const variables = await loginShellVariables();
  for (const name of ['CLAUDE_CONFIG_DIR', 'CODEX_HOME']) if (variables[name]) process.env[name] ||= variables[name];
}

/** Whether the file still has Belay's entry. One that cannot be read starts no server. */
export function isRegistered(id: ClientId, file: string): boolean {
  try {
    return new ConfigFile({ ...knownClients[id](process.env), file }).entry !== undefined;
  } catch (error) {
    if (error instanceof UsageError) return false;
    throw error;
  }
}

/** Registers `belay mcp`, followed by `flags`, for all of the person's projects in this client. */
export async function connectClient(
  id: ClientId,
  installation: Installation,
  flags: string[] = [],
): Promise<ConnectReport> {
  const client = knownClients[id](process.env);
  const launch = launchCommandFor(installation, process.env);
  const wanted = (present: ServerEntry = {}): StdioEntry => client.complete(withLaunch(present, launch, flags));
  const hasFolder = fs.existsSync(client.folder);

  const before = new ConfigFile(client);
  // Read now, so that one that does not parse is found before anything is written.
  const others = (client.otherFiles ?? []).map((file) => ({ file, config: new ConfigFile({ ...client, file }) }));
  const command = before.entry ? undefined : await addWithOwnCommand(client, before.text, wanted());
  // Read again: the command has no options for some of the entry, such as Codex's timeouts.
  const now = new ConfigFile(client);
  const entry = wanted(now.entry);
  now.save(entry);

  const changes = changesBetween(before.entry ?? { env: {} }, entry).flatMap(describeChange);
  for (const { file, config } of others) {
    if (changesBetween(config.entry, wanted(config.entry)).length > 0) changes.push(`+ also in ${file}`);
    config.save(wanted(config.entry));
  }
  const outcome = !before.entry ? 'added' : changes.length > 0 ? 'updated' : 'unchanged';
  const warnings = warningsAbout(clients[id].name, entry, hasFolder || command !== undefined);
  if (entry.args.includes('--headless') && !flags.includes('--headless'))
    warnings.push(`The entry has --headless, so no window will open. Remove that from ${client.file} to watch.`);
  return { client: id, outcome, file: client.file, command, changes, warnings };
}

/** Gives the command's name, or nothing if the file is to be edited instead. */
async function addWithOwnCommand(
  { add }: ClientDefinition,
  text: string,
  entry: StdioEntry,
): Promise<string | undefined> {
  if (!add || add.wouldDamage?.(text)) return undefined;
  const program = await findProgram(add.program);
  if (!program) return undefined;
  const name = [add.program, ...add.subcommand].join(' ');
  const args = [...add.subcommand, ...add.args(entry)];
  const { failed, timedOut, stdout, stderr } = await runProgram(program, args, { waitMs: commandWaitMs });
  if (!failed) return name;
  // A refusal may be an administrator's policy, so the file is not edited behind it.
  const reason = timedOut ? 'It did not finish in time.' : clip((stderr || stdout).trim(), 1000);
  throw new Error(`\`${name}\` failed. ${reason || `Check that ${program.file} starts, and connect again.`}`);
}

function warningsAbout(name: string, { enabled, disabled }: StdioEntry, isInstalled: boolean): string[] {
  const warnings = [];
  if (!isInstalled) warnings.push(`${name} does not seem to be installed. It will find Belay once it is.`);
  if (enabled === false || disabled === true) warnings.push(`Belay's entry is switched off. Switch it on in ${name}.`);
  return warnings;
}
