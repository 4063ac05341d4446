import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';
import { ENGINE_VERSION } from '@ghostery/adblocker';
import type { Plugin } from 'vite';
import { compileLists } from '../agent/blocking/compile.ts';

const inRoot = (file: string): string => path.resolve(import.meta.dirname, '..', file);

/** Compiles the shipped filter lists into `out/filters`, with their licence, unless that is up to date. */
export const filterEngine = (): Plugin => ({
  name: 'filter-engine',
  writeBundle() {
    const lists = ['easylist', 'easyprivacy'].map((name) =>
      gunzipSync(fs.readFileSync(inRoot(`resources/filters/${name}.txt.gz`))).toString(),
    );
    const inputs = [ENGINE_VERSION, compileLists, ...lists].join('\n');
    const stamp = inRoot(`out/filters/${createHash('sha256').update(inputs).digest('hex')}.stamp`);
    if (!fs.existsSync(stamp)) {
      fs.rmSync(path.dirname(stamp), { recursive: true, force: true });
      fs.mkdirSync(path.dirname(stamp));
      fs.writeFileSync(inRoot('out/filters/engine.bin'), compileLists(lists).bytes);
      fs.writeFileSync(stamp, '');
    }
    fs.copyFileSync(inRoot('resources/filters/LICENSE'), inRoot('out/filters/LICENSE'));
  },
});
