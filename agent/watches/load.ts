// Loads a watched page once, in a tab of its own.
import { Deadline } from '../browser/deadline.ts';
import type { Tab } from '../browser/types.ts';
import type { Refusal } from '../contract/failure.ts';
import { siteOf } from '../gate/sites.ts';
import type { Run } from '../run/run.ts';
import type { PageSigns } from '../store/watches.ts';
import type { LoadText } from './compare.ts';
import { call, type Expectation, isLoading, readAtRest } from './reading.ts';

export interface Load extends LoadText {
  status: number;
  signs: PageSigns;
  lateMs: number;
}

/** A page lays itself out by its width, so the size of the window must have no part in what is read. */
const screen = { width: 1280, height: 900, deviceScaleFactor: 0, mobile: false };
const unread = { text: { at: 0, lines: [] }, lateMs: 0 };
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
      const isWaiting = (): boolean => operation.connection.activity.pendingSince(0).some(({ answered }) => !answered);
      return { tab, traffic, isWaiting };
    });
  return engine
    .profile(profiles.profileFor(url))
    .then((profile) => browser.open(profile))
    .then(follow);
}

export async function loadPage(run: Run, url: string, expected: Expectation): Promise<Load> {
  const { browser, profiles, config, secrets } = run.conversation;
  // A new tab each time: in the old one, an address with a fragment would not be loaded again.
  const earlier = [...browser.tabs];
  const { tab, traffic, isWaiting } = await openTab(run, url);
  profiles.rememberFresh();
  await Promise.all(earlier.map(({ port }) => port.close()));
  browser.switchTo(tab);
  run.takeRefusals();
  await call(run, 'navigate', { url }).catch((error: Refusal) => {
    // An error with no page of its own fails the load. A write of the page's that was refused does not spoil it.
    const isShowing = siteOf(tab.url()) && error.code === 'look_only';
    if (traffic.status < 400 && !isShowing) throw error;
  });

  const { text, lateMs } = traffic.status < 400 ? await readAtRest(run, tab, expected, isWaiting) : unread;
  const view = await tab.look({ limit: 200 }, new Deadline(config.loadMs, run.signal));
  const signs: PageSigns = {
    url: secrets.mask(tab.url().replace(/\?[^#]*/, '')),
    asksForPassword: view.blockers.includes('sign-in') || view.blockers.includes('one-time code'),
    offersSignIn: view.controls.some(({ label }) => signInLabel.test(label)),
    hasCaptcha: view.blockers.includes('captcha'),
    isLoading: isLoading(text),
    failedRequests: traffic.failed.slice(0, 50),
  };
  return { ...text, status: traffic.status, signs, lateMs };
}
