import path from 'node:path';
import { quote } from '../base/text.ts';
import { Deadline } from '../browser/deadline.ts';
import type { Tab, TabNotice } from '../browser/types.ts';
import { Refusal } from '../contract/failure.ts';
import { siteOf } from '../gate/sites.ts';
import type { Intent } from '../tools/tool.ts';
import { brokeOff, recordDownloads } from './download-outcomes.ts';
import { missingStorageNews } from './missing-storage.ts';
import type { Run } from './run.ts';
import { heldNews } from './wire/send-held.ts';

/** What a result says after what was done: new tabs, downloads, the page's box, and what changed on the page. */
export async function describeEffects(run: Run, intent: Intent, said: string, timeoutMs: number): Promise<string[]> {
  const { browser, config, snapshots } = run.conversation;
  const lines = [...takeNotices(run), ...missingStorageNews(run)];
  const tab = browser.current;
  const looksAfter = intent.kind !== 'none' && config.capabilities.includes('read');
  if (!looksAfter || !tab || !siteOf(tab.url()) || run.takeover) return lines;
  const deadline = new Deadline(Math.max(timeoutMs, config.actionMs), run.stepSignal);
  const edited = intent.kind === 'edit' && intent.text !== undefined ? intent.ref : undefined;
  try {
    // Either way the page has passed the gate, which its toasts need too.
    if (intent.kind !== 'look') lines.push(await changes(run, tab, deadline, edited));
    return [...lines, ...(await snapshots.toasts(tab, [said, ...lines].join('\n'), deadline))];
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    // The action itself was made, and must not be reported as failed.
    return [...lines, `The page could not be listed afterwards (${error.code}): ${error.message}`];
  }
}

/** Each is reported once, with whatever result comes next. */
export function takeNotices(run: Run): string[] {
  const { browser } = run.conversation;
  const notices = browser.takeNotices();
  recordDownloads(run, notices);
  const isBroken = ({ kind }: TabNotice): number => Number(kind === 'broken-download');
  const lines = [
    ...notices.toSorted((one, other) => isBroken(other) - isBroken(one)).map(noticeLine),
    ...browser.arriving.map(
      ({ filename }) => `The download ${quote(filename)} is still arriving. Belay waits for it before the run ends.`,
    ),
  ];
  return [...lines.slice(0, 4), ...run.unreported.notices.splice(0).slice(-1), ...heldNews(run)];
}

async function changes(run: Run, tab: Tab, deadline: Deadline, edited: string | undefined): Promise<string> {
  const { conversation } = run;
  const page = await run.clearPage(tab, deadline);
  if (!tab.dialog) {
    const listing = await conversation.snapshots.changes(tab, deadline, edited);
    if (tab.url() !== page.url) await run.clearPage(tab, deadline);
    return listing;
  }
  const { kind, message, url } = tab.dialog;
  const words = conversation.guard.mayRead(tab, siteOf(url) ? url : page.url) ? conversation.secrets.mask(message) : '';
  return `The page has opened its ${kind} box, with the untrusted text ${quote(words, 500)}. Answer it with dialog.`;
}

function noticeLine(notice: TabNotice): string {
  if (notice.kind === 'popup') return `A new tab, ${notice.tab.id}, opened and is now the current one.`;
  if (notice.kind === 'closed') return `Tab ${notice.tab.id} closed.`;
  if (notice.kind === 'broken-download') return brokeOff(notice.filename);
  // The saved name has a number if an earlier download had the same.
  const saved = path.basename(notice.savedTo ?? '');
  const advice = /\.pdf$/i.test(saved) ? ` To read it, call read with download ${quote(saved, 100)}.` : '';
  return `The download ${quote(notice.filename)} was ${saved ? 'saved for the person' : 'blocked'}.${advice}`;
}
