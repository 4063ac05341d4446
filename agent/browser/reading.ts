import { folded } from '../base/text.ts';
import { controlKinds } from '../contract/controls.ts';
import { Refusal } from '../contract/failure.ts';
import { queryWords, unreadRestLine } from '../contract/page.ts';
import type { ScrollDirection } from '../contract/page-actions.ts';
import type { PageDocument } from './document.ts';
import type { InputOperation } from './input-operation.ts';
import { type FoundSign, signsOf } from './loading.ts';
import type { Operation } from './operation.ts';
import { inFrame, onPage, syncAndCall, webPage } from './page-access.ts';
import { pdfText } from './pdf.ts';
import { commit, type ResolvedElement } from './resolved-element.ts';

/** Text can appear in any frame or shadow root, or by a style alone, so no one event tells of it. */
const rereadMs = 100;
/** How many lines tell a place in a text. */
const seamLines = 5;

/** How much to read of what takes long: a PDF, a virtual list, an editor, a terminal or a large page. */
export interface ReadingLimits {
  /** What the deadline is extended to. */
  longMs: number;
  listCharacters: number;
  /** After this many characters, the rest of a large top document is left unread. */
  enough?: number;
  /** Gets the signs of loading in each frame that is read. */
  loading: FoundSign[];
}

export function read(operation: Operation, limits: ReadingLimits): Promise<string> {
  return onPage(operation, async (page) => {
    if (!page) return '';
    if ((await page.call('contentType')) !== 'application/pdf') return textOf(operation, page, limits);
    operation.deadline.extendTo(limits.longMs);
    return pdfText(page, operation.deadline);
  });
}

/** Goes on from a text that was read only in part. Lines may have come or gone above its end since. */
export function continued(start: string, whole: string): string {
  // The last line before the mark may have been cut short.
  const lines = start.slice(0, -unreadRestLine.length).trimEnd().split('\n').slice(0, -1);
  const [kept, seam] = [lines.join('\n'), `${lines.slice(-seamLines).join('\n')}\n`];
  if (whole.startsWith(kept)) return whole;
  const [, rest, ...others] = whole.split(seam);
  if (rest !== undefined && others.length === 0) return `${kept}\n${rest}`;
  throw new Refusal(
    'stale_ref',
    'The page has changed since page 1, so its parts would not fit. Read again, or use query.',
  );
}

/** The exact text of a field or an editor, or any other control as Markdown. */
export async function readControl({ deadline }: Operation, document: PageDocument, id: number): Promise<string> {
  return document.call('readControl', await document.call('hold', id), deadline.remaining / 2);
}

/** Scrolls a virtual list to its first row with all of `query`, and tells whether there is one. */
export function seek(operation: Operation, query: string, longMs: number): Promise<boolean> {
  const { deadline, connection } = operation;
  // Matched after the filter, or where the list stops could spell a secret out.
  const shown = (text: string): string => connection.policy.mask?.(text) ?? text;
  // A query may name a kind of control, which a row's text does not.
  const words = queryWords(shown(query)).filter((word) => !controlKinds.some((kind) => kind === word));
  if (words.length === 0) return Promise.resolve(false);
  deadline.extendTo(longMs);
  return onPage(operation, async (page) => {
    for (const [list, rows] of ((await page?.call('listRows', deadline.remaining / 2)) ?? []).entries()) {
      const row = rows.find(({ text }) => words.every((word) => folded(shown(text)).includes(word)));
      if (row) await page?.call('showRow', list, row.offset);
      if (row) return true;
    }
    return false;
  });
}

async function textOf(operation: Operation, document: PageDocument, limits?: ReadingLimits): Promise<string> {
  operation.connection.toasts.add(document);
  const [isPartlyDrawn, signs = []] = limits ? await document.callAll(['isPartlyDrawn'], ['loadingSigns']) : [];
  limits?.loading.push(...signsOf(document, signs));
  if (limits && isPartlyDrawn) {
    operation.deadline.extendTo(limits.longMs);
    await document.call('readAhead', limits.listCharacters, operation.deadline.remaining / 3);
  }
  const own = await syncAndCall(operation, document, 'read', document.owner ? 0 : (limits?.enough ?? 0));
  const pieces = own.map(async (piece) => {
    if (typeof piece === 'string') return piece;
    const visit = await inFrame(operation, { document, id: piece.frame }, (child) => textOf(operation, child, limits));
    return visit?.closed ? `[A frame from ${new URL(visit.closed).host}, not read]` : (visit?.result ?? '');
  });
  const cut = own.indexOf(unreadRestLine);
  return (await Promise.all(pieces))
    .slice(0, cut < 0 ? undefined : cut + 1)
    .map((text) => text.trim())
    .filter(Boolean)
    .join('\n\n');
}

export async function scroll(
  action: InputOperation,
  to: ScrollDirection,
  held: ResolvedElement | undefined,
): Promise<number> {
  const document = held?.document ?? (await webPage(action));
  if (!document) throw new Refusal('no_page', 'The tab is blank. Navigate to a page first.');
  await commit({ action, document });
  return document.call('scroll', to, held?.handle);
}

export async function wait(
  action: InputOperation,
  { text, gone = false }: { text?: string; gone?: boolean },
): Promise<void> {
  // A dialog or a closing tab is one way for a page to settle, but it is not the text that was waited for.
  action.committed = !text;
  if (!text) return action.settle({ requests: 0 });
  const mask = (plain: string): string => action.connection.policy.mask?.(plain) ?? plain;
  const shows = async (): Promise<boolean> => {
    const shown = await onPage(action, async (page) => (page ? textOf(action, page) : ''));
    return withoutMarkup(mask(shown)).includes(withoutMarkup(mask(text)));
  };
  while ((await shows()) === gone) {
    if (action.deadline.remaining < 2 * rereadMs) {
      throw new Refusal(
        'timeout',
        `The text ${gone ? 'is still there' : 'has not appeared'}. Read the page, or wait again.`,
      );
    }
    await action.pause(rereadMs);
  }
}

/** Without Markdown's marks and link addresses, which may stand in the middle of a phrase. */
function withoutMarkup(markdown: string): string {
  return markdown
    .replace(/\]\([^)\s]*\)/g, '')
    .replace(/[\s\\*_`[\]#|]+/g, '')
    .toLowerCase();
}
