import pageCode from 'virtual:page-code';
import { chromium } from 'playwright-core';
import { syncListeners } from '../../browser/listener-sync.ts';
import type { Devtools } from '../../browser/port.ts';
import type { FrameView, PageReader } from '../../contract/page.ts';

/** Nothing is served here: the browser's requests are answered, or dropped, before they leave it. */
const address = 'http://saved.localhost/';
const headers = {
  'content-type': 'text/html; charset=utf-8',
  'content-security-policy': "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:",
};

/** Picks elements, each with the truth about it. Runs in the page as source text, before Belay's page code. */
type Choose<Note, Input> = (input: Input) => [Element, Note][];

/** What Belay makes of one element. */
interface Finding<Note> {
  note: Note;
  /** Its label, if it is listed as a control. */
  label?: string;
  /** Whether it is left out of the list, and a screenshot would paint over it. */
  withheld: boolean;
}

export type PageViewer = Awaited<ReturnType<typeof openPageViewer>>;

/** Opens one Chromium tab that shows saved HTML to Belay's page code, with every outside load blocked. */
export async function openPageViewer(executablePath: string) {
  const browser = await chromium.launch({ executablePath });
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  // Playwright's session speaks the same protocol, under its own copy of the types.
  const devtools = (await page.context().newCDPSession(page)) as unknown as Devtools;
  await page.route('**', (route) =>
    route.request().url() === address ? route.fulfill({ headers, body: '' }) : route.abort('aborted'),
  );
  await page.goto(address);

  async function load(html: string) {
    // Without this, the page code of every earlier page would go on watching the document.
    await page.reload();
    const { frameTree } = await devtools.send('Page.getFrameTree');
    const frameId = frameTree.frame.id;
    await devtools.send('Page.setDocumentContent', { frameId, html: `<!doctype html>${html}` });
    return isolatedWorld(devtools, frameId);
  }

  return {
    async examine<Note, Input>(html: string, choose: Choose<Note, Input>, input: Input): Promise<Finding<Note>[]> {
      const world = await load(html);
      await world.evaluate(`const chosen = (${choose})(${JSON.stringify(input)})`);
      await world.evaluate(pageCode);
      await syncListeners(world);
      return world.evaluate(`(${findingsOn})(chosen, belayPage)`);
    },
    /** Resolves with a function that does all that a snapshot does in a frame. */
    async open(html: string): Promise<(limit: number) => Promise<FrameView>> {
      const world = await load(html);
      await world.evaluate(pageCode);
      return async (limit) =>
        (await syncListeners(world, ['look', { limit }])) ?? world.evaluate(`belayPage.look({ limit: ${limit} })`);
    },
    close: () => browser.close(),
  };
}

/** A new one each time, so that page code remembers nothing of the last page. */
async function isolatedWorld(devtools: Devtools, frameId: string) {
  const world = await devtools.send('Page.createIsolatedWorld', { frameId, worldName: crypto.randomUUID() });
  const contextId = world.executionContextId;
  return {
    devtools,
    id: contextId,
    async evaluate<Result>(expression: string): Promise<Result> {
      const reply = await devtools.send('Runtime.evaluate', { expression, contextId, returnByValue: true });
      if (reply.exceptionDetails) throw new Error(`Page code failed: ${reply.exceptionDetails.exception?.description}`);
      return reply.result.value;
    },
  };
}

/** Runs in the page. Page code never says which element a control is, so each in turn is made the only disabled one. */
function findingsOn<Note>(chosen: [Element, Note][], parsed: PageReader): Finding<Note>[] {
  return chosen.map(([element, note]) => {
    for (const other of document.querySelectorAll('[disabled], [aria-disabled]')) {
      other.removeAttribute('disabled');
      other.removeAttribute('aria-disabled');
    }
    element.setAttribute('aria-disabled', 'true');
    const control = parsed.look({ limit: Infinity }).controls.find(({ disabled }) => disabled);
    if (control) return { note, label: control.label, withheld: false };
    element.scrollIntoView({ behavior: 'instant', block: 'center', inline: 'center' });
    const box = element.getBoundingClientRect();
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    const { masks } = parsed.inView([]);
    return { note, withheld: masks.some((m) => x >= m.x && x <= m.x + m.width && y >= m.y && y <= m.y + m.height) };
  });
}
