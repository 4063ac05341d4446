// Tells the app what a page keeps in local storage and IndexedDB, where many sites have their sign-in. No event tells a page of its
// own writes, so this looks soon after anything has happened, and ever more rarely from then on.
import { ipcRenderer } from 'electron';
import { copyDatabases } from '../../agent/page/stored-databases.ts';
import { entriesOf } from '../../agent/page/stored-entries.ts';

const [soonMs, rarestMs] = [250, 60_000];
let timer: ReturnType<typeof setTimeout> | undefined;
let waitMs = rarestMs;
const reported = new Map<string, string>();

function send(area: 'local' | 'databases', entries: [string, string][] | undefined): void {
  const text = JSON.stringify(entries);
  if (!entries || text === reported.get(area)) return;
  ipcRenderer.send('belay:storage', { origin, area, entries });
  reported.set(area, text);
}

async function report(): Promise<void> {
  send('local', entriesOf(localStorage));
  send('databases', await copyDatabases());
}

function reportAfter(ms: number): void {
  clearTimeout(timer);
  waitMs = ms;
  timer = setTimeout(() => {
    reportAfter(Math.min(ms * 2, rarestMs));
    void report();
  }, ms);
}

// A sandboxed page has no origin, and no storage. A page that makes up events gets no more reports for it.
if (window === top && origin.startsWith('http')) {
  for (const type of ['DOMContentLoaded', 'click', 'keydown', 'blur', 'storage'])
    addEventListener(type, () => waitMs > soonMs && reportAfter(soonMs), true);
  for (const type of ['load', 'pagehide']) addEventListener(type, ({ isTrusted }) => isTrusted && report());
  // At `pagehide` it is too late to read a database, as after a sign-out that leaves the site at once.
  navigation.addEventListener(
    'navigate',
    ({ isTrusted, destination }) => isTrusted && !destination.sameDocument && report(),
  );
  ipcRenderer.on('belay:report-storage', async () => {
    await report();
    ipcRenderer.send('belay:storage-reported');
  });
}
