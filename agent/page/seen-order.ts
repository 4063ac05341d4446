// Rows that a script places, or that a style reverses, are not in the order of their markup.
import { boxOf, displayOf, styleOf } from './layout.ts';
import { cached } from './layout-cache.ts';
import { attributeOf, childElementsOf, childrenOf, tagOf } from './tree.ts';

const placement = /(?:^|[ ;])(?:transform|translate|top|left|order):/;

export function mayBeReordered(parent: Element, children: readonly Element[]): boolean {
  const [first, last] = [children[0], children.at(-1)];
  if (!first || !last || first === last || tagOf(first) !== tagOf(last)) return false;
  const ends = [first, last];
  if (ends.every((child) => placement.test(attributeOf(child, 'style') ?? ''))) return true;
  if (!displayOf(parent).endsWith('flex') || children.length < 3) return false;
  const { flexDirection } = styleOf(parent);
  if (flexDirection === 'column') return ends.some((child) => styleOf(child).order !== '0');
  return flexDirection === 'column-reverse';
}

/** Nothing, if the markup's order stands. */
function reordered(parent: Element, children: readonly Element[]): Element[] | undefined {
  if (!mayBeReordered(parent, children)) return undefined;
  const hasOwnText = childrenOf(parent).some((node) => node instanceof Text && /\S/.test(node.data));
  if (hasOwnText || new Set(children.map(tagOf)).size > 1) return undefined;
  const across = styleOf(parent).direction === 'rtl' ? -1 : 1;
  return children.toSorted((one, other) => {
    const [a, b] = [boxOf(one), boxOf(other)];
    return Math.abs(a.top - b.top) > Math.min(a.height, b.height) / 2 ? a.top - b.top : across * (a.left - b.left);
  });
}

/** An element's children, from the top down and then along each line. */
export const childrenAsSeen = cached((parent: Element): readonly Node[] => {
  const nodes = childrenOf(parent);
  const children = nodes.filter((node) => node instanceof Element);
  return reordered(parent, children) ?? nodes;
});

export function childElementsAsSeen(parent: Element): readonly Element[] {
  const children = childElementsOf(parent);
  return reordered(parent, children) ?? children;
}
