import fs from 'node:fs/promises';
import path from 'node:path';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';
import { pageCode } from './page-code.ts';

const inRoot = (file: string): string => path.resolve(import.meta.dirname, '..', file);

/** npm sets the mode when it links the command, but each build writes the file anew. */
const executableCommand = {
  name: 'executable-command',
  writeBundle: () => fs.chmod(inRoot('out/main/belay.js'), 0o755),
};

export default defineConfig({
  main: {
    plugins: [pageCode(), executableCommand],
    build: {
      rolldownOptions: {
        input: {
          app: inRoot('electron/app.ts'),
          bench: inRoot('electron/bench.ts'),
          belay: inRoot('agent/cli/belay.ts'),
          'bench-pages': inRoot('agent/bench/pages/main.ts'),
        },
        // Beside the entries, so that every file finds the project's root two folders up.
        output: { chunkFileNames: '[name]-[hash].js' },
      },
    },
  },
  preload: {
    build: {
      // A sandboxed preload is one CommonJS file that requires nothing but Electron.
      isolatedEntries: true,
      externalizeDeps: false,
      rolldownOptions: {
        input: { page: inRoot('electron/preload/page.ts'), window: inRoot('electron/preload/window.ts') },
        output: { format: 'cjs', entryFileNames: '[name].cjs' },
      },
    },
  },
  renderer: {
    root: inRoot('renderer'),
    plugins: [react()],
    // The bundle is read from disk, so its size is no reason to split it.
    build: { minify: true, chunkSizeWarningLimit: 1000, rolldownOptions: { input: inRoot('renderer/index.html') } },
  },
});
