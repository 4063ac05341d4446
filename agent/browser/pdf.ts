import { Refusal } from '../contract/failure.ts';
import { evaluate, type PageDocument } from './document.ts';

const largest = 30 * 1024 * 1024;

/** Run in the page code's world, the request has the tab's cookies and is held like any other. */
const download = `async (largest) => {
  const response = await fetch(location.href, { cache: 'force-cache' }).catch(() => undefined);
  const bytes = response?.ok ? await response.bytes() : undefined;
  return bytes?.length <= largest ? bytes.toBase64() : undefined;
}`;

export async function pdfText(page: PageDocument): Promise<string> {
  const { value } = await evaluate(page.world, download, [largest]);
  if (typeof value !== 'string') throw new Refusal('load_failed', 'The PDF could not be fetched, or is over 30 MB.');
  const { extractText } = await import('unpdf');
  const { text } = await extractText(new Uint8Array(Buffer.from(value, 'base64'))).catch(() => {
    throw new Refusal('load_failed', 'The PDF is damaged or locked, and cannot be read.');
  });
  return text.map((content, index) => `## Page ${index + 1}\n\n${content.trim()}`).join('\n\n');
}
