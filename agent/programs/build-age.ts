import fs from 'node:fs';
import path from 'node:path';
import { root } from './electron.ts';

const twoMonthsMs = 61 * 86_400_000;

/** When this copy of Belay was built, and whether its Chromium must by now lack security fixes. */
export function buildAge(): { builtAt: number; isOld: boolean } {
  const { builtAt } = JSON.parse(fs.readFileSync(path.join(root, 'out', 'main', 'build.json'), 'utf8'));
  return { builtAt, isOld: Date.now() - builtAt > twoMonthsMs };
}
