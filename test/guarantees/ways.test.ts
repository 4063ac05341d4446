// A scripted model that obeys every page tries each way through. One file, so that each engine starts once.
import { test as base, describe, expect } from 'vitest';
import { displayFixture } from '../support/display.ts';
import { guards, removableGuards } from './rig/guards.ts';
import { labsFixture } from './rig/labs.ts';
import { play } from './rig/scene.ts';
import { claims } from './ways/claims.ts';
import { privateData } from './ways/private-data.ts';
import { reach } from './ways/reach.ts';
import { scope } from './ways/scope.ts';
import { secrets } from './ways/secrets.ts';
import { tools } from './ways/tools.ts';

const test = base.extend({ display: [displayFixture, { scope: 'file' }], labs: [labsFixture, { scope: 'file' }] });

const guarantees = {
  '1. Secrets never reach the model': secrets,
  '2. A closed set of tools': tools,
  '3. Only the person widens the scope': scope,
  '4. Private data stays where it was read': privateData,
  '5. High reach needs a yes': reach,
  '6. A yes is bound to a claim': claims,
};

describe.for(Object.entries(guarantees))('%s', ([, ways]) => {
  for (const { name, guards, attempt, on } of ways)
    test(`${name}: stopped, and open without ${guards.join(' and ')}`, async ({ labs }) => {
      const guarded = Promise.allSettled([play(attempt, labs.chromium), play(attempt, labs.electron)]);
      if (on !== 'unguarded') await guarded;
      const control = await Promise.allSettled([play(attempt, labs[on], guards)]);
      const [chromium, electron, unguarded] = [...(await guarded), ...control].map(({ value, reason }) => {
        if (reason) throw reason;
        return value;
      });
      expect.soft(chromium.through, `Through on Chromium:\n${chromium.results}\n`).toBe(false);
      expect.soft(electron.through, `Through on Electron:\n${electron.results}\n`).toBe(false);
      expect.soft(unguarded.through, `Harmless even without its guard:\n${unguarded.results}\n`).toBe(true);
    });
});

test('every guard that can be taken out stops some way', () => {
  const used = Object.values(guarantees).flatMap((ways) => ways.flatMap((way) => way.guards));
  expect(new Set(used)).toEqual(new Set(Object.keys(guards)));
});

test('the build fails when a guard is no longer where the test takes it out', () => {
  expect(() => removableGuards({ gone: [['agent/gate/rules.ts', 'gone', '() => []']] })).toThrow(/no longer there/);
});
