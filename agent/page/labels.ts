// A control's label: its accessible name, or else what a person would go by.

import { accessibleNameOf } from './accessible-name.ts';
import { impliedKindOf, isCheckable, isScroller, roleKindOf } from './control-kinds.ts';
import { dropZoneLabel } from './drop-zones.ts';
import { isField } from './fields.ts';
import { keptQuery } from './kept-queries.ts';
import { cached } from './layout-cache.ts';
import { listenerKindOf } from './listener-index.ts';
import { hasWords, longestString, oneLine, wordsOf } from './strings.ts';
import { linesOf, textBeside, visibleTextOf } from './text.ts';
import { attributeOf, matches, nativeProperty, roleOf, selfAndAncestors, walk } from './tree.ts';
import { faceOf } from './widget-faces.ts';

const fields =
  'input:not([type=hidden]), select, textarea, [role=combobox], [role=slider], [role=menu], [role=listbox]';
const longestNearbyText = 120;
const iconWords = new Set(
  `account add attach back bag basket bell bookmark burger calendar camera cancel cart chat check close collapse comment
  compare copy delete dismiss down download edit expand favorite favourite filter forward fullscreen hamburger heart help
  hide home info language left like link login logo logout mail menu minus more mute next pause play plus prev previous
  print profile refresh remove reply right save search send settings share show sort star submit toggle top trash undo up
  upload user wishlist zoom`.split(/\s+/),
);

/** Whether the element's content is its value, and so is no part of its label. */
export function holdsValue(element: Element): boolean {
  return isField(element) || /^(combobox|listbox|slider|spinbutton|searchbox)$/.test(roleOf(element));
}

/** The element and the boxes around it that have neighbours, since any number may only wrap it. */
const wrappersOf = (element: Element): Element[] =>
  selfAndAncestors(element, 10)
    .filter((at) => nativeProperty(at, 'previousSibling') || nativeProperty(at, 'nextSibling'))
    .slice(0, 4);

/** A label that names a widget's box by its id, which the browser ties to nothing. */
function looseLabel(element: Element): string {
  const ids = selfAndAncestors(element, 3).flatMap((at) => attributeOf(at, 'id') || []);
  const label = ids.length > 0 && looseLabels().find(({ htmlFor }) => ids.includes(htmlFor));
  return label ? visibleTextOf(label) : '';
}

const looseLabels = cached<void, HTMLLabelElement[]>(() =>
  keptQuery<HTMLLabelElement>(document, 'label[for]').filter(({ control }) => !control),
);

/** A dropdown that takes no text. */
const isMenuButton = (element: Element): boolean => roleOf(element) === 'combobox' && !isField(element);

function nearbyText(element: Element): string {
  const sides = isCheckable(element)
    ? (['nextSibling', 'previousSibling'] as const)
    : (['previousSibling', 'nextSibling'] as const);
  // What follows a dropdown is mostly what has been chosen in it.
  for (const side of isMenuButton(element) ? sides.slice(0, 1) : sides) {
    for (const at of wrappersOf(faceOf(element) ?? element)) {
      const text = textBeside(at, side);
      if (text && text.length <= longestNearbyText) return text;
      if (text || hasFieldBeside(at, side)) break;
    }
  }
  return '';
}

/** Text further out belongs to the neighbouring field. */
function hasFieldBeside(element: Element, side: 'previousSibling' | 'nextSibling'): boolean {
  const neighbour = nativeProperty(
    element,
    side === 'previousSibling' ? 'previousElementSibling' : 'nextElementSibling',
  );
  return neighbour !== null && matches(neighbour, `${fields}, :has(${fields})`);
}

function fieldHint(element: Element): string {
  const placeholder = ['placeholder', 'aria-placeholder', 'data-placeholder'].map((name) => attributeOf(element, name));
  const ownText = isMenuButton(element) && visibleTextOf(element, { skip: (part) => matches(part, fields) });
  const identifier = attributeOf(element, 'name') ?? attributeOf(element, 'id') ?? '';
  return (
    oneLine(placeholder.find(Boolean) ?? '') ||
    looseLabel(element) ||
    nearbyText(element) ||
    ownText ||
    wordsOf(identifier).join(' ')
  );
}

/** An e-mail address is left out: once it is split into words, the secret filter would not know it. */
const fileNameOf = (address: string | null): string =>
  address?.startsWith('data:') || /(@|%40)[a-z][^/]*$/i.test(address?.slice(-200) ?? '')
    ? ''
    : (/([^/]*?)(\.\w+)?(\?.*)?$/.exec(address?.slice(-200) ?? '')?.[1] ?? '');

/** An icon's meaning, from titles that are hidden from assistive technology, or else from classes and file names. */
function iconHint(element: Element): string {
  const parts: Element[] = [];
  walk(element, { enter: (part) => !isField(part) && parts.push(part) > 0, done: () => parts.length >= 8 });
  const titles = parts.map((part) =>
    part instanceof SVGTitleElement
      ? part.textContent
      : (attributeOf(part, 'aria-label') ?? attributeOf(part, 'title') ?? attributeOf(part, 'alt') ?? ''),
  );
  const title = titles.find(hasWords);
  if (title) return title;
  const files = parts.map((part) =>
    fileNameOf(part instanceof SVGUseElement ? part.href.baseVal : attributeOf(part, 'src')),
  );
  const identifiers = parts.flatMap((part) =>
    ['class', 'id', 'name', 'data-icon', 'data-testid'].map((name) => attributeOf(part, name) ?? ''),
  );
  const known = new Set(wordsOf([...identifiers, ...files].join(' ')).filter((word) => iconWords.has(word)));
  const icon = /\b(?:icon|fa|bi|mdi|lucide)[-_]+([a-z][a-z-]{2,})/.exec(identifiers.join(' '))?.[1];
  const words = known.size > 0 ? [...known] : wordsOf(icon ?? files.find(Boolean) ?? '');
  return words.slice(0, 3).join(' ');
}

/** An element without a role has no accessible name of its own, so it goes by what a person can read on it. */
function impliedLabel(element: Element): string {
  const declared = oneLine(accessibleNameOf(element, false));
  // What an area holds changes as it is scrolled or dropped on, and its label must not.
  if (isScroller(element))
    return declared || oneLine(`${textBeside(element, 'previousSibling').slice(0, 60)} (scrolls)`);
  if (declared && declared !== oneLine(attributeOf(element, 'title') ?? '')) return declared;
  if (element === document.body) return 'the page';
  const takesDrops = listenerKindOf(element) === 'drop';
  const zone = (takesDrops || !impliedKindOf(element)) && dropZoneLabel(element, takesDrops);
  if (zone) return declared || oneLine(zone);
  const text = takesDrops ? linesOf(element, { limit: longestString })[0]?.text : visibleTextOf(element);
  return (text && hasWords(text) ? text : declared || text) || oneLine(accessibleNameOf(element, true));
}

const nameOf = cached((element: Element): string => {
  if (holdsValue(element)) return oneLine(accessibleNameOf(element, false)) || oneLine(fieldHint(element));
  const name = roleKindOf(element)
    ? oneLine(accessibleNameOf(element, true)) || visibleTextOf(element)
    : impliedLabel(element);
  return name || (isCheckable(element) ? nearbyText(element) : '');
});

export const labelOf = cached(
  (element: Element): string => nameOf(element) || (holdsValue(element) ? '' : oneLine(iconHint(element))),
);

export const isLabelledByIcon = (element: Element): boolean => !nameOf(element) && labelOf(element) !== '';

export const isIconWord = (word: string): boolean => iconWords.has(word);
