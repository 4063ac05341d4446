import type { ControlKind } from '../contract/controls.ts';
import { fieldValueOf, urlOf } from './describe.ts';
import { isNativeField, shownValueOf } from './fields.ts';
import { remembered, rememberedPair } from './glance.ts';
import { labelOf } from './names.ts';
import { rowSizedBlockOf, rowTextOf } from './rows.ts';
import { printable } from './strings.ts';
import { parentOf, walk } from './tree.ts';

const folded = (text: string): string =>
  text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase();

export const queryWords = (query: string): string[] => folded(query).split(/\s+/).filter(Boolean);

/** All of an element's text, seen or not. It rules most rows out before any of them is measured. */
const sourceTextOf = remembered((root: Element): string => {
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

const mentions = rememberedPair((block: Element, word: string) => sourceTextOf(block).includes(word));

export function holdsAll(
  words: string[],
  { element, kind }: { element: Element; kind: ControlKind },
  rowOf: (control: Element) => Element | undefined,
): boolean {
  const own = folded(`${kind} ${labelOf(element)} ${fieldValueOf(element)} ${urlOf(element) ?? ''}`);
  const missing = words.filter((word) => !own.includes(word));
  if (missing.length === 0) return true;
  const block = rowSizedBlockOf(element) ?? parentOf(element);
  if (!block || !missing.every((word) => mentions(block, word))) return false;
  const row = rowOf(element);
  const text = row ? folded(rowTextOf(element, row)) : '';
  return missing.every((word) => text.includes(word));
}
