import { parse, patch } from '@decimalturn/toml-patch';
import { type ConfigFormat, ParseError } from './format.ts';
import type { ConfigChange } from './server-entry.ts';

type Table = Record<string, unknown>;

function parseToml(text: string): Table {
  try {
    return parse(text);
  } catch (error) {
    const { line = 1, message } = error as Error & { line?: number };
    // Only the last line: the others quote the file, which may hold secrets.
    throw new ParseError(line, message.slice(message.lastIndexOf('\n') + 1));
  }
}

/** Opens a server's table at the end of the file, where a person would. `patch` would write one long line at the top. */
function withHeader(text: string, path: string[]): string {
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  const gap = text === '' ? '' : newline.repeat(text.endsWith('\n') ? 1 : 2);
  const opened = `${text}${gap}[${path.join('.')}]${newline}`;
  try {
    parse(opened);
    return opened;
  } catch {
    // The servers are in an inline table, which no header may extend.
    return text;
  }
}

function patched(text: string, { path, after }: ConfigChange): string {
  const document = parseToml(text);
  const parent = path.slice(0, -1).reduce((table, key) => table[key] as Table, document);
  parent[path.at(-1) as string] = after;
  return patch(text, document);
}

function edit(text: string, change: ConfigChange): string {
  const isNewServer = change.before === undefined && change.path.length === 2;
  const opened = isNewServer ? withHeader(text, change.path) : text;
  if (opened === text) return patched(text, change);
  // Only the new table is patched, since `patch` takes the spaces off the end of other lines.
  const header = opened.lastIndexOf('[');
  return opened.slice(0, header) + patched(opened.slice(header), change);
}

export const toml: ConfigFormat = { parse: parseToml, edit };
