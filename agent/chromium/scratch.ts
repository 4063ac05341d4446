import fs from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';

/** A temporary folder that is named after this process, so that a later one can remove it if this one is killed. */
export async function scratchFolder(): Promise<string> {
  const names = await fs.readdir(os.tmpdir()).catch(() => []);
  const removals = names.filter(isAbandoned).map((name) => fs.rm(path.join(os.tmpdir(), name), { recursive: true }));
  // Some belong to other users.
  await Promise.allSettled(removals);
  return fs.mkdtemp(path.join(os.tmpdir(), `belay-chromium-${process.pid}-`));
}

function isAbandoned(name: string): boolean {
  const owner = /^belay-chromium-(\d+)-\w{6}$/.exec(name)?.[1];
  try {
    // Signal 0 only asks whether the process exists.
    if (owner) process.kill(Number(owner), 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ESRCH';
  }
}
