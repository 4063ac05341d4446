// Where each MCP client keeps its configuration, and what it needs in its entry for Belay.
import os from 'node:os';
import path from 'node:path';
import { homeFolder } from '../config/home.ts';
import { maxLimits } from '../contract/calls/settings.ts';
import type { ClientId } from '../contract/clients.ts';
import type { ConfigLocation } from './config-file.ts';
import { hasComments, json, jsonc } from './json.ts';
import { type StdioEntry, serverName } from './server-entry.ts';
import { toml } from './toml.ts';
import { findVsCode } from './vscode-profiles.ts';

export interface ClientDefinition extends ConfigLocation {
  /** A folder that the client creates on its first start, and so a sign that it is installed. */
  folder: string;
  /** Those of its further profiles, each of which needs the entry too. */
  otherFiles?: string[];
  /** Adds what this client needs beyond the command. */
  complete(entry: StdioEntry): StdioEntry;
  /** The client's own command for adding an entry. None can update one: it refuses, or drops the person's additions. */
  add?: {
    program: string;
    subcommand: string[];
    args(entry: StdioEntry): string[];
    /** Whether the command would lose something in this file, such as comments. */
    wouldDamage?(text: string): boolean;
  };
}

/** What the window and the keyring need on Linux. Their values change from one login to the next. */
const desktopVariables =
  process.platform !== 'linux'
    ? []
    : [
        'DISPLAY',
        'XAUTHORITY',
        'WAYLAND_DISPLAY',
        'XDG_RUNTIME_DIR',
        'XDG_SESSION_TYPE',
        'XDG_CURRENT_DESKTOP',
        'DBUS_SESSION_BUS_ADDRESS',
      ];

/** Passed on to `belay mcp`, so that limits set in the environment still hold there. None of them is a secret. */
const settingVariables = [
  'BELAY_CAPABILITIES',
  'BELAY_ALLOWED_ORIGINS',
  'BELAY_BLOCKED_ORIGINS',
  'BELAY_CONFIRM',
  'BELAY_ACTION_TIMEOUT_MS',
  'BELAY_APPROVAL_TIMEOUT_MS',
  'BELAY_CHROME',
];

const asStdio = (entry: StdioEntry): StdioEntry => ({ type: 'stdio', ...entry });

const commandLine = ({ command, args, env }: StdioEntry): string[] => [
  serverName,
  ...Object.entries(env).flatMap(([name, value]) => ['--env', `${name}=${value}`]),
  ...['--', command, ...args],
];

/** Where apps keep their settings on this platform, Belay among them. */
const applicationData = (env: NodeJS.ProcessEnv): string => path.dirname(homeFolder({ ...env, BELAY_HOME: undefined }));

const inFolder = (folder: string, name: string) => ({ folder, file: path.resolve(folder, name) });

export const knownClients: Record<ClientId, (env: NodeJS.ProcessEnv) => ClientDefinition> = {
  'claude-code': (env) => ({
    folder: env.CLAUDE_CONFIG_DIR || path.join(os.homedir(), '.claude'),
    file: path.resolve(env.CLAUDE_CONFIG_DIR || os.homedir(), '.claude.json'),
    format: json,
    serversKey: 'mcpServers',
    complete: asStdio,
    add: { program: 'claude', subcommand: ['mcp', 'add', '--scope', 'user'], args: commandLine },
  }),

  codex: (env) => ({
    ...inFolder(env.CODEX_HOME || path.join(os.homedir(), '.codex'), 'config.toml'),
    format: toml,
    serversKey: 'mcp_servers',
    complete: (entry) => ({
      ...entry,
      // Codex hands a server only a few variables, and those that are named here.
      env_vars: [...new Set([...(entry.env_vars ?? []), ...desktopVariables, ...settingVariables])],
      // The usual 10 s is short for a cold start.
      startup_timeout_sec: entry.startup_timeout_sec ?? 60,
      // A call can wait for the person's answer, and then for the page.
      tool_timeout_sec: entry.tool_timeout_sec ?? maxLimits.approvalMs / 1000 + 60,
    }),
    add: {
      program: 'codex',
      subcommand: ['mcp', 'add'],
      args: commandLine,
      wouldDamage: (text) => text.includes('\r\n'),
    },
  }),

  cursor: (env) => ({
    ...inFolder(path.join(os.homedir(), '.cursor'), 'mcp.json'),
    format: jsonc,
    serversKey: 'mcpServers',
    complete: (entry) => {
      // Cursor fills these in at each start.
      const references = desktopVariables.filter((name) => env[name]).map((name) => [name, `\${env:${name}}`]);
      return asStdio({ ...entry, env: { ...Object.fromEntries(references), ...entry.env } });
    },
  }),

  vscode(env) {
    const { folder, program, otherFolders } = findVsCode(applicationData(env));
    return {
      ...inFolder(folder, 'mcp.json'),
      otherFiles: otherFolders.map((other) => path.resolve(other, 'mcp.json')),
      format: jsonc,
      serversKey: 'servers',
      complete: asStdio,
      add: {
        program,
        subcommand: ['--add-mcp'],
        args: (entry) => [JSON.stringify({ name: serverName, ...entry })],
        wouldDamage: hasComments,
      },
    };
  },
};
