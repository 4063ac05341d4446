import { asPng, type Bitmap, type ImageCodec } from './screenshot.ts';

/** Anthropic scales a longer side down itself, and refuses one over 2,000 once a request has more than 20 pictures. */
export const longestSideForModels = 1568;

/** For a picture that goes to a model. */
export const asScaledPng: ImageCodec = {
  ...asPng,
  write: (painted) => asPng.write(scaledDown(painted, longestSideForModels)),
  // https://www.w3.org/TR/png-3/#11IHDR
  passes: (png) => Math.max(png.readUInt32BE(16), png.readUInt32BE(20)) <= longestSideForModels,
};

/** Each new pixel is the mean of those that it covers, which keeps small text legible. */
export function scaledDown(image: Bitmap, longestSide: number): Bitmap {
  const scale = longestSide / Math.max(image.width, image.height);
  if (scale >= 1) return image;
  const [width, height] = [image.width, image.height].map((side) => Math.max(1, Math.round(side * scale))) as [
    number,
    number,
  ];
  const data = Buffer.alloc(width * height * 4);
  const [across, down] = [spans(image.width, width), spans(image.height, height)];
  let written = 0;
  for (const [top, bottom] of down)
    for (const [left, right] of across)
      for (let channel = 0; channel < 4; channel++) {
        let sum = 0;
        for (let y = top; y < bottom; y++)
          for (let x = left; x < right; x++) sum += image.data[(y * image.width + x) * 4 + channel] ?? 0;
        data[written++] = Math.round(sum / ((bottom - top) * (right - left)));
      }
  return { width, height, data };
}

/** For each new pixel along one side, the old ones that it covers: the first, and the one after the last. */
const spans = (from: number, to: number): [number, number][] =>
  Array.from({ length: to }, (_, at) => [Math.round((at * from) / to), Math.round(((at + 1) * from) / to)]);
