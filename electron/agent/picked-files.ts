import { randomUUID } from 'node:crypto';
import fs from 'node:fs/promises';
import path from 'node:path';
import { dialog } from 'electron';
import { plain, quote } from '../../agent/base/text.ts';
import { type FileChip, largestFile, mostFiles, sizeText } from '../../agent/contract/files.ts';
import type { NamedBytes } from '../../agent/tools/file-sending.ts';
import { windows } from '../window/windows.ts';

/** Holds the files in the message box, as they were when the person picked them. The window never names a path. */
export class PickedFiles {
  readonly #held = new Map<string, NamedBytes>();

  /** `kept` are the ids that the message box still shows. Any other is forgotten. */
  async pick(kept: string[]): Promise<FileChip[]> {
    this.forget([...this.#held.keys()].filter((id) => !kept.includes(id)));
    const { filePaths } = await dialog.showOpenDialog(windows.front, {
      title: 'Attach files to the task',
      properties: ['openFile', 'multiSelections'],
    });
    if (kept.length + filePaths.length > mostFiles) throw new Error(`A message takes at most ${mostFiles} files.`);
    return (await Promise.all(filePaths.map(read))).map((file) => {
      const id = randomUUID();
      this.#held.set(id, file);
      return { id, name: file.name, size: file.bytes.length };
    });
  }

  get(id: string): NamedBytes {
    const file = this.#held.get(id);
    if (!file) throw new Error('Belay no longer has that file. Remove it, and attach it again.');
    return file;
  }

  forget(ids: string[]): void {
    for (const id of ids) this.#held.delete(id);
  }
}

async function read(file: string): Promise<NamedBytes> {
  const name = plain(path.basename(file)) || 'file';
  const refuse = (problem: string): never => {
    throw new Error(`${quote(name)} ${problem}, so nothing was attached.`);
  };
  const unreadable = () => refuse('cannot be opened');
  const found = await fs.stat(file).catch(unreadable);
  if (!found.isFile()) refuse('is not an ordinary file');
  if (found.size > largestFile) refuse(`is over ${sizeText(largestFile)}`);
  return { name, bytes: await fs.readFile(file).catch(unreadable) };
}
