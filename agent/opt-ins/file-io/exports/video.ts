import { setTimeout as sleep } from 'node:timers/promises';
import { quote } from '../../../base/text.ts';
import { describeError } from '../../../run/run.ts';
import type { RunHandle } from '../../../tools/plugin.ts';
import { rememberMarks } from '../../shared/file-marks.ts';
import { reserveFile } from '../../shared/workspace.ts';
import { type BackgroundCapture, capturesOf, maxCaptureBytes } from './background-captures.ts';
import { announceSaved } from './saving.ts';
import { openVideoEncoder } from './video-encoder.ts';

const frameGapMs = 400;

/** Records masked screenshots of the current tab as an MP4 file. Resolves once the first has been tried. */
export async function startVideo(run: RunHandle, path: string, seconds: number): Promise<BackgroundCapture> {
  const { conversation } = run;
  const file = reserveFile(conversation.config, path);
  const discard = (error: unknown): never => {
    file.discard();
    throw error;
  };
  const encoder = await openVideoEncoder(conversation.engine).catch(discard);
  const stop = new AbortController();
  const signal = AbortSignal.any([stop.signal, run.signal]);
  const endsAt = performance.now() + seconds * 1000;
  /** The encoder's output, one entry for each frame. */
  const chunks: Buffer[] = [];
  const hasRoom = (): boolean => chunks.reduce((sum, { length }) => sum + length, 0) < maxCaptureBytes;

  async function addFrame(): Promise<void> {
    const picture = await capturesOf(conversation).screenshot(run);
    if (picture) chunks.push(await encoder.addFrame(picture));
  }

  async function recordRest(): Promise<Buffer> {
    // A stop cuts the wait short but still gets its frame, so that the video ends on the page as it is.
    let isLast = false;
    do {
      await sleep(frameGapMs, undefined, { signal }).catch(() => {});
      isLast = signal.aborted;
      await addFrame();
    } while (!isLast && performance.now() < endsAt && hasRoom());
    if (chunks.length === 0) throw new Error('The page could not be pictured at any time.');
    const video = Buffer.concat([...chunks, await encoder.finish()]);
    rememberMarks(conversation, video);
    return video;
  }

  function save(video: Buffer): string {
    const { done } = announceSaved(run, file.fill(video));
    const limit = signal.aborted ? '' : ' It ended at its limit of time or size.';
    return `${done}, with ${chunks.length} frames.${limit}`;
  }

  const firstFrame = addFrame();
  const outcome = firstFrame
    .then(recordRest)
    .then(save, discard)
    .catch((error) => `${quote(path)} was not saved. ${describeError(error)}`)
    .finally(encoder.close);
  await firstFrame;
  return {
    finish() {
      stop.abort();
      return outcome;
    },
  };
}
