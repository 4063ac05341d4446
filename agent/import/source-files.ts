// The other browser's files are only ever read whole, into memory: never opened as a database, locked or written.
import fs from 'node:fs';
import { UsageError } from '../base/usage-error.ts';

/** What is wrong with the other browser's profile. All of it is read before anything is stored. */
export class SourceError extends UsageError {
  constructor(problem: string) {
    super(`${problem} Nothing was imported.`);
  }
}

export const damaged = (file: string, how: string): SourceError =>
  new SourceError(`${file} is damaged (${how}). Open its browser, which may repair it, and try again.`);

export const newer = (file: string, format: unknown): SourceError =>
  new SourceError(`${file} comes from a newer browser than Belay knows (format ${format}). Update Belay.`);

const largestFile = 2 ** 30;

/** Nothing, if there is no such file. */
export function readSourceFile(file: string): Buffer | undefined {
  try {
    const stats = fs.statSync(file);
    if (!stats.isFile()) throw damaged(file, 'it is not a file');
    if (stats.size > largestFile) throw new SourceError(`${file} is larger than 1 GB. Clear older history there.`);
    return fs.readFileSync(file);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (!code) throw error;
    if (code === 'ENOENT' || code === 'ENOTDIR') return undefined;
    if (code === 'EBUSY') throw new SourceError(`${file} is locked by its browser. Quit that browser and try again.`);
    throw new SourceError(`${file} is locked or cannot be read (${code}). Check its permissions, or quit its browser.`);
  }
}

/** Runs `read`, and reports whatever it trips over as damage to `file`. */
export function asDamage<T>(file: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (error instanceof SourceError) throw error;
    // A parser's message may quote the file, and that may hold cookies.
    const isOfShape = error instanceof SyntaxError || (error as Error).name === 'ZodError';
    throw damaged(file, isOfShape ? 'its content is cut short or malformed' : (error as Error).message);
  }
}
