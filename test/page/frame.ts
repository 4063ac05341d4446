import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';
import { build } from 'vite';
import { beforeAll } from 'vitest';
import { syncListeners } from '../../agent/browser/listener-sync.ts';
import { lightChrome } from '../support/chrome.ts';
import { startSite } from '../support/site.ts';

async function bundle() {
  const entry = fileURLToPath(new URL('./entry.ts', import.meta.url));
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'warn',
    build: { write: false, minify: false, lib: { entry, formats: ['iife'], name: 'pageCode' } },
  });
  return output[0].code;
}

/** One Chromium tab for a file's tests. The function that it returns loads a page, with page code in an isolated world. */
export function useChromium() {
  const shared = {};
  beforeAll(async () => {
    const [browser, site, code] = await Promise.all([
      chromium.launch({ executablePath: lightChrome() }),
      startSite(),
      bundle(),
    ]);
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    Object.assign(shared, { page, site, code, devtools: await page.context().newCDPSession(page) });
    return async () => {
      await browser.close();
      site.close();
    };
  });

  return async function open(route) {
    const { page, devtools, site, code } = shared;
    await page.goto(site.page(route));
    const { frameTree } = await devtools.send('Page.getFrameTree');
    const world = await devtools.send('Page.createIsolatedWorld', { frameId: frameTree.frame.id, worldName: 'belay' });
    const contextId = world.executionContextId;
    async function evaluate(expression) {
      const reply = await devtools.send('Runtime.evaluate', { expression, contextId, returnByValue: true });
      if (reply.exceptionDetails) throw new Error(reply.exceptionDetails.exception.description);
      return reply.result.value;
    }
    const call = (method, ...args) => evaluate(`belayPage.${method}(...${JSON.stringify(args)})`);
    const isolated = { devtools, id: contextId };
    const seeing =
      (method) =>
      async (...args) =>
        (await syncListeners(isolated, [method, ...args])) ?? call(method, ...args);
    const look = (options) => seeing('look')({ limit: 200, ...options });
    const idOf = async (label) => (await look()).controls.find((control) => control.label === label).id;
    await evaluate(code);
    return {
      page,
      site,
      devtools,
      contextId,
      evaluate,
      call,
      look,
      idOf,
      masks: async (secrets) => (await seeing('inView')(secrets)).masks,
      read: async () => (await seeing('read')()).join('\n'),
      inspect: async (label) => call('inspect', await idOf(label)),
      list: async (options) =>
        (await look(options)).controls.map(({ kind, label, row }) => `${kind} ${label}${row ? ` in ${row}` : ''}`),
    };
  };
}
