import pageCode from 'virtual:page-code';
import { chromium, type ElementHandle, type Page } from 'playwright-core';
import type { Devtools } from '../../browser/port.ts';
import { reveal } from '../../browser/reveal.ts';
import type { FrameControl, FrameView, Rect } from '../../contract/page.ts';

/** Nothing is served here: the browser's requests are answered, or dropped, before they leave it. */
const address = 'http://saved.localhost/';
const everyControl = 100_000;

/** Belay's page code, running in the isolated world of a loaded page. */
export interface Sight {
  /** All that a snapshot does in a frame. */
  look(limit?: number): Promise<FrameView>;
  masks(): Promise<Rect[]>;
  /** The control that is listed for an element, if there is one. */
  controlOf(element: ElementHandle<Element>): Promise<FrameControl | undefined>;
}

export interface Viewer {
  /** Shows saved HTML with every outside load blocked. Belay does not see it until `enter`. */
  load(html: string): Promise<Page>;
  enter(): Promise<Sight>;
  close(): Promise<void>;
}

export async function openViewer(executablePath: string): Promise<Viewer> {
  const browser = await chromium.launch({ executablePath });
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  // Playwright's session speaks the same protocol, under its own copy of the types.
  const devtools = (await page.context().newCDPSession(page)) as unknown as Devtools;
  const headers = {
    'content-type': 'text/html; charset=utf-8',
    'content-security-policy': "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:",
  };
  let body = '';
  await page.route('**', (route) =>
    route.request().url() === address ? route.fulfill({ headers, body }) : route.abort('aborted'),
  );
  return {
    async load(html) {
      body = /^\s*<!doctype/i.test(html) ? html : `<!doctype html>${html}`;
      await page.goto(address);
      return page;
    },
    enter: () => enter(devtools),
    close: () => browser.close(),
  };
}

async function enter(devtools: Devtools): Promise<Sight> {
  const { frameTree } = await devtools.send('Page.getFrameTree');
  const world = await devtools.send('Page.createIsolatedWorld', { frameId: frameTree.frame.id, worldName: 'belay' });
  const contextId = world.executionContextId;

  async function evaluate<Result>(expression: string): Promise<Result> {
    const reply = await devtools.send('Runtime.evaluate', { expression, contextId, returnByValue: true });
    if (reply.exceptionDetails) throw new Error(`Page code failed: ${reply.exceptionDetails.exception?.description}`);
    return reply.result.value;
  }

  const view = (limit: number) => evaluate<FrameView>(`belayPage.look({ limit: ${limit} })`);
  await evaluate(pageCode);
  return {
    look: (limit = everyControl) => reveal(devtools, contextId).then(() => view(limit)),
    masks: () => evaluate('belayPage.masks([])'),
    // Page code never says which element a control is, so the element is marked in a way that shows in the list.
    async controlOf(element) {
      await element.evaluate(markAlone);
      return (await view(everyControl)).controls.find(({ disabled }) => disabled);
    },
  };
}

function markAlone(element: Element): void {
  for (const other of document.querySelectorAll('[disabled], [aria-disabled]')) {
    other.removeAttribute('disabled');
    other.removeAttribute('aria-disabled');
  }
  element.setAttribute('aria-disabled', 'true');
}
