import fs from 'node:fs';
import { sampleSeed } from './sample-seed.ts';

/** Their tests start the whole app or command, again and again. */
const slowFolders = 'test/{app,bench,cli,routines,schedules,talk,tour,widgets}/*.test.ts';
/** These hold a guarantee, and so run for every commit. */
const always = /app.(approval|batch|dialog|engine|handoff|passwords|takeover)|widgets.gate|cli.run\./;

/** The test files that CI leaves out: every other one of the slow folders, and for the next seed the rest. */
export function filesLeftOut(root: string): string[] {
  if (process.env.BELAY_TEST_HALF !== '1' || process.env.BELAY_TEST_ALL === '1') return [];
  const slow = fs.globSync(slowFolders, { cwd: root }).filter((file) => !always.test(file));
  const half = sampleSeed() % 2;
  return slow.toSorted().filter((_, at) => at % 2 === half);
}
