import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import type { Download } from '../../agent/contract/calls/page.ts';
import { isPrivateProfile, type ProfileRef, profileKey } from '../../agent/contract/profiles.ts';
import { safeName } from '../../agent/run/downloads.ts';
import type { Database } from '../../agent/store/database.ts';
import { hostLabel, isWeb } from '../base/addresses.ts';
import type { Ipc } from '../window/ipc.ts';

export interface DownloadEntry extends Omit<Download, 'canRetry' | 'heldAt'> {
  profile: ProfileRef;
  /** Kept only while it may be needed for a retry: an address can hold a key. */
  url?: string;
  file?: string;
}

const mostEntries = 500;

export const isActive = ({ status }: DownloadEntry): boolean => status === 'running' || status === 'paused';

export function newEntry(profile: ProfileRef, url: string, name: string): DownloadEntry {
  return {
    id: randomUUID(),
    profile,
    url: isWeb(url) ? url : undefined,
    name: safeName(name),
    host: hostLabel(url),
    status: 'running',
    received: 0,
    total: 0,
    startedAt: Date.now(),
    byAgent: false,
  };
}

/** The list of downloads, newest first. Of a fresh profile, only those that were saved are stored. */
export class DownloadList {
  readonly #database: Database;
  readonly #ipc: Ipc;
  readonly #closedProfiles = new Set<string>();
  #entries: DownloadEntry[];
  #pushTimer: NodeJS.Timeout | undefined;

  constructor(database: Database, ipc: Ipc) {
    this.#database = database;
    this.#ipc = ipc;
    this.#entries = database
      .all<{ entry: string }>('SELECT unseal_text(entry) AS entry FROM downloads ORDER BY started_at DESC')
      .map(({ entry }): DownloadEntry => JSON.parse(entry))
      .map((entry) => (isActive(entry) ? { ...entry, status: 'failed' } : entry));
  }

  all(): Download[] {
    return this.#entries.map(({ profile, url, file, ...shown }) => ({
      ...shown,
      status: file && !fs.existsSync(file) ? 'missing' : shown.status,
      heldAt: shown.byAgent ? file : undefined,
      canRetry: url !== undefined,
    }));
  }

  get(id: string): DownloadEntry {
    const entry = this.#entries.find((entry) => entry.id === id);
    if (!entry) throw new Error('That download is no longer in the list.');
    return entry;
  }

  add(entry: DownloadEntry): void {
    this.#entries.unshift(entry);
    this.remove((_entry, index) => index >= mostEntries);
    this.update(entry, {});
  }

  addSaved(profile: ProfileRef, url: string, file: string, byAgent: boolean): void {
    this.add({ ...newEntry(profile, url, ''), ...savedAs(file), byAgent });
  }

  update(entry: DownloadEntry, change: Partial<DownloadEntry>): void {
    Object.assign(entry, change);
    this.changed();
    if (this.#closedProfiles.has(profileKey(entry.profile))) this.remove((other) => other === entry);
    if (isPrivateProfile(entry.profile) || (entry.profile.kind === 'fresh' && entry.status !== 'done')) return;
    const row = [entry.id, profileKey(entry.profile), entry.startedAt, JSON.stringify(entry)];
    this.#database.run('INSERT OR REPLACE INTO downloads VALUES (?, ?, ?, seal_text(?))', ...row);
  }

  /** For a private window that has closed. A download that is still under way leaves the list as it ends. */
  closeProfile(key: string): void {
    this.#closedProfiles.add(key);
    this.remove(({ profile }) => profileKey(profile) === key);
  }

  /** A download that is still under way stays. */
  remove(matches: (entry: DownloadEntry, index: number) => boolean): void {
    const database = this.#database;
    const gone = this.#entries.filter((entry, index) => !isActive(entry) && matches(entry, index));
    database.transaction(() => gone.map(({ id }) => database.run('DELETE FROM downloads WHERE id = ?', id)));
    this.#entries = this.#entries.filter((entry) => !gone.includes(entry));
    this.changed();
  }

  /** Sends the list to the UI, once for a burst of changes. */
  changed(): void {
    this.#pushTimer ??= setTimeout(() => {
      this.#pushTimer = undefined;
      this.#ipc.push({ type: 'downloads', downloads: this.all() });
    }, 100);
  }
}

export function savedAs(file: string): Partial<DownloadEntry> {
  const { size } = fs.statSync(file);
  return { status: 'done', file, name: path.basename(file), url: undefined, received: size, total: size };
}
