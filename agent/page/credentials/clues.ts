import { labelsPointingAt } from '../label-index.ts';
import { boxOf } from '../layout.ts';
import { cached } from '../layout-cache.ts';
import type { Pattern } from '../lazy.ts';
import { attributeOf, childrenOf, matches, nativeProperty, parentOf, referencesOf, selfAndAncestors } from '../tree.ts';
import { normalizeClue } from './normalize.ts';

const inputTypes = ['text', 'password', 'tel', 'number', 'email', 'search', 'url', 'month', 'date'];
const otherFields = 'select, textarea, [role=textbox], [contenteditable]:not([contenteditable=false])';
const anyField = 'input:not([type=hidden]), select, textarea';
const nameAttributes = ['name', 'id', 'formcontrolname', 'ng-model', 'data-testid', 'data-name'];
const wordingAttributes = ['aria-label', 'placeholder', 'aria-placeholder', 'data-placeholder', 'title', 'label'];
/** Longer text is an explanation, which may mention anything. */
const longestLabel = 80;

/** What a field is called, each clue normalized. */
export interface Clues {
  /** For the person: its labels, or else the text just before it, and its placeholder. */
  wording: string[];
  /** For the page's code: name, id and the like. */
  names: string[];
}

/** Whether a person can enter a value here. */
export function takesTypedValue(node: Node): node is HTMLElement {
  if (node instanceof HTMLInputElement) return inputTypes.includes(node.type);
  return node instanceof HTMLElement && !(node instanceof HTMLFormElement) && node.matches(otherFields);
}

export function valueIn(field: Element): string {
  return 'value' in field && typeof field.value === 'string' ? field.value : field.textContent;
}

export const cluesOf = cached((field: Element): Clues => {
  // A field that is a web component is often named on its host.
  const root = field.getRootNode();
  const owners = root instanceof ShadowRoot && fieldCountIn(root) === 1 ? [field, root.host] : [field];
  const attributes = (names: string[]) =>
    owners.flatMap((owner) => names.map((name) => attributeOf(owner, name) ?? ''));
  const labels = asClues(labelTextsOf(field));
  const captions = labels.length > 0 ? labels : asClues([untiedLabel(field)]);
  return {
    wording: [...captions, ...asClues(attributes(wordingAttributes))],
    names: asClues(attributes(nameAttributes)),
  };
});

/** Whether any of a field's own clues has one of these words. */
export function mentions(field: Element, words: Pattern): boolean {
  const { wording, names } = cluesOf(field);
  const says = (clue: string): boolean => words.test(clue);
  return wording.some(says) || names.some(says);
}

const clueIn = cached((text: string) => normalizeClue(text.slice(0, 2 * longestLabel)));

function asClues(texts: string[]): string[] {
  return texts.map((text) => text && clueIn(text)).filter(Boolean);
}

const fieldCountIn = cached((root: ShadowRoot) => root.querySelectorAll(anyField).length);

function labelTextsOf(field: Element): string[] {
  const pointing = labelsPointingAt(field);
  // A second label that stands just before another field was copied from the first, and belongs there.
  const own = pointing.filter((label, place) => place === 0 || !precedesOtherField(label, field));
  return [...referencesOf(field, 'aria-labelledby'), ...own, field.closest('label')].map(textOf);
}

function precedesOtherField({ nextElementSibling: next }: Element, field: Element): boolean {
  return next !== null && next !== field && takesTypedValue(next);
}

/** A node's text without that of its options, buttons and links ("Forgot your password?"). */
function textOf(node: Node | null): string {
  if (node instanceof Text) return node.data.trim();
  if (node instanceof HTMLSlotElement && node.assignedNodes().length > 0)
    return node.assignedNodes().map(textOf).join(' ');
  if (!(node instanceof Element) || matches(node, 'form, select, textarea, button, a, script, style, svg')) return '';
  let text = '';
  for (
    let child = node.firstChild;
    child && text.length <= longestLabel;
    child = nativeProperty(child, 'nextSibling')
  ) {
    text = `${text} ${textOf(child)}`.trim();
  }
  return text;
}

function holdsField(node: Node): boolean {
  if (node instanceof HTMLFormElement || takesTypedValue(node)) return true;
  return node instanceof Element && !!(node.querySelector(anyField) ?? node.shadowRoot?.querySelector(anyField));
}

/** The nearest short text before an element, with no other field in between. */
export function textBefore(element: Element): string {
  let node: Element | undefined = element;
  for (let depth = 0; node && depth < 5; depth++, node = parentOf(node)) {
    for (let before = nativeProperty(node, 'previousSibling'); before; before = before.previousSibling) {
      if (holdsField(before)) return '';
      const text = textOf(before);
      if (/\p{L}/u.test(text)) return text.length <= longestLabel ? text : '';
    }
  }
  return '';
}

/** A floating label follows its field in a box of their own. So does a hint, but that is not drawn over or above it. */
function untiedLabel(field: Element): string {
  const next = followerOf(field);
  if (!next) return textBefore(field);
  const [own, other] = [boxOf(field), boxOf(next)];
  const floats = other.top < own.top + own.height / 2 && other.left < own.left + own.width / 2;
  const isLabel = floats || matches(next, 'label, [class*=label i], [class*=placeholder i]');
  return isLabel ? textOf(next) : textBefore(field) || textOf(next);
}

/** The element with text that follows a field which opens its box, unless that text leads another field. */
function followerOf(field: Element): Element | undefined {
  for (const part of selfAndAncestors(field, 3)) {
    if (part instanceof HTMLFormElement || part.previousElementSibling) return undefined;
    const rest = childrenOf(parentOf(part) ?? part).slice(0, 12);
    const others = rest.filter((node): node is Element => node instanceof Element && node !== part);
    const place = others.findIndex((other) => holdsField(other) || textOf(other));
    if (place >= 0) return others.slice(place, place + 2).some(holdsField) ? undefined : others[place];
  }
  return undefined;
}
