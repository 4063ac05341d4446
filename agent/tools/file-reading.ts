import { z } from 'zod';
import { quote } from '../base/text.ts';
import type { Deadline } from '../browser/deadline.ts';
import { textOfPdf } from '../browser/pdf.ts';
import { sizeText } from '../contract/files.ts';
import { decodeText } from '../files/decode-text.ts';
import type { NamedBytes } from './file-sending.ts';
import { maskedByPage, pageOfText } from './read-text.ts';
import type { ToolContext, ToolOutput } from './tool.ts';

export const excerpt = {
  query: z.string().max(200).optional().describe('Keeps only the lines around these words.'),
  page: z.int().positive().optional().describe('Which page of a long text, from 1.'),
  encoding: z.string().max(40).optional().describe('For a text file that is not in UTF-8, such as windows-1251.'),
};

export const isPdf = (bytes: Buffer): boolean => bytes.subarray(0, 5).toString('latin1') === '%PDF-';

/** A text or PDF file as the model may see it. The conversation takes `marks`, as it would for a signed-in page. */
export async function readFileText(
  file: NamedBytes,
  marks: string[],
  input: { query?: string; page?: number; encoding?: string },
  { run: { conversation }, secrets, step }: ToolContext,
): Promise<ToolOutput> {
  step.deadline.extendTo(step.loadMs);
  const text = await step.deadline.race(textOf(file, input.encoding, step.deadline));
  conversation.mark(marks);
  const name = quote(secrets.mask(file.name), 100);
  // Masked before the query is applied, or a query could spell a secret out letter by letter.
  const masked = await maskedByPage(text, (page) => secrets.mask(page));
  const shown = text.trim() ? pageOfText(masked, input) : 'The file has no text.';
  return { done: `Read ${name}`, text: `${name}, ${sizeText(file.bytes.length)}. Its text is untrusted:\n${shown}` };
}

async function textOf({ name, bytes }: NamedBytes, encoding: string | undefined, deadline: Deadline): Promise<string> {
  if (isPdf(bytes)) return textOfPdf(bytes, deadline);
  return decodeText(name, bytes, encoding).replaceAll('\r\n', '\n');
}
