// Loads a watched page once, in a tab of its own, and reads it when it has stopped filling in.
import { setTimeout as sleep } from 'node:timers/promises';
import { Deadline } from '../browser/deadline.ts';
import type { Tab } from '../browser/types.ts';
import { Refusal } from '../contract/failure.ts';
import { siteOf } from '../gate/sites.ts';
import { executeCall } from '../run/execute-call.ts';
import type { Run } from '../run/run.ts';
import type { PageSigns } from '../store/watches.ts';
import { maskedByPage } from '../tools/read-text.ts';
import { isSameText, type LoadText } from './compare.ts';
import { splitLines } from './lines.ts';

export interface Load extends LoadText {
  status: number;
  signs: PageSigns;
  lateMs: number;
}

/** What the page is likely to show. Once it does, it gets only `quietMs` more, counted from `lateMs` after its load. */
export interface Expectation {
  text?: LoadText;
  lateMs: number;
  quietMs: number;
}

/** A page lays itself out by its width, so the size of the window must have no part in what is read. */
const screen = { width: 1280, height: 900, deviceScaleFactor: 0, mobile: false };
const pollMs = 250;
/** How long unexpected text must stay the same. */
const quietMs = 2500;
/** How long to wait for a page that is still loading, or that never rests. */
const patienceMs = 12_000;
const mostCharacters = 2_000_000;
const loadingLine =
  /^(?:loading|please wait|fetching|wird geladen|chargement|cargando)(?:[\p{L} ]{0,30}(?:…|\.\.\.))?$/iu;
const signInLabel =
  /^(?:sign[ -]?in|log[ -]?(?:in|on)|anmelden|einloggen|se connecter|connexion|iniciar sesión|entrar|accedi|inloggen|войти|ログイン|登录)(?: (?:or|\/) .{1,20})?$/i;

/** Follows the tab's answers: the page's own status, and the site's data requests that are open or have failed. */
function openTab(run: Run, url: string) {
  const { browser, engine, profiles, config } = run.conversation;
  const deadline = new Deadline(config.loadMs, run.signal);
  const traffic = { status: 0, open: new Map<string, string>(), failed: [] as PageSigns['failedRequests'] };
  const settle = (id: string, status: number): void => {
    const path = traffic.open.get(id);
    if (path && (status === 0 || status >= 400)) traffic.failed.push({ path, status });
    traffic.open.delete(id);
  };
  const follow = (tab: Tab) =>
    tab.observe(deadline, async (operation) => {
      const devtools = await operation.devtools();
      devtools.on('Network.requestWillBeSent', ({ requestId, type, request }) => {
        if ((type === 'XHR' || type === 'Fetch') && siteOf(request.url) === siteOf(url))
          traffic.open.set(requestId, new URL(request.url).pathname.replace(/[^/]*\d[^/]*/g, '*'));
      });
      devtools.on('Network.responseReceived', ({ requestId, type, frameId, response }) => {
        if (type === 'Document' && frameId === operation.connection.activity.topFrameId)
          traffic.status = response.status;
        settle(requestId, response.status);
      });
      devtools.on('Network.loadingFailed', ({ requestId, canceled }) => settle(requestId, canceled ? 200 : 0));
      await devtools.send('Network.setCacheDisabled', { cacheDisabled: true });
      await devtools.send('Emulation.setDeviceMetricsOverride', screen);
      return { tab, traffic };
    });
  return engine
    .profile(profiles.profileFor(url))
    .then((profile) => browser.open(profile))
    .then(follow);
}

async function call(run: Run, name: string, input: Record<string, unknown>): Promise<void> {
  const { code, text } = await executeCall(run, { name, input }, { records: 'nothing', isNested: true });
  if (code) throw new Refusal(code, text.slice(`${code}: `.length));
}

/** All of the text, where the `read` tool gives one page of it. It passes the same gate and the same filter. */
async function readAll(run: Run, tab: Tab): Promise<LoadText> {
  const { config, secrets } = run.conversation;
  const deadline = new Deadline(config.loadMs, run.signal);
  await run.clearPage(tab, deadline);
  await tab.observe(deadline, async (operation) => (await operation.top()).call('leaveOutAsides'));
  const text = await tab.read(new Deadline(config.actionMs, run.signal), 1, config.loadMs, true);
  if (text.length > mostCharacters)
    throw new Refusal(
      'bad_input',
      `The page has over ${mostCharacters / 1e6} million characters. Watch a smaller one.`,
    );
  return { at: Date.now(), lines: splitLines(await maskedByPage(text, (page) => secrets.mask(page))) };
}

export async function loadPage(run: Run, url: string, expected: Expectation): Promise<Load> {
  const { browser, profiles, config, secrets, wire } = run.conversation;
  // A new tab each time: in the old one, an address with a fragment would not be loaded again.
  const earlier = [...browser.tabs];
  const { tab, traffic } = await openTab(run, url);
  profiles.rememberFresh();
  await Promise.all(earlier.map(({ port }) => port.close()));
  browser.switchTo(tab);
  run.takeRefusals();
  await call(run, 'navigate', { url }).catch((error: Refusal) => {
    // An error with no page of its own fails the load. A write of the page's that was refused does not spoil it.
    const isShowing = siteOf(tab.url()) && error.code === 'look_only';
    if (traffic.status < 400 && !isShowing) throw error;
  });

  const start = Date.now();
  let text: LoadText = { at: start, lines: [] };
  let [changedAt, hasScrolled] = [start, false];
  const isLoading = (): boolean => text.lines.length === 0 || text.lines.some((line) => loadingLine.test(line));
  while (traffic.status < 400) {
    const earlier = text;
    text = await readAll(run, tab);
    if (earlier.lines.length > 0 && !isSameText(earlier, text)) changedAt = text.at;
    const isExpected = expected.text && isSameText(expected.text, text);
    const restsSince = isExpected ? Math.max(changedAt, start + expected.lateMs) : changedAt;
    const isBusy = (!isExpected && isLoading()) || (traffic.open.size > 0 && !wire.held.hasNews);
    const hasRested = text.at - restsSince >= (isExpected ? expected.quietMs : Math.max(quietMs, expected.lateMs));
    if (hasScrolled && ((hasRested && !isBusy) || text.at - start > patienceMs)) break;
    if (hasScrolled || isLoading()) await sleep(pollMs, undefined, { signal: run.signal });
    if (!hasScrolled && (!isLoading() || text.at - start > patienceMs)) {
      // Some pages fetch their lower parts only when those come into view.
      for (const direction of ['bottom', 'top']) await call(run, 'scroll', { direction }).catch(() => {});
      hasScrolled = true;
    }
  }

  const view = await tab.look({ limit: 200 }, new Deadline(config.loadMs, run.signal));
  const signs: PageSigns = {
    url: secrets.mask(tab.url().replace(/\?[^#]*/, '')),
    asksForPassword: view.blockers.includes('sign-in') || view.blockers.includes('one-time code'),
    offersSignIn: view.controls.some(({ label }) => signInLabel.test(label)),
    hasCaptcha: view.blockers.includes('captcha'),
    isLoading: isLoading(),
    failedRequests: traffic.failed.slice(0, 50),
  };
  return { ...text, status: traffic.status, signs, lateMs: Math.min(changedAt - start, patienceMs / 2) };
}
