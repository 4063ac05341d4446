import fs from 'node:fs/promises';
import path from 'node:path';
import type { Browser } from 'playwright-core';
import { Refusal } from '../contract/failure.ts';
import { BrowserConnection } from './connection.ts';

export const pageSize = { width: 1280, height: 800 };

const preferences = {
  // No prefetching or prerendering: a page that is shown from either never makes a request that could be held.
  net: { network_prediction_options: 2 },
  // The browser's own memory of forms would put the person's data into pages unasked.
  autofill: { profile_enabled: false, credit_card_enabled: false },
  credentials_enable_service: false,
};

const unwantedFeatures = [
  // Each profile would start a renderer for an address bar that nobody sees, and one to spare.
  'InitialWebUI,PreloadTopChromeWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,WebUIReloadButton',
  'SpareRendererForSitePerProcess',
  // Each page of a site would get a new frame and compositor, which is a fifth of the work of loading it.
  'RenderDocument',
  // These talk to the network unasked.
  'AimEnabled,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch',
  // These change or repeat a request behind the back of whoever holds it.
  'AvoidCorsURLLoaderRestartOnRedirect,HttpsFirstBalancedModeAutoEnable,HttpsUpgrades',
  // These swallow input, dialogs or a profile that is still in use.
  'AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,PaintHolding',
];

export const switches = [
  // A pipe, because any program on this computer could reach a port.
  'headless remote-debugging-pipe disable-gpu enable-unsafe-swiftshader disable-dev-shm-usage',
  'site-per-process deny-permission-prompts',
  // A page that comes back from this cache makes no request that could be held.
  'disable-back-forward-cache',
  // The browser talks to no server of its own, runs no experiment and loads nothing that it came with.
  'disable-background-networking disable-component-update disable-sync disable-breakpad metrics-recording-only',
  'disable-field-trial-config disable-default-apps disable-component-extensions-with-background-pages',
  'disable-edgeupdater disable-updater-scheduler no-service-autorun disable-stack-profiler',
  // Without a given class, it would run a benchmark to see which of its own models fits this computer.
  'optimization-guide-performance-class=8',
  // Nobody is there to answer its questions. Stored cookies are encrypted with the key that needs no keyring.
  'no-first-run no-default-browser-check disable-search-engine-choice-screen disable-infobars',
  'disable-hang-monitor disable-prompt-on-repost password-store=basic use-mock-keychain',
  // On Windows it would start itself again, and lose the pipe.
  'edge-skip-compat-layer-relaunch do-not-de-elevate',
  // Every tab runs and takes input as if it were in front.
  'disable-background-timer-throttling disable-backgrounding-occluded-windows disable-renderer-backgrounding',
  'disable-ipc-flooding-protection allow-pre-commit-input',
  // Pages look the same on every computer, and see a mouse. The window also has room for its toolbar.
  `force-color-profile=srgb hide-scrollbars mute-audio window-size=${pageSize.width},${pageSize.height + 90}`,
  'blink-settings=primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4',
  'enable-features=CDPScreenshotNewSurface,SkipListAccountsWithoutGaiaCookies',
  `disable-features=${unwantedFeatures.join()}`,
].flatMap((group) => group.split(' ').map((name) => `--${name}`));

/** In Chromium's words, or in Playwright's, whose advice is to turn the sandbox off. */
const sandboxFailure = /No usable sandbox|SUID sandbox helper|sandboxing failed/;

const sandboxAdvice = (executable: string): string =>
  `${executable} may not make user namespaces. On Ubuntu, install Google Chrome's .deb or the chromium snap, which AppArmor allows them, and set BELAY_CHROME to it. On Debian, run: sudo apt-get install chromium-sandbox`;

/** What opt-ins change about a headless browser. */
export interface BrowserOptions {
  extensions?: boolean;
  sameOriginOff?: boolean;
}

/**
 * Starts a headless browser on `folder`. Playwright only runs the process: given no context of its own, it leaves
 * every tab alone. `holdsProfile` says that the profile in `folder` is the one to be used.
 */
export async function launch(
  executable: string,
  folder: string,
  { extensions, sameOriginOff, holdsProfile }: BrowserOptions & { holdsProfile?: boolean },
): Promise<Browser> {
  const { chromium } = await import('playwright-core');
  await writePreferences(folder);
  const launching = chromium.launch({
    executablePath: executable,
    // Playwright's own switches would name a temporary folder.
    ignoreDefaultArgs: true,
    args: [
      ...switches,
      `--user-data-dir=${folder}`,
      extensions ? '--enable-unsafe-extension-debugging' : '--disable-extensions',
      ...(sameOriginOff ? ['--disable-web-security'] : []),
      // Chromium refuses to start its sandbox as root.
      ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
      // A profile's session, and its session cookies, may end with its last tab, so a blank one stays open.
      holdsProfile ? 'about:blank' : '--no-startup-window',
    ],
    // The command that owns the run decides what a signal means. The browser ends with its pipe in any case.
    handleSIGINT: false,
    handleSIGTERM: false,
    handleSIGHUP: false,
  });
  return launching.catch((error: Error) => {
    if (!sandboxFailure.test(error.message)) throw error;
    throw new Refusal('unavailable', `This system denies the browser its sandbox.\n${sandboxAdvice(executable)}`);
  });
}

/**
 * A connection over Playwright's pipe. Its public session cannot address a tab's sessions, so each message travels as
 * text inside one of its own.
 */
export async function connect(browser: Browser): Promise<BrowserConnection> {
  const carrier = await browser.newBrowserCDPSession();
  const { targetId } = (await carrier.send('Target.getTargetInfo')).targetInfo;
  const { sessionId } = await carrier.send('Target.attachToTarget', { targetId, flatten: false });
  const close = (): void => void carrier.detach().catch(() => {});
  return new BrowserConnection({
    // Playwright records and parses the stack of each call. From a fresh one, that is a few frames and not fifty.
    send: (message) =>
      queueMicrotask(() => void carrier.send('Target.sendMessageToTarget', { sessionId, message }).catch(close)),
    listen(onMessage, onClose) {
      carrier.on('Target.receivedMessageFromTarget', ({ message }) => onMessage(message));
      browser.once('disconnected', onClose);
      carrier.once('close', () => {
        browser.off('disconnected', onClose);
        onClose();
      });
    },
    close,
  });
}

async function writePreferences(folder: string): Promise<void> {
  const file = path.join(folder, 'Default', 'Preferences');
  await fs.mkdir(path.dirname(file), { recursive: true, mode: 0o700 });
  await fs.writeFile(file, JSON.stringify(preferences));
}
