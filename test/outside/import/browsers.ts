// Debian's Firefox and Chromium, each with a home folder of its own, as a person's browser to move in from.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { chromium } from 'playwright-core';
import { onTestFinished } from 'vitest';
import { findChrome } from '../../../agent/chromium/find.ts';

const envAt = (home) => ({ PATH: process.env.PATH, HOME: home, LANG: 'C.UTF-8' });

/** Firefox makes its profile where it usually would. Gives the function that stops it. */
export function startFirefox(home, url) {
  fs.mkdirSync(home, { recursive: true });
  const child = spawn('firefox-esr', ['--headless', url], { env: envAt(home), stdio: 'ignore', detached: true });
  const ended = once(child, 'exit');
  async function stop() {
    if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid, 'SIGKILL');
    await ended;
  }
  onTestFinished(stop);
  return stop;
}

/** With `keyring`, the variables that lead to one, Chromium keeps its key there. */
export async function startChromium(home, keyring?) {
  const context = await chromium.launchPersistentContext(path.join(home, '.config', 'chromium'), {
    executablePath: findChrome(undefined),
    env: { ...envAt(home), ...keyring },
    ignoreDefaultArgs: ['--password-store=basic'],
    args: [`--password-store=${keyring ? 'gnome-libsecret' : 'basic'}`],
  });
  onTestFinished(() => context.close());
  return context;
}
