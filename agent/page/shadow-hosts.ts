import { keptSearch } from './kept-queries.ts';
import { isCustom, shadowRootOf } from './tree.ts';

/** The elements under `root` that have a shadow root, and the custom ones, which may get theirs at any time. */
function* hostsIn(root: Node): Generator<Element> {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT);
  for (let node = root instanceof Element ? root : walker.nextNode(); node; node = walker.nextNode())
    if (node instanceof Element && (shadowRootOf(node) || isCustom(node))) yield node;
}

/** The shadow roots directly in a document or another shadow root, as far as they are open or the browser layer has reported them. */
export function shadowRootsIn(root: Document | ShadowRoot): ShadowRoot[] {
  const find = (): Element[] => [...hostsIn(root)];
  const dependsOn = (element: Element): boolean => !hostsIn(element).next().done;
  const hosts = root === document ? keptSearch('hosts', { find, dependsOn, dependsOnAttribute: () => false }) : find();
  return hosts.flatMap((host) => shadowRootOf(host) ?? []);
}
