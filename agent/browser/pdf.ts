import { Refusal } from '../contract/failure.ts';
import type { Deadline } from './deadline.ts';
import { evaluate, type PageDocument } from './document.ts';
import type { PdfPage } from './pdf-worker.ts';

const largest = 30 * 1024 * 1024;
const mostCharacters = 10_000_000;
const gapsLead = 'Not read or searched in this PDF: ';

/** Run in the page code's world, the request has the tab's cookies and is held like any other. */
const download = `async (largest) => {
  const response = await fetch(location.href, { cache: 'force-cache' }).catch(() => undefined);
  const bytes = response?.ok ? await response.bytes() : undefined;
  return bytes?.length <= largest ? bytes.toBase64() : undefined;
}`;

export async function pdfText(page: PageDocument, deadline: Deadline): Promise<string> {
  const { value } = await evaluate(page.world, download, [largest]);
  if (typeof value !== 'string') throw new Refusal('load_failed', 'The PDF could not be fetched, or is over 30 MB.');
  return textOfPdf(Buffer.from(value, 'base64'), deadline);
}

/** The text, and as its last line a note of any pages that it lacks. */
export async function textOfPdf(bytes: Buffer, deadline: Deadline): Promise<string> {
  const { pages, pageCount, isLate } = await parse(bytes, deadline);
  const text = pages.map((page, index) => `## Page ${index + 1}\n\n${page}`).join('\n\n');
  const firstUnread = pages.length + 1;
  const blank = pages.filter((page) => !page).length;
  const gaps = [
    firstUnread <= pageCount &&
      `pages ${firstUnread} to ${pageCount}, ${isLate ? 'for lack of time' : 'since it is too long'}`,
    blank > 0 && `${blank} of its ${pageCount} pages, which are blank, scanned or damaged`,
  ].filter(Boolean);
  return gaps.length > 0 ? `${text}\n\n${gapsLead}${gaps.join('; ')}.` : text;
}

/** The note with which a PDF's text ends, if it has one. Whoever shows or searches a part of the text must repeat it. */
export function noteOfUnreadPages(text: string): string | undefined {
  const lastLine = text.slice(text.lastIndexOf('\n') + 1);
  return lastLine.startsWith(gapsLead) ? lastLine : undefined;
}

/** Pages from the first on, until there is enough text or the time is nearly up. */
async function parse(bytes: Buffer, deadline: Deadline) {
  const { default: script } = await deadline.race(import('./pdf-worker.ts?script'));
  const { Worker } = await import('node:worker_threads');
  const start = `const thread = require('node:worker_threads'); pageCode.sendPages(thread.workerData, thread.parentPort)`;
  const worker = new Worker(`${script}\n${start}`, {
    eval: true,
    execArgv: [],
    workerData: new Uint8Array(bytes),
    resourceLimits: { maxOldGenerationSizeMb: 1024 },
  });
  const parsed = { pages: [] as string[], pageCount: 0, isLate: false };
  const over = Promise.withResolvers<void>();
  const finish = (): void => {
    worker.removeAllListeners('message');
    over.resolve();
  };
  let length = 0;
  worker.on('message', ({ text, pageCount }: PdfPage) => {
    parsed.pageCount = pageCount;
    length += text.length;
    if (length > mostCharacters || parsed.pages.push(text) === pageCount || parsed.isLate) finish();
  });
  for (const failure of ['error', 'exit'])
    worker.on(failure, () =>
      over.reject(new Refusal('load_failed', 'The PDF is damaged or locked, and cannot be read.')),
    );
  const timer = setTimeout(() => {
    parsed.isLate = true;
    if (parsed.pages.length > 0) finish();
  }, deadline.remaining * 0.8);
  try {
    await deadline.race(over.promise);
    return parsed;
  } finally {
    clearTimeout(timer);
    void worker.terminate();
  }
}
