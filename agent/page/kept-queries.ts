// Searching a page of 100,000 elements takes 20 ms each time. So on a large page a search's result is kept until the
// markup changes in a way that bears on it. Only markup can be followed so: styles and boxes change without notice.
import { cached } from './layout-cache.ts';
import { allIn, holdsMoreThan, matches } from './tree.ts';

/** In elements. */
const smallestLargePage = 5000;
/** After more changes than this at once, searching again is quicker than going through them. */
const mostChanges = 200;

export const isLargePage = cached<void, boolean>(
  () => !!document.documentElement && holdsMoreThan(document.documentElement, smallestLargePage),
);

interface Search<Found> {
  find(): Found;
  /** Whether the result may be another once this element has come or gone, with all that it holds. */
  dependsOn(element: Element): boolean;
  dependsOnAttribute(name: string): boolean;
}

const kept = new Map<string, Search<unknown> & { found: unknown }>();
let observer: MutationObserver | undefined;

function dropOutdated(records: MutationRecord[]): void {
  let changes = records.length;
  for (const { attributeName, addedNodes, removedNodes } of records) {
    changes += addedNodes.length + removedNodes.length;
    if (changes > mostChanges) kept.clear();
    if (kept.size === 0) break;
    const elements = [...addedNodes, ...removedNodes].filter((node) => node instanceof Element);
    for (const [key, { dependsOn, dependsOnAttribute }] of kept)
      if (attributeName ? dependsOnAttribute(attributeName) : elements.some(dependsOn)) kept.delete(key);
  }
  if (kept.size === 0) observer?.disconnect();
}

/** The result of a search of the document, outside its shadow roots. `key` names the search. */
export function keptSearch<Found>(key: string, search: Search<Found>): Found {
  dropOutdated(observer?.takeRecords() ?? []);
  if (kept.has(key)) return kept.get(key)?.found as Found;
  const found = search.find();
  if (!isLargePage()) return found;
  observer ??= new MutationObserver(dropOutdated);
  observer.observe(document, { subtree: true, childList: true, attributes: true });
  kept.set(key, { ...search, found });
  return found;
}

export const dropKeptSearches = (): void => kept.clear();

const { querySelector } = Element.prototype;

/** Like `allIn`, and the same array for as long as it is kept. `selector` may go by tags, attributes and classes, and by no state. */
export function keptQuery<Found extends Element = Element>(root: Node, selector: string): readonly Found[] {
  if (root !== document) return allIn(root, selector);
  return keptSearch(selector, {
    find: () => allIn<Found>(root, selector),
    dependsOn: (element) => matches(element, selector) || querySelector.call(element, selector) !== null,
    dependsOnAttribute: (name) => selector.includes({ class: '.', id: '#' }[name] ?? `[${name}`),
  });
}
