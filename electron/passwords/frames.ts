import { randomUUID } from 'node:crypto';
import type { WebFrameMain } from 'electron';
import type { AutofillRequest, FillableForm, PageAutofill } from '../../agent/contract/autofill.ts';
import { isWeb } from '../base/addresses.ts';
import type { Tab } from '../tabs/tab.ts';

const answerMs = 2000;
const mostFrames = 30;

/** A frame, for as long as it shows this origin. The origin is Chromium's word, never the page's. */
export interface FrameAt {
  frame: WebFrameMain;
  origin: string;
}

export interface FormAt extends FrameAt {
  form: FillableForm;
}

export const isStillAt = ({ frame, origin }: FrameAt): boolean =>
  !frame.isDestroyed() && !frame.detached && frame.origin === origin;

/** Nothing for a frame that is gone, or has no web origin, as in a sandbox. */
export function frameAt(frame: WebFrameMain | null): FrameAt | undefined {
  return frame && !frame.isDestroyed() && isWeb(frame.origin) ? { frame, origin: frame.origin } : undefined;
}

/** Asks the frame's preload. Nothing, if the frame has left the origin or does not answer. */
export function askFrame<Name extends keyof PageAutofill>(
  at: FrameAt,
  name: Name,
  ...[input]: Parameters<PageAutofill[Name]>
): Promise<ReturnType<PageAutofill[Name]> | undefined> {
  if (!isStillAt(at)) return Promise.resolve(undefined);
  const replyTo = `belay:autofill:${randomUUID()}`;
  const { ipc } = at.frame;
  return new Promise((resolve) => {
    const end = (answer?: ReturnType<PageAutofill[Name]>): void => {
      clearTimeout(timer);
      ipc.removeAllListeners(replyTo);
      resolve(answer);
    };
    const timer = setTimeout(end, answerMs);
    ipc.once(replyTo, (_event, answer) => end(answer));
    at.frame.send('belay:autofill', { name, input, origin: at.origin, replyTo } satisfies AutofillRequest);
  });
}

/** The forms in the tab's frames whose origin fits. A frame that does not answer is listed with `isEntered`: it may be busy. */
export async function formsIn(tab: Tab, fits: (origin: string) => boolean): Promise<FormAt[]> {
  if (tab.closed) return [];
  const frames = tab.contents.mainFrame.framesInSubtree
    .flatMap((frame) => frameAt(frame) ?? [])
    // The preload does not reach an empty frame.
    .filter(({ frame, origin }) => fits(origin) && isWeb(frame.url))
    .slice(0, mostFrames);
  return Promise.all(frames.map(async (at) => ({ ...at, form: (await askFrame(at, 'form')) ?? { isEntered: true } })));
}
