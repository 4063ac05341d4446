// Chromium drops session cookies when it exits, which would sign the person out between two runs.
import fs from 'node:fs/promises';
import path from 'node:path';
import type { BrowserContext } from 'playwright-core';

const fileIn = (folder: string): string => path.join(folder, 'session-cookies.json');

export async function saveSessionCookies(context: BrowserContext, folder: string): Promise<void> {
  const cookies = (await context.cookies()).filter((cookie) => cookie.expires === -1);
  await fs.writeFile(fileIn(folder), JSON.stringify(cookies), { mode: 0o600 });
}

/** A missing or damaged file only means signing in again. */
export async function restoreSessionCookies(context: BrowserContext, folder: string): Promise<void> {
  await fs
    .readFile(fileIn(folder), 'utf8')
    .then((saved) => context.addCookies(JSON.parse(saved)))
    .catch(() => {});
}
