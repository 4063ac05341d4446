// What the acting half of page code needs of the seeing half's view of the page.
export { faceOf } from './kinds.ts';
export { isVisible } from './layout.ts';
export { visibleTextOf } from './text.ts';
export { parentOf, shadowRootOf } from './tree.ts';
