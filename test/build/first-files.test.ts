import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';

const built = path.resolve(import.meta.dirname, '../../out');

function importedBy(file) {
  const imports = fs.readFileSync(file, 'utf8').matchAll(/(?:from|import)\s?"(\.\/[^"]+)"/g);
  return [file, ...imports.flatMap(([, name]) => importedBy(path.join(path.dirname(file), name)))];
}

test('the app opens its window’s process before it loads the core', () => {
  const first = importedBy(path.join(built, 'main/app.js')).map((file) => path.basename(file));
  expect(first).toContainEqual(expect.stringMatching(/^early-/));
  expect(first).not.toContainEqual(expect.stringMatching(/^core-/));
});
