import type { RestorablePageState } from '../../contract/page-actions.ts';
import { copyDatabases } from '../stored-databases.ts';
import { entriesOf } from '../stored-entries.ts';
import { watchToasts } from '../toasts.ts';

const quietMs = 50;
const longestWaitMs = 400;

let downloading = false;

export function ready(stage: 'parsed' | 'loaded'): Promise<void> {
  watchToasts();
  const { readyState } = document;
  if (readyState === 'complete' || (stage === 'parsed' && readyState === 'interactive')) return Promise.resolve();
  return new Promise((resolve) =>
    document.addEventListener('readystatechange', () => resolve(ready(stage)), { once: true }),
  );
}

export async function quiet(): Promise<void> {
  const end = performance.now() + longestWaitMs;
  let changed = false;
  const observer = new MutationObserver(() => {
    changed = true;
  });
  observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
  await nextFrame();
  while ((changed || isMoving()) && performance.now() < end) {
    changed = false;
    await new Promise((resolve) => setTimeout(resolve, quietMs));
  }
  observer.disconnect();
}

/** Frames that are out of sight are not drawn, hence the timer. */
export function nextFrame(): Promise<void> {
  return new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, quietMs);
  });
}

/** A menu that is fading in is not visible yet. Spinners and slow decorations are not waited for. */
function isMoving(): boolean {
  return document
    .getAnimations()
    .some(({ playState, effect }) => playState === 'running' && Number(effect?.getComputedTiming().endTime) <= 500);
}

export function startedDownload(): boolean {
  navigation.addEventListener('navigate', noteDownload);
  const started = downloading;
  downloading = false;
  return started;
}

function noteDownload(event: NavigateEvent): void {
  if (event.downloadRequest !== null) downloading = true;
}

export async function hasStorage(): Promise<boolean> {
  try {
    return localStorage.length + sessionStorage.length > 0 || (await indexedDB.databases()).length > 0;
  } catch {
    // A sandboxed page cannot look, though its origin may well keep something.
    return true;
  }
}

export async function restorableState(room: number): Promise<RestorablePageState> {
  const databases = await copyDatabases(room);
  const [local, session] = [entriesOf(localStorage, room), entriesOf(sessionStorage, room)];
  return {
    loadedAt: performance.timeOrigin,
    storage: {
      origin: location.origin,
      local: local.entries,
      session: session.entries,
      databases: databases?.entries,
      isPartial: local.isPartial || session.isPartial || databases?.isPartial,
    },
  };
}
