// Tells the app what a page keeps in local storage and IndexedDB, where many sites have their sign-in. No event tells a page of its
// own writes, so this looks soon after anything has happened, and ever more rarely from then on.
import { ipcRenderer } from 'electron';
import { storageRoom } from '../../agent/contract/storage-room.ts';
import { copyDatabases } from '../../agent/page/stored-databases.ts';
import { entriesOf } from '../../agent/page/stored-entries.ts';

type Area = 'local' | 'databases';

const [soonMs, rarestMs] = [250, 60_000];
let timer: ReturnType<typeof setTimeout> | undefined;
let waitMs = rarestMs;
/** Storage that a brief copy cannot hold is copied in full once the page has been left alone for this long. */
const restMs = 4000;
/** The latest brief copy of each area, as text. */
const reported = new Map<Area, string>();
const partial = new Set<Area>();
/** Counts the reports, so that a slow one does not replace a later one. */
let sent = 0;
let hasFullCopy = false;
let nextFullAt = 0;

const copyOf = async (area: Area, room: number) =>
  area === 'local' ? entriesOf(localStorage, room) : copyDatabases(room);

async function reportBriefly(area: Area): Promise<void> {
  const copy = await copyOf(area, storageRoom.brief);
  const text = JSON.stringify(copy);
  if (!copy || text === reported.get(area)) return;
  ipcRenderer.send('belay:storage', { origin, area, ...copy });
  reported.set(area, text);
  sent++;
  if (copy.isPartial) hasFullCopy = false;
  partial[copy.isPartial ? 'add' : 'delete'](area);
}

const report = () => Promise.all([reportBriefly('local'), reportBriefly('databases')]);

async function reportInFull(): Promise<void> {
  if (partial.size === 0 || (hasFullCopy && performance.now() < nextFullAt)) return;
  const before = sent;
  hasFullCopy = true;
  nextFullAt = performance.now() + rarestMs;
  for (const area of [...partial]) {
    const copy = await copyOf(area, storageRoom.full);
    if (copy && sent === before) ipcRenderer.send('belay:storage', { origin, area, ...copy });
    else hasFullCopy = false;
  }
}

/** Input may be a sign-out, which a full copy must not outlive. The next brief one replaces it. */
function outdateFullCopy(): void {
  if (!hasFullCopy) return;
  for (const area of partial) reported.delete(area);
  hasFullCopy = false;
}

function reportAfter(ms: number): void {
  clearTimeout(timer);
  waitMs = ms;
  timer = setTimeout(async () => {
    reportAfter(Math.min(ms * 2, rarestMs));
    await report();
    if (ms >= restMs && !hasFullCopy && performance.now() >= nextFullAt) await reportInFull();
  }, ms);
}

// A sandboxed page has no origin, and no storage. A page that makes up events gets no more reports for it.
if (window === top && origin.startsWith('http')) {
  for (const type of ['DOMContentLoaded', 'click', 'keydown', 'blur', 'storage'])
    addEventListener(type, () => waitMs > soonMs && reportAfter(soonMs), true);
  for (const type of ['click', 'keydown'])
    addEventListener(type, ({ isTrusted }) => isTrusted && outdateFullCopy(), true);
  for (const type of ['load', 'pagehide']) addEventListener(type, ({ isTrusted }) => isTrusted && report());
  // At `pagehide` it is too late to read a database, as after a sign-out that leaves the site at once.
  navigation.addEventListener(
    'navigate',
    ({ isTrusted, destination }) => isTrusted && !destination.sameDocument && report(),
  );
  ipcRenderer.on('belay:report-storage', async () => {
    await report();
    await reportInFull();
    ipcRenderer.send('belay:storage-reported');
  });
}
