import { keptQuery } from './kept-queries.ts';
import { cached } from './layout-cache.ts';

const indexes = new WeakMap<readonly HTMLLabelElement[], Map<string, HTMLLabelElement[]>>();

const labelsByTarget = cached((root: Node) => {
  const labels = keptQuery<HTMLLabelElement>(root, 'label[for]');
  const index = indexes.get(labels) ?? Map.groupBy(labels, (label) => label.htmlFor);
  indexes.set(labels, index);
  return index;
});

/** The labels whose `for` is the field's id, in the page's order. */
export const labelsPointingAt = (field: Element): HTMLLabelElement[] =>
  (field.id && labelsByTarget(field.getRootNode()).get(field.id)) || [];
