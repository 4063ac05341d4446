import { spawnSync } from 'node:child_process';

/** From the hash, since a shallow clone cannot count its commits. Outside a git checkout it is 0. */
function seedOfCommit(): number {
  const { status, stdout } = spawnSync('git', ['rev-parse', 'HEAD'], { cwd: import.meta.dirname, encoding: 'utf8' });
  return status === 0 ? Number.parseInt(stdout.slice(0, 6), 16) : 0;
}

export function sampleSeed(): number {
  const seed = process.env.BELAY_TEST_SEED || String(seedOfCommit());
  // Any other value would make every sample empty.
  if (!/^\d{1,15}$/.test(seed)) throw new Error(`BELAY_TEST_SEED must be a whole number, and is "${seed}".`);
  return Number(seed);
}

/** Vitest's global setup: chooses the sample of the slow tables, before the workers start and inherit the variable. */
export function setup(): void {
  process.env.BELAY_TEST_SEED = String(sampleSeed());
  if (process.env.BELAY_TEST_ALL !== '1') console.log(`Slow tables are sampled with BELAY_TEST_SEED=${sampleSeed()}.`);
}
