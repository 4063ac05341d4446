import { boxOf, isInViewport, styleOf } from './layout.ts';
import { cached } from './layout-cache.ts';
import { colourOf } from './legibility.ts';
import { inherited, matches, roleOf, selfAndAncestors, tagOf } from './tree.ts';
import { drawnPartOf, isVisible, opacityOf } from './visibility.ts';

/** A half-transparent sheet over the whole viewport. */
function isBackdrop(element: Element): boolean {
  const { width, height } = boxOf(element);
  if (styleOf(element).position !== 'fixed' || width < innerWidth * 0.95 || height < innerHeight * 0.95) return false;
  const alpha = colourOf(styleOf(element).backgroundColor)[3] * opacityOf(element);
  return alpha > 0 && alpha < 1;
}

/** Many dialogs declare no role: they are whatever lies on a backdrop in the middle of the viewport. */
export const dialogOnBackdrop = cached<void, Element | undefined>(() => {
  const stack = document.elementsFromPoint(innerWidth / 2, innerHeight / 2);
  const backdrop = stack.find(isBackdrop);
  if (!backdrop) return undefined;
  const lineage = selfAndAncestors(stack[0]);
  return lineage.includes(backdrop) ? backdrop : lineage.findLast((at) => /fixed|absolute/.test(styleOf(at).position));
});

export function isDialog(element: Element): boolean {
  const name = roleOf(element) || tagOf(element);
  if (name !== 'dialog' && name !== 'alertdialog') return element === dialogOnBackdrop();
  return isVisible(element) && (element instanceof HTMLDialogElement || isInViewport(drawnPartOf(element) ?? element));
}

export const isModal = (dialog: Element): boolean =>
  matches(dialog, ':modal, [aria-modal=true]') || dialogOnBackdrop() !== undefined;

/** The innermost open dialog around an element. */
export const dialogOf = inherited<Element | undefined>(
  () => undefined,
  (element, outer) => (isDialog(element) ? element : outer),
);
