import fs from 'node:fs/promises';
import path from 'node:path';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';
import { filterEngine } from './filter-engine.ts';
import { pageCode } from './page-code.ts';

const inRoot = (file: string): string => path.resolve(import.meta.dirname, '..', file);

/** npm sets the mode when it links the command, but each build writes the file anew. */
const executableCommand = {
  name: 'executable-command',
  writeBundle: () => fs.chmod(inRoot('out/main/belay.js'), 0o755),
};

/** For agent/programs/build-age.ts. */
const buildDate = {
  name: 'build-date',
  writeBundle: () => fs.writeFile(inRoot('out/main/build.json'), JSON.stringify({ builtAt: Date.now() })),
};

/** Packages leave these out, by the names in the manifest's `files`. */
const isForDevelopers = (file: string): boolean => /agent\/bench\/(pages|speed)\//.test(file);

/** Most processes need these, and Node takes longer to find and link their many files than to run them. */
const bundled = ['@anthropic-ai/sdk', '@modelcontextprotocol/sdk', 'commander', 'zod'];

const coreFiles = [
  '(host|run|store|config).[\\w-]+',
  'link.(session|run-config|frames)',
  'contract.(import|passwords|schedules)',
  'base.json-lines',
  'chromium.headless',
  'programs.build-age',
  'schedules.draft',
];

/** Each file costs a start about a millisecond, so what nearly every process loads is one, apart from what comes first. */
const groups = [
  { name: 'early', test: /agent.(config.home|base.usage-error|store.store-error)\.ts/, priority: 1 },
  { name: 'core', test: new RegExp(`agent.(${coreFiles.join('|')})\\.ts`) },
];

export default defineConfig({
  main: {
    plugins: [pageCode(), filterEngine(), buildDate, executableCommand],
    build: {
      externalizeDeps: { exclude: bundled },
      rolldownOptions: {
        input: {
          app: inRoot('electron/app.ts'),
          bench: inRoot('electron/bench.ts'),
          importer: inRoot('electron/importer.ts'),
          packaged: inRoot('electron/packaged.ts'),
          belay: inRoot('agent/cli/belay.ts'),
          'bench-pages': inRoot('agent/bench/pages/main.ts'),
          'bench-speed': inRoot('agent/bench/speed/main.ts'),
        },
        // Beside the entries, so that every file finds the project's root two folders up.
        output: {
          // Names stay, for stack traces. V8 reads a file of ASCII alone faster.
          minify: { compress: true, mangle: false, codegen: { asciiOnly: true } },
          codeSplitting: { groups },
          chunkFileNames: ({ moduleIds }) => `${moduleIds.some(isForDevelopers) ? 'dev-' : ''}[name]-[hash].js`,
        },
      },
    },
  },
  preload: {
    build: {
      // A sandboxed preload is one CommonJS file that requires nothing but Electron.
      isolatedEntries: true,
      externalizeDeps: false,
      rolldownOptions: {
        input: {
          page: inRoot('electron/preload/page.ts'),
          window: inRoot('electron/preload/window.ts'),
          'list-dialog': inRoot('electron/preload/list-dialog.ts'),
        },
        output: {
          format: 'cjs',
          entryFileNames: '[name].cjs',
          // It is sent to every frame.
          minify: true,
        },
      },
    },
  },
  renderer: {
    root: inRoot('renderer'),
    plugins: [react()],
    build: {
      minify: true,
      // A shared file would be a second request of the window's, which waits for the starting main process.
      isolatedEntries: true,
      modulePreload: { polyfill: false },
      rolldownOptions: {
        input: { index: inRoot('renderer/index.html'), 'list-dialog': inRoot('renderer/list-dialog.html') },
      },
    },
  },
});
