import {
  applyEdits,
  type ParseError as Fault,
  format,
  modify,
  type ParseOptions,
  parse,
  printParseErrorCode,
  stripComments,
} from 'jsonc-parser';
import { type ConfigFormat, ParseError } from './format.ts';
import type { ConfigChange } from './server-entry.ts';

function parseWith(options: ParseOptions, text: string): unknown {
  const faults: Fault[] = [];
  const value = parse(text, faults, { ...options, allowEmptyContent: true });
  const [fault] = faults;
  if (!fault) return value === undefined ? {} : value;
  const cause = printParseErrorCode(fault.error).replace(/\B[A-Z]/g, ' $&');
  // One character alone, since the file may hold secrets.
  const found = cause === 'Invalid Symbol' ? `, which begins with ${JSON.stringify(text[fault.offset])}` : '';
  throw new ParseError(text.slice(0, fault.offset).split('\n').length, cause.toLowerCase() + found);
}

/** Item by item, so that comments within the list stay. It grows and shrinks at the front, where Belay's own items are. */
function editList(text: string, path: string[], length: number, items: unknown[]): string {
  const set = (index: number, value: unknown, isArrayInsertion = false): void => {
    text = applyEdits(text, modify(text, [...path, index], value, { isArrayInsertion }));
  };
  for (let now = length; now > items.length; now--) set(0, undefined);
  for (let now = length; now < items.length; now++) set(0, '', true);
  for (const [index, item] of items.entries()) set(index, item);
  return text;
}

function edit(text: string, { path, before, after }: ConfigChange): string {
  if (Array.isArray(before) && Array.isArray(after)) return editList(text, path, before.length, after);
  if (!stripComments(text).trim()) {
    const newline = text.includes('\r\n') ? '\r\n' : '\n';
    text += `${text && !text.endsWith('\n') ? newline : ''}{}${newline}`;
  }
  // A new key goes first: put last, it would come between its neighbour and the comment on that line.
  const [change] = modify(text, path, after, { getInsertionIndex: () => 0 });
  if (!change) return text;
  const edited = applyEdits(text, [change]);
  // `modify` can format too, but does so to the whole of each line that it touches.
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const closes = edited[change.offset + change.content.length] === '}';
  const range = { offset: change.offset - 1, length: change.content.length + (closes ? 2 : 1) };
  return applyEdits(edited, format(edited, range, { insertSpaces: !indent.includes('\t'), tabSize: indent.length }));
}

export const json: ConfigFormat = { parse: (text) => parseWith({ disallowComments: true }, text), edit };

/** JSON with comments and trailing commas, as editors take it. */
export const jsonc: ConfigFormat = { parse: (text) => parseWith({ allowTrailingComma: true }, text), edit };

export const hasComments = (text: string): boolean => stripComments(text, ' ') !== text;
