// Chrome's own switch for downloads covers all the person's tabs. So a file is taken from its response instead.
import fs from 'node:fs/promises';
import path from 'node:path';
import { unescape as decoded } from 'node:querystring';
import type { Protocol } from 'devtools-protocol';
import { withTimeout } from '../../base/timeout.ts';
import { type Devtools, downloadSilenceMs, type TabDriver } from '../../browser/port.ts';

type Paused = Protocol.Fetch.RequestPausedEvent;

export const responsePatterns: Protocol.Fetch.RequestPattern[] = [
  { resourceType: 'Document', requestStage: 'Response' },
];

/** Roughly what Chrome shows in a tab. For a response with no type, it looks at the bytes. */
const shown =
  /^$|^text\/(html|plain|xml|css|javascript)|^(image|audio|video)\/|^application\/(pdf|javascript|(.*\+)?(json|xml))\b|^multipart\//i;

/** The name of the file, if Chrome would save this response. */
function fileOf({ request, responseStatusCode: status = 0, responseHeaders = [] }: Paused): string | undefined {
  const header = (wanted: string): string =>
    responseHeaders.find(({ name }) => name.toLowerCase() === wanted)?.value.trim() ?? '';
  const disposition = header('content-disposition');
  const isFile = /^attachment/i.test(disposition) || !shown.test(header('content-type'));
  if (!isFile || status < 200 || status >= 300 || status === 204 || status === 205) return undefined;
  const encoded = /filename\*=utf-8''([^;]+)/i.exec(disposition)?.[1];
  const [, quoted, bare] = /filename=(?:"([^"]+)"|([^;]+))/i.exec(disposition) ?? [];
  const last = path.posix.basename(new URL(request.url).pathname);
  return encoded ? decoded(encoded) : (quoted ?? bare ?? (decoded(last) || 'download'));
}

export async function holdDownload(session: Devtools, paused: Paused, driver: TabDriver): Promise<void> {
  const { requestId, request } = paused;
  // Any other response pauses only so that its status is known.
  const filename = paused.resourceType === 'Document' ? fileOf(paused) : undefined;
  if (filename === undefined) return session.send('Fetch.continueRequest', { requestId });
  const { promise: done, resolve } = Promise.withResolvers<boolean>();
  let saved = false;
  try {
    const target = await driver.download({ url: request.url, filename, done });
    if (target) await save(session, requestId, target);
    saved = target !== undefined;
  } finally {
    await session.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' }).catch(() => {});
    resolve(saved);
  }
}

async function save(session: Devtools, requestId: string, target: string): Promise<void> {
  const { stream: handle } = await session.send('Fetch.takeResponseBodyAsStream', { requestId });
  async function* chunks() {
    for (let last = false; !last; ) {
      const chunk = await withTimeout(session.send('IO.read', { handle, size: 1 << 20 }), downloadSilenceMs);
      if (!chunk) throw new Error('The connection dropped.');
      const { data, base64Encoded, eof } = chunk;
      yield Buffer.from(data, base64Encoded ? 'base64' : 'utf8');
      last = eof;
    }
  }
  await fs.mkdir(path.dirname(target), { recursive: true });
  await fs.writeFile(target, chunks()).catch(async (error) => {
    await fs.rm(target, { force: true });
    throw error;
  });
}

/** A link with `download` passes no response that could be held. It is loaded like any link, if it is on the web. */
const downloadLinks = `navigation.addEventListener('navigate', (event) => {
  if (event.downloadRequest === null) return;
  event.preventDefault();
  if (/^https?:/.test(event.destination.url)) setTimeout(() => location.assign(event.destination.url));
}, true);`;

/** For files that a page makes itself. The cancelling is a last resort, which a small file can outrun. */
export function stopOtherDownloads(session: Devtools, browser: Devtools): Promise<unknown> {
  session.on('Page.downloadWillBegin', ({ guid }) => browser.send('Browser.cancelDownload', { guid }).catch(() => {}));
  return session.send('Page.addScriptToEvaluateOnNewDocument', {
    source: downloadLinks,
    worldName: 'belay-downloads',
    runImmediately: true,
  });
}
