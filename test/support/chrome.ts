import fs from 'node:fs';
import path from 'node:path';
import { findChrome } from '../../agent/chromium/find.ts';

/** The browser that people have. Tests of the engine port and of the guarantees use it. */
export const fullChrome = () => findChrome(process.env.BELAY_CHROME);

/** Chromium's headless shell where it is installed: the same engine, at half the cost for each tab. */
export function lightChrome() {
  try {
    return findChrome(process.env.BELAY_CHROME ?? 'chromium-headless-shell');
  } catch {
    return fullChrome();
  }
}

/** Names under `.test` look public to Belay, and reach the test's own server. No other name resolves. */
export const resolverRules =
  '--host-resolver-rules=MAP *.test 127.0.0.1, MAP *.localhost 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1';

/** Writes a launcher for Chromium with those rules into `folder`, and returns its path. */
export function confinedChrome(folder, chrome = lightChrome(), rules = resolverRules) {
  const executable = path.join(folder, 'chrome');
  fs.writeFileSync(executable, `#!/bin/sh\nexec '${chrome}' '${rules}' "$@"\n`, { mode: 0o700 });
  return executable;
}
