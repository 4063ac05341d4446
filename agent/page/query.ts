import { folded } from '../base/text.ts';
import type { ControlKind } from '../contract/controls.ts';
import { fieldValueOf, urlOf } from './describe.ts';
import { isNativeField, shownValueOf } from './fields.ts';
import { labelOf } from './labels.ts';
import { cached, cachedByPair } from './layout-cache.ts';
import { looksOf } from './looks/describe.ts';
import { rowSizedBlockOf, rowTextOf } from './rows.ts';
import { printable } from './strings.ts';
import { parentOf, walk } from './tree.ts';

/** All of an element's text, seen or not. It rules most rows out before any of them is measured. */
const sourceTextOf = cached((root: Element): string => {
  let text = '';
  walk(root, {
    enter(element) {
      if (isNativeField(element)) text += shownValueOf(element);
      return true;
    },
    text(node) {
      text += node.data;
    },
  });
  return folded(printable(text));
});

const mentions = cachedByPair((block: Element, word: string) => sourceTextOf(block).includes(word));

/** The words that a control does not hold itself, so that its row has to. */
export function wordsNotInControl(
  words: string[],
  { element, kind }: { element: Element; kind: ControlKind },
): string[] {
  if (words.length === 0) return [];
  const url = urlOf(element) ?? '';
  // Every link within the site holds its name and port, so only a word that goes on to a path may match those.
  const site = [...location.ancestorOrigins].at(-1) ?? location.origin;
  const address = url.startsWith(`${site}/`) ? url.slice(site.length) : url;
  const own = folded(`${kind} ${labelOf(element)} ${fieldValueOf(element)} ${address}`);
  const isInControl = (word: string): boolean =>
    own.includes(word) ||
    (/[^/:]\/[^/]/.test(word) && folded(url).includes(word)) ||
    folded(looksOf(element).looks ?? '').includes(word);
  return words.filter((word) => !isInControl(word));
}

export function rowHasWords(
  words: string[],
  element: Element,
  rowOf: (control: Element) => Element | undefined,
): boolean {
  const block = rowSizedBlockOf(element) ?? parentOf(element);
  if (!block || !words.every((word) => mentions(block, word))) return false;
  const row = rowOf(element);
  const text = row ? folded(rowTextOf(element, row)) : '';
  return words.every((word) => text.includes(word));
}
