import path from 'node:path';
import { defaultExclude, defineConfig } from 'vitest/config';
import { filesLeftOut } from './alternating-files.ts';
import { pageCode } from './page-code.ts';
import { SlowestFirst } from './sequencer.ts';

const root = path.resolve(import.meta.dirname, '..');

export default defineConfig({
  root,
  plugins: [pageCode()],
  test: {
    include: ['test/**/*.test.ts'],
    exclude: [...defaultExclude, ...filesLeftOut(root)],
    // One more than CI's cores, since a test spends much of its time waiting for a page, a deadline or a dialog.
    maxWorkers: 3,
    isolate: false,
    // The cache would keep a `?script` bundle after one of the files in it has changed.
    fsModuleCache: false,
    // Belay looks public-looking names up. With this, the system's resolver asks no server about the tests' names.
    env: { RES_OPTIONS: 'attempts:0' },
    globalSetup: ['build/sample-seed.ts', 'test/support/test-key.ts'],
    setupFiles: 'test/support/between-files.ts',
    sequence: { sequencer: SlowestFirst },
    // The practice sites import their style sheet as text.
    css: true,
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 20_000 } },
    reporters: ['default', ['json', { outputFile: 'test-results/report.json' }]],
  },
});
