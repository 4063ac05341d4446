import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { findChrome } from '../../agent/chromium/find.ts';

test.skipIf(process.platform === 'win32')('the setting comes first, then the PATH', () => {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'belay-find-'));
  onTestFinished(() => {
    vi.unstubAllEnvs();
    fs.rmSync(folder, { recursive: true });
  });
  const [usual, own] = ['chromium', 'my-browser'].map((name) => path.join(folder, name));
  for (const file of [usual, own]) fs.writeFileSync(file, '', { mode: 0o755 });
  vi.stubEnv('PATH', folder);
  expect([findChrome(undefined), findChrome('my-browser'), findChrome(own)]).toEqual([usual, own, own]);
});

test('a setting that names no program is an error, not a reason to use another browser', () => {
  expect(() => findChrome(os.tmpdir())).toThrow(/BELAY_CHROME .* not a program/);
});
