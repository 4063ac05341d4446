import fs from 'node:fs';
import path from 'node:path';
import { isSameName } from '../base/file-names.ts';
import { quote } from '../base/text.ts';
import { Refusal } from '../contract/failure.ts';
import { largestFile, sizeText } from '../contract/files.ts';
import { isPdf, readFileText } from './file-reading.ts';
import type { PluginContext } from './plugin.ts';
import type { ToolContext, ToolOutput } from './tool.ts';

export function findDownload({ downloads, secrets }: PluginContext, wanted: string | undefined) {
  const all = downloads
    .filter(({ file }) => fs.existsSync(file))
    .map((one) => ({ ...one, name: path.basename(one.file) }));
  const found = all.findLast(
    ({ name }) => wanted === undefined || [name, secrets.mask(name)].some((known) => isSameName(known, wanted)),
  );
  if (all.length === 0) throw new Refusal('bad_input', 'No download has arrived yet. Click its link, or wait.');
  if (!found) {
    const names = all.slice(-20).map(({ name }) => quote(secrets.mask(name)));
    throw new Refusal('bad_input', `No download has that name. Use one of: ${names.join(', ')}.`);
  }
  if (fs.statSync(found.file).size > largestFile)
    throw new Refusal('bad_input', `The download is over ${sizeText(largestFile)}. Only the person can open it.`);
  return { ...found, bytes: fs.readFileSync(found.file) };
}

/** Only a PDF, which the agent could have read had the site shown it. Other files, such as exported keys, need `file-io`. */
export async function readDownloadedPdf(
  name: string,
  input: { query?: string; page?: number },
  context: ToolContext,
): Promise<ToolOutput> {
  const { deadline, loadMs } = context.step;
  deadline.extendTo(loadMs);
  await deadline.race(Promise.all(context.browser.arriving.map(({ ended }) => ended)));
  const found = findDownload(context.run.conversation, name);
  if (isPdf(found.bytes)) return readFileText(found, found.marks, input, context);
  throw new Refusal('bad_input', 'That download is not a PDF. Others need download_get, of the file-io capability.');
}
