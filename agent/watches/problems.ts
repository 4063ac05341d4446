// Tells when a load shows something other than the watched page.
import type { Refusal } from '../contract/failure.ts';
import type { WatchProblem } from '../contract/watches.ts';
import { hostOf } from '../gate/sites.ts';
import type { Baseline, Watch } from '../store/watches.ts';
import { pairLines } from './difference.ts';
import { parseLines } from './lines.ts';
import type { Load } from './load.ts';

const signInPath = /(?:^|[/#._-])(?:log-?[io]n|sign[-_]?in|sso|auth|oauth2?|authorize|sessions?\/new)(?:$|[/._-])/i;
const expiredWords =
  /session (?:has )?(?:expired|timed out|ended)|(?:been|are|were) (?:signed|logged) out|(?:please|must|need to) (?:sign|log) ?in|(?:sign|log) ?in (?:again|to (?:continue|see|view))|not (?:signed|logged) in|sitzung.{0,10}abgelaufen|session.{0,5}expirée/i;
const expiredNotice = /^(?:#+ )?(?:your session has (?:expired|timed out)|you have been (?:signed|logged) out)/im;
const errorWords =
  /something went wrong|an error (?:has )?occurred|(?:server|database|unexpected) error|(?:service|temporarily) unavailable|(?:down for|under|scheduled) maintenance|be (?:right )?back (?:soon|shortly)|try again later|too many requests|(?:could not|couldn['’]t|failed to|unable to) (?:load|fetch)|page not found|bad gateway|checking your browser|verify (?:that )?you are (?:a )?human/i;
/** A page that stands in for another has little to say. */
const longestNotice = 600;

export const offline: WatchProblem = { kind: 'offline', text: 'This computer is offline.' };

const errorPage = (text: string): WatchProblem => ({ kind: 'error_page', text });

const signedOut = ({ url, profile }: Watch): WatchProblem => ({
  kind: 'signed_out',
  text: profile
    ? `The sign-in to ${hostOf(url)} has expired. Sign in again in the watch's profile.`
    : `${hostOf(url)} asks for a sign-in, and this watch has no profile.`,
});

/** How much of the baseline is missing, from 0 to 1, and the text that is new. */
function replacement(baseline: Baseline | undefined, load: Load): { lost: number; added: string } {
  const [before, after] = [parseLines(baseline?.lines ?? [], baseline?.at ?? 0), parseLines(load.lines, load.at)];
  const kept = new Set(pairLines(before, after).values());
  const added = after.filter((line) => !kept.has(line)).map(({ text }) => text);
  return { lost: baseline ? 1 - kept.size / (before.length || 1) : 1, added: added.join('\n') };
}

export function problemIn(load: Load, watch: Watch, baseline: Baseline | undefined): WatchProblem | undefined {
  const { status, signs } = load;
  const host = hostOf(watch.url);
  const isNew = (sign: 'asksForPassword' | 'offersSignIn' | 'hasCaptcha' | 'isLoading'): boolean =>
    signs[sign] && !baseline?.signs[sign];
  // Many sites show a visitor the same page without the person's part, or say that there is no such page.
  const hasLostSignIn = !!baseline && !!watch.profile && isNew('offersSignIn');
  if (status === 401 || ([403, 404].includes(status) && hasLostSignIn) || (status === 403 && signs.asksForPassword))
    return signedOut(watch);
  if (status >= 400) return errorPage(`${host} answered with error ${status}.`);

  const { lost, added } = replacement(baseline, load);
  if (baseline && lost === 0 && !added) return undefined;
  const isReplaced = lost >= 0.5 && added.length < longestNotice;
  const pathOf = (url: string): string => url.replace(/^\w+:\/\/[^/]*|\?[^#]*/g, '');
  const hasMoved = pathOf(signs.url) !== pathOf(baseline?.signs.url ?? watch.url);
  const asksToSignIn = isNew('asksForPassword') && (hasMoved || (baseline ? lost >= 0.5 : isReplaced && watch.profile));
  const isAtSignIn = hasMoved && signInPath.test(pathOf(signs.url)) && (isReplaced || signs.offersSignIn);
  // A notice takes the place of something. A new row that only mentions an error does not.
  const isNotice = baseline ? lost > 0 && added.length < longestNotice / 3 : added.length < longestNotice / 3;
  const says = (words: RegExp): boolean => words.test(added) && !words.test(baseline?.lines.join('\n') ?? '');
  const saysExpired =
    (baseline || watch.profile) && (says(expiredNotice) || (isNotice && lost >= 0.25 && says(expiredWords)));
  if (hasLostSignIn || asksToSignIn || isAtSignIn || saysExpired) return signedOut(watch);

  const failed = signs.failedRequests.find(
    ({ path }) => !baseline?.signs.failedRequests.some((one) => one.path === path),
  );
  if (baseline && failed && isNotice && (isReplaced || !added || /error|fail|unable|sorry|wrong/i.test(added))) {
    if (failed.status === 401 || (failed.status === 403 && watch.profile)) return signedOut(watch);
    return errorPage(`${host} did not give the page its data${failed.status ? ` (error ${failed.status})` : ''}.`);
  }
  if (isNew('hasCaptcha') && isReplaced) return errorPage(`${host} shows a captcha in place of the page.`);
  if (load.lines.length === 0) return errorPage(`The page on ${host} shows no text.`);
  if (baseline && lost > 0 && isNew('isLoading')) return errorPage(`The page on ${host} did not finish loading.`);
  return baseline && isReplaced && says(errorWords) && !/status|stock|item|product/i.test(added)
    ? errorPage(`${host} shows an error in place of the page.`)
    : undefined;
}

/** For a load that failed or was refused. */
export function problemOf({ code, message }: Refusal, watch: Watch, hasBaseline: boolean): WatchProblem {
  const host = hostOf(watch.url);
  if (message.includes('ERR_INTERNET_DISCONNECTED')) return offline;
  if (message.includes('ERR_INVALID_AUTH_CREDENTIALS')) return signedOut(watch);
  const reason = /ERR_\w+/.exec(message)?.[0];
  if (code === 'timeout' || /NAME_|CONNECTION|ADDRESS_|NETWORK|TIMED_OUT|EMPTY_RESPONSE/.test(reason ?? ''))
    return { kind: 'offline', text: `${host} cannot be reached. It is down, or this computer is offline.` };
  if (code === 'load_failed' || code === 'crashed')
    return errorPage(`The page on ${host} did not load${reason ? ` (${reason})` : ''}.`);
  if (code === 'look_only') return { kind: 'blocked', text: 'Opening this address could change something.' };
  if (code !== 'denied') return { kind: 'blocked', text: message };
  // Single sign-on is on another site.
  if (watch.profile && hasBaseline) return signedOut(watch);
  return {
    kind: 'blocked',
    text: 'The address leads to another site. Sign in first, or watch the page where it ends.',
  };
}
