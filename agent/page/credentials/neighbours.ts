import { isField, textBefore } from './clues.ts';
import { plain } from './text.ts';

/** Elements to pass on the way to the next field: enough for a list of options and a few icons. */
const farthest = 300;
const longestRow = 12;

function* fieldsFrom(field: Element, direction: 'previousNode' | 'nextNode'): Generator<HTMLElement> {
  const walker = document.createTreeWalker(field.getRootNode(), NodeFilter.SHOW_ELEMENT);
  const form = field.closest('form');
  walker.currentNode = field;
  for (let passed = 0; passed < farthest && walker[direction](); passed++) {
    const node = walker.currentNode;
    if (!isField(node)) continue;
    if (node.closest('form') !== form) return;
    passed = 0;
    yield node;
  }
}

/** Up to `count` fields on each side, in the same form. */
export function neighboursOf(field: Element, count: number): HTMLElement[] {
  return [...fieldsFrom(field, 'previousNode').take(count), ...fieldsFrom(field, 'nextNode').take(count)];
}

/** The fields just before and just after, in the same form. */
export function nextTo(field: Element): (HTMLElement | undefined)[] {
  return [fieldsFrom(field, 'previousNode').next().value, fieldsFrom(field, 'nextNode').next().value];
}

/** The unbroken run of like fields that holds this one, in order. It is empty for a grid, such as a crossword. */
export function rowOf(field: Element, alike: (other: Element) => boolean): Element[] {
  const run = (direction: 'previousNode' | 'nextNode'): Element[] => {
    const found: Element[] = [];
    for (const other of fieldsFrom(field, direction).take(longestRow)) {
      if (!alike(other)) break;
      found.push(other);
    }
    return found;
  };
  if (!alike(field)) return [];
  const row = [...run('previousNode').reverse(), field, ...run('nextNode')];
  return row.length <= longestRow ? row : [];
}

/** What a row of fields is called as a whole, as plain text. */
export function captionOf([first]: Element[]): string {
  if (!first) return '';
  const group = first.closest('fieldset, [role=group]:not(form)');
  return plain(`${group?.ariaLabel ?? group?.querySelector('legend')?.textContent ?? ''} ${textBefore(first)}`);
}

/** The most characters that a field takes, if it says so. */
export function capacityOf(field: Element): number {
  if (!(field instanceof HTMLInputElement)) return Infinity;
  if (field.maxLength > 0) return field.maxLength;
  return /^9+$/.test(field.max) ? field.max.length : Infinity;
}
