// Reads a watched page once it has stopped filling in.
import { setTimeout as sleep } from 'node:timers/promises';
import { Deadline } from '../browser/deadline.ts';
import type { Tab } from '../browser/types.ts';
import { Refusal } from '../contract/failure.ts';
import { executeCall } from '../run/execute-call.ts';
import type { Run } from '../run/run.ts';
import { maskedByPage } from '../tools/read-text.ts';
import { isSameText, type LoadText } from './compare.ts';
import { splitLines } from './lines.ts';

/** What the page is likely to show, and how long after its load: as in the baseline, or as in the load just before. */
export interface Expectation {
  text?: LoadText;
  lateMs: number;
  isReload: boolean;
}

const pollMs = 250;
/** How long the text must stay the same, by whether it is what was expected. */
const quietMs = { expected: 1000, unexpected: 2500 };
/** Text that is rewritten more often than this is ticking, and not filling in. */
const mostRewrites = 3;
/** How long to wait for a page that is still loading, or that never rests. */
const patienceMs = 12_000;
const mostCharacters = 2_000_000;
const loadingLine =
  /^(?:loading|please wait|fetching|wird geladen|chargement|cargando)(?:[\p{L} ]{0,30}(?:…|\.\.\.))?$/iu;

export const isLoading = ({ lines }: LoadText): boolean =>
  lines.length === 0 || lines.some((line) => loadingLine.test(line));

export async function call(run: Run, name: string, input: Record<string, unknown>): Promise<void> {
  const { code, text } = await executeCall(run, { name, input }, { records: 'nothing', isNested: true });
  if (code) throw new Refusal(code, text.slice(`${code}: `.length));
}

/** All of the text, where the `read` tool gives one page of it. It passes the same gate and the same filter. */
async function readAll(run: Run, tab: Tab): Promise<LoadText> {
  const { config, secrets } = run.conversation;
  const deadline = new Deadline(config.loadMs, run.signal);
  await run.clearPage(tab, deadline);
  await tab.observe(deadline, async (operation) => (await operation.top()).call('leaveOutAsides'));
  const text = await tab.read(new Deadline(config.actionMs, run.signal), { longMs: config.loadMs, isSearch: true });
  if (text.length > mostCharacters)
    throw new Refusal(
      'bad_input',
      `The page has over ${mostCharacters / 1e6} million characters. Watch a smaller one.`,
    );
  return { at: Date.now(), lines: splitLines(await maskedByPage(text, (page) => secrets.mask(page))) };
}

/** `isWaiting` tells whether a request of the page's is unanswered. `lateMs` is when the text last changed. */
export async function readAtRest(run: Run, tab: Tab, expected: Expectation, isWaiting: () => boolean) {
  const start = Date.now();
  let text = await readAll(run, tab);
  let [changedAt, rewrites, hasScrolled] = [start, 0, false];
  for (;;) {
    if (hasScrolled || isLoading(text)) await sleep(pollMs, undefined, { signal: run.signal });
    if (!hasScrolled && (!isLoading(text) || text.at - start > patienceMs / 2)) {
      // Some pages fetch their lower parts only when those come into view.
      for (const direction of ['bottom', 'top']) await call(run, 'scroll', { direction }).catch(() => {});
      hasScrolled = true;
    }
    const earlier = text;
    text = await readAll(run, tab);
    if (!isSameText(earlier, text) && (earlier.lines.length !== text.lines.length || ++rewrites <= mostRewrites))
      changedAt = text.at;

    const isSame = !!expected.text && isSameText(expected.text, text);
    if (isSame && expected.isReload) break;
    const isAlike = isSame || (expected.isReload && expected.text?.lines.length === text.lines.length);
    const restsAt = Math.max(changedAt, start + expected.lateMs) + quietMs[isAlike ? 'expected' : 'unexpected'];
    const isBusy = isWaiting() || (!isSame && isLoading(text));
    if (hasScrolled && ((text.at >= restsAt && !isBusy) || text.at - start > patienceMs)) break;
  }
  return { text, lateMs: Math.min(changedAt - start, patienceMs / 2) };
}
