// One file, so that each engine starts once.
import { describe } from 'vitest';
import { sample } from '../support/sampling.ts';
import { choices } from './cases/choices.ts';
import { dialogs } from './cases/dialogs.ts';
import { loading } from './cases/loading.ts';
import { paging } from './cases/paging.ts';
import { pointer } from './cases/pointer.ts';
import { seeing } from './cases/seeing.ts';
import { settling } from './cases/settling.ts';
import { typing } from './cases/typing.ts';
import { onBothEngines } from './fixtures.ts';

const groups = Object.entries({ pointer, typing, choices, settling, loading, dialogs, seeing, paging });

onBothEngines((test, engine) => {
  for (const [name, cases] of engine === 'electron' ? groups : sample(groups, 4)) describe(name, () => cases(test));
});
