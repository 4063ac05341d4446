import type { PNG } from 'pngjs';
import { lazyRequire } from '../base/lazy-require.ts';
import { Refusal } from '../contract/failure.ts';
import type { Rect } from '../contract/page.ts';
import type { PageDocument } from './document.ts';
import type { Operation } from './operation.ts';
import { inFrame, onPage, refreshListeners } from './page-access.ts';
import { drawRefTags, type RefTag } from './ref-tags.ts';
import { fromFrame } from './resolved-element.ts';

type FindSecrets = (text: string) => string[];

/** Four bytes a pixel, with the opacity last. */
export interface Bitmap {
  width: number;
  height: number;
  data: Buffer;
}

export interface ImageCodec {
  read(png: Buffer): Bitmap;
  write(painted: Bitmap): Buffer;
  /** Whether a picture with nothing to paint over can go as it is. */
  passes?(png: Buffer): boolean;
}

export interface PictureOptions {
  codec?: ImageCodec;
  /** Narrows the frames that the policy would show. */
  shows?(frameUrl: string): boolean;
}

const pngjs = lazyRequire<typeof import('pngjs')>('pngjs');
export const asPng: ImageCodec = {
  read: (png) => pngjs().PNG.sync.read(png),
  write: (painted) => pngjs().PNG.sync.write(painted as PNG),
};
const paint = Buffer.from([32, 32, 32, 255]);
/** Glyphs reach a little beyond their boxes. */
const margin = 2;

/** The paint goes on outside the page, where the page can neither see nor move it. */
export function screenshot(
  operation: Operation,
  secretsIn: FindSecrets,
  { codec = asPng, shows }: PictureOptions = {},
  tagsOf?: () => Promise<RefTag[]>,
): Promise<Buffer> {
  return onPage(operation, async (page) => {
    if (!page) throw new Refusal('no_page', 'The tab is blank. Navigate to a page first.');
    if ((await page.call('contentType')) === 'application/pdf') {
      throw new Refusal('wrong_kind', 'Secrets in a PDF cannot be painted over. Use read.');
    }
    const tags = (await tagsOf?.()) ?? [];
    const before = await masksOf(operation, page, secretsIn, shows);
    operation.check();
    const { data } = await page.world.devtools.send('Page.captureScreenshot', { format: 'png' });
    const after = await masksOf(operation, page, secretsIn, shows);
    const { width } = await page.call('viewport');
    operation.check();
    const png = Buffer.from(data, 'base64');
    if (before.length + after.length + tags.length === 0 && codec.passes?.(png)) return png;
    const image = codec.read(png);
    for (const mask of spanBetween(before, after)) paintOver(image, mask, image.width / width);
    drawRefTags(image, tags, image.width / width);
    return codec.write(image);
  });
}

async function masksOf(
  operation: Operation,
  document: PageDocument,
  secretsIn: FindSecrets,
  shows: PictureOptions['shows'],
): Promise<Rect[]> {
  operation.check();
  await refreshListeners(document);
  operation.check();
  const seen = await document.call('inView', []);
  const secrets = secretsIn(seen.text);
  const { masks: own } = secrets.length > 0 ? await document.call('inView', secrets) : seen;
  // Finding the masks has met every shadow root, so even a brief look finds every frame.
  const { frames } = await document.call('look', { limit: 0, isBrief: true });
  const inner = frames.map(async ({ id }) => {
    const box = await document.call('frameBox', id);
    const visit = await inFrame(
      operation,
      { document, id },
      (child) => masksOf(operation, child, secretsIn, shows),
      shows,
    );
    // Masks cannot be placed in a frame that is turned or mirrored.
    const masks = box.upright ? visit?.result : undefined;
    return masks?.map((mask) => fromFrame(mask, box)) ?? [box.outline];
  });
  return [...own, ...(await Promise.all(inner)).flat()];
}

/** What moved while the picture was taken may be anywhere between its two places. */
function spanBetween(before: Rect[], after: Rect[]): Rect[] {
  if (before.length !== after.length) return [...before, ...after];
  return before.map((from, index) => {
    const to = after[index] ?? from;
    const [x, y] = [Math.min(from.x, to.x), Math.min(from.y, to.y)];
    const [right, bottom] = [
      Math.max(from.x + from.width, to.x + to.width),
      Math.max(from.y + from.height, to.y + to.height),
    ];
    return { x, y, width: right - x, height: bottom - y };
  });
}

function paintOver(image: Bitmap, { x, y, width, height }: Rect, scale: number): void {
  const pixel = (position: number, limit: number): number => Math.max(0, Math.min(limit, Math.round(position * scale)));
  const [left, right] = [pixel(x - margin, image.width), pixel(x + width + margin, image.width)];
  for (let row = pixel(y - margin, image.height); row < pixel(y + height + margin, image.height); row++) {
    image.data.fill(paint, (row * image.width + left) * 4, (row * image.width + right) * 4);
  }
}
