// Which fields may go by another name or style than at the last call.
import { ChangeLog } from './change-log.ts';
import { keptQuery } from './kept-queries.ts';
import { findAll, holdsMoreThan, nativeProperty, parentOf, referencesOf, selfAndAncestors } from './tree.ts';

/** In elements. A field's own block holds its label, its hint and perhaps a few neighbours. */
const largestBlock = 100;

const changes = new ChangeLog();

const isSmall = (element: Element): boolean => !holdsMoreThan(element, largestBlock);

/** The block that the node is in, and the next one, whose field it may lead. */
function blocksAround(node: Node): Node[] {
  const block = selfAndAncestors(parentOf(node), 3).findLast(isSmall) ?? node;
  const next = (block instanceof Element || block instanceof Text) && nativeProperty(block, 'nextElementSibling');
  return next && isSmall(next) ? [block, next] : [block];
}

/** The fields in and around what has changed, and those that it labels from afar. */
export function takeChangedFields(roots: Set<Document | ShadowRoot>): Element[] {
  const blocks = new Set(changes.take(roots).flatMap(blocksAround));
  const changed = new Set([...blocks].flatMap((block) => (block instanceof Element ? findAll(block, '*') : [])));
  if (changed.size === 0) return [];
  const referring = [...roots].flatMap((root) => keptQuery(root, '[aria-labelledby]'));
  return [
    ...[...changed].map((element) => (element instanceof HTMLLabelElement && element.control) || element),
    ...referring.filter((field) => referencesOf(field, 'aria-labelledby').some((label) => changed.has(label))),
  ];
}
