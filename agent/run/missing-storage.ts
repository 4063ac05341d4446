// A site may act as if signed out or new when its storage was not carried whole. The person and the model are told why.
import type { PageStorage } from '../contract/page-actions.ts';
import { profileKey } from '../contract/profiles.ts';
import { hostOf } from '../gate/sites.ts';
import type { Run } from './run.ts';

const missing = (origin: string): string =>
  `Some of what ${hostOf(origin)} stores in the browser could not be carried over, so a sign-in or a draft may be missing there.`;

/** For a resumed run. */
export function tellOfMissingStorage(run: Run, restored: PageStorage[]): void {
  const text = restored.flatMap(({ origin, isPartial }) => (isPartial ? missing(origin) : [])).join(' ');
  if (!text) return;
  run.notice(text);
  run.unreported.notices.push(text);
}

/** For a headless run in a profile of the window, once for each origin. */
export function missingStorageNews(run: Run): string[] {
  const { browser, engine, store } = run.conversation;
  const tab = browser.current;
  if (!tab || engine.name !== 'chromium') return [];
  const origin = URL.parse(tab.url())?.origin ?? '';
  if (run.toldOfStorage.has(origin) || !store.signIns.isPartial(profileKey(tab.port.profile.ref), origin)) return [];
  run.toldOfStorage.add(origin);
  run.notice(`${missing(origin)} Leave the site open in Belay's window for a minute, or run this task there.`);
  return [missing(origin)];
}
