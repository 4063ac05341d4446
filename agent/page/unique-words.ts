import type { Failure } from '../contract/failure.ts';
import { elementOf, rowOf } from './refs.ts';
import { rowTextOf } from './rows.ts';
import { knownRoots, nativeProperty } from './tree.ts';

const mostWords = 40;

const sourceOf = (node: Node): string => (nativeProperty(node, 'textContent') ?? '').toLowerCase();

/**
 * Goes by the page's text as written, and so measures nothing. Hidden text and longer words count against a word too,
 * so it errs only by leaving one out.
 */
export function uniqueWordsInRow(id: number): string[] | Failure {
  const element = elementOf(id);
  if (!(element instanceof Element)) return element;
  const row = rowOf(element);
  if (!row) return [];
  const own = sourceOf(row);
  const page = knownRoots()
    .map((root) => sourceOf(root instanceof Document ? root.documentElement : root))
    .join(' ');
  const words = [
    ...new Set(
      rowTextOf(element, row)
        .toLowerCase()
        .match(/[\p{L}\p{N}#][\p{L}\p{N}-]*/gu),
    ),
  ];
  return words.slice(0, mostWords).filter((word) => {
    const pieces = own.split(word).length;
    return pieces > 1 && page.split(word, pieces + 1).length === pieces;
  });
}
