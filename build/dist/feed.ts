// The files that electron-updater reads. It expects YAML, of which JSON is a part.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { isLoopback } from '../../agent/contract/addresses.ts';

/** The web folder from which this build takes its updates. There is no public one yet, so a build has none unless told. */
export const updateFeed = process.env.BELAY_UPDATE_FEED || undefined;

const address = URL.parse(updateFeed ?? '');
// Whoever can answer at this address can install a program.
if (updateFeed && address?.protocol !== 'https:' && !(address?.protocol === 'http:' && isLoopback(address.hostname)))
  throw new Error('BELAY_UPDATE_FEED must be an https address.');

export function nameFeed(file: string, url: string): void {
  fs.writeFileSync(file, JSON.stringify({ provider: 'generic', url, updaterCacheDirName: 'belay-updater' }));
}

/** Writes the feed's entry for `deb` beside it, and returns its path. */
export function announceDeb(deb: string, version: string): string {
  const bytes = fs.readFileSync(deb);
  const sha512 = createHash('sha512').update(bytes).digest('base64');
  const entry = path.join(deb, '..', `latest-linux${process.arch === 'x64' ? '' : `-${process.arch}`}.yml`);
  const files = [{ url: path.basename(deb), sha512, size: bytes.length }];
  fs.writeFileSync(entry, JSON.stringify({ version, files, releaseDate: new Date() }));
  return entry;
}
