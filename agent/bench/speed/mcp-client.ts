import fs from 'node:fs';
import path from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { type CallToolResult, ElicitRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { root } from '../../programs/electron.ts';

export const belayCommand = path.join(root, 'out', 'main', 'belay.js');

/** The machine's Node, which a client would start a server on. */
export const clientNode = process.env.BELAY_BENCH_NODE ?? 'node';

/** Long enough that a slow call is measured, and not cut off. */
export const patienceMs = 60_000;

export type McpServer = Awaited<ReturnType<typeof connectMcpServer>>;

/** Starts an MCP server for a person who says yes. Its own `home` keeps the user's settings out. */
export async function connectMcpServer(home: string, args: string[], env: Record<string, string> = {}) {
  fs.mkdirSync(home, { recursive: true });
  const options = { command: clientNode, args, cwd: home, env: { HOME: home, ...env }, stderr: 'pipe' as const };
  const transport = new StdioClientTransport(options);
  let log = '';
  transport.stderr?.on('data', (chunk) => (log += chunk));
  const client = new Client({ name: 'bench', version: '1' }, { capabilities: { elicitation: {} } });
  client.setRequestHandler(ElicitRequestSchema, () => ({ action: 'accept', content: { approve: true } }));
  await client.connect(transport).catch((error: Error) => {
    throw new Error(`${args[0]} did not start: ${error.message}\n${log}`);
  });
  /** All that a model would have been sent. */
  const spent = { calls: 0, characters: 0 };
  const count = (text: string): string => {
    spent.calls++;
    spent.characters += text.length;
    return text;
  };
  return {
    spent,
    /** The text of a tool's result. Throws if the tool fails. */
    async call(name: string, input: object = {}) {
      const result = await client.callTool({ name, arguments: { ...input } }, undefined, { timeout: patienceMs });
      const { content, isError } = result as CallToolResult;
      const text = count(content.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n'));
      if (isError) throw new Error(`${name} failed: ${text.slice(0, 500)}`);
      return text;
    },
    /** A file that a result has pointed to. */
    readFile: (file: string) => count(fs.readFileSync(path.resolve(home, file), 'utf8')),
    /** The characters of the tools' names, descriptions and schemas, which every request to a model carries. */
    async toolListLength() {
      const { tools } = await client.listTools();
      return JSON.stringify(tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema })))
        .length;
    },
    close: () => client.close(),
  };
}
