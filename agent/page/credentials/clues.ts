import { plain } from './text.ts';

const inputTypes = ['text', 'password', 'tel', 'number', 'email', 'search', 'url', 'month', 'date'];
const nameAttributes = ['name', 'id', 'formcontrolname', 'ng-model', 'data-testid', 'data-name'];
const wordingAttributes = ['aria-label', 'placeholder', 'aria-placeholder', 'data-placeholder', 'title'];
/** Longer text is an explanation, which may mention anything. */
const longestLabel = 80;

/** What a field is called, each clue as plain text. */
export interface Clues {
  /** For the person: its labels, or else the text just before it, and its placeholder. */
  wording: string[];
  /** For the page's code: name, id and the like. */
  names: string[];
}

/** Whether a person can enter a value here. */
export function isField(node: unknown): node is HTMLElement {
  if (node instanceof HTMLInputElement) return inputTypes.includes(node.type);
  if (node instanceof HTMLSelectElement || node instanceof HTMLTextAreaElement) return true;
  return node instanceof HTMLElement && node.hasAttribute('contenteditable') && node.contentEditable !== 'false';
}

export function valueIn(field: Element): string {
  return 'value' in field && typeof field.value === 'string' ? field.value : field.textContent;
}

/** Keeps results until the running script ends: one look at a page asks about the same fields many times. */
function brieflyCached<Key extends Node, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const cache = new Map<Key, Value>();
  return (key) => {
    if (cache.size === 0) queueMicrotask(() => cache.clear());
    const value = cache.get(key) ?? compute(key);
    cache.set(key, value);
    return value;
  };
}

export const cluesOf = brieflyCached((field: Element): Clues => {
  const attributes = (names: string[]) => names.map((name) => field.getAttribute(name) ?? '');
  const labels = tidy(labelsOf(field).map(textOf));
  const captions = labels.length > 0 ? labels : tidy([floatingLabel(field) || textBefore(field)]);
  return { wording: [...captions, ...tidy(attributes(wordingAttributes))], names: tidy(attributes(nameAttributes)) };
});

/** Whether any of a field's own clues has one of these words. */
export function mentions(field: Element, words: RegExp): boolean {
  const { wording, names } = cluesOf(field);
  return [...wording, ...names].some((clue) => words.test(clue));
}

function tidy(texts: string[]): string[] {
  return texts.map((text) => text && plain(text.slice(0, 2 * longestLabel))).filter(Boolean);
}

// An input's own `labels` searches the whole document, which is too slow for thousands of fields.
const labelsByTarget = brieflyCached((root: Node) => {
  const labels = root instanceof Document || root instanceof ShadowRoot ? root.querySelectorAll('label') : [];
  return Map.groupBy(labels, (label) => label.htmlFor);
});

function labelsOf(field: Element): Element[] {
  const pointing = field.id ? labelsByTarget(field.getRootNode()).get(field.id) : undefined;
  return [field.ariaLabelledByElements, pointing, field.closest('label')].flatMap((labels) => labels ?? []);
}

/** A node's text without that of its options, buttons and links ("Forgot your password?"). */
function textOf(node: Node): string {
  if (node instanceof Text) return node.data.trim();
  if (!(node instanceof Element) || node.matches('select, textarea, button, a, script, style, svg')) return '';
  let text = '';
  for (let child = node.firstChild; child && text.length <= longestLabel; child = child.nextSibling) {
    text = `${text} ${textOf(child)}`.trim();
  }
  return text;
}

export function parentOf(node: Node): Element | null {
  return node.parentNode instanceof ShadowRoot ? node.parentNode.host : node.parentElement;
}

function holdsField(node: Node): boolean {
  return (
    isField(node) || (node instanceof Element && !!node.querySelector('input:not([type=hidden]), select, textarea'))
  );
}

/** The nearest short text before an element, with no other field in between. */
export function textBefore(element: Element): string {
  let node: Element | null = element;
  for (let depth = 0; node && depth < 5; depth++, node = parentOf(node)) {
    for (let before = node.previousSibling; before; before = before.previousSibling) {
      if (holdsField(before)) return '';
      const text = textOf(before);
      if (/\p{L}/u.test(text)) return text.length <= longestLabel ? text : '';
    }
  }
  return '';
}

/** A floating label follows its field in a box that holds just the two, and is often not tied to it. */
function floatingLabel(field: Element): string {
  const next = field.nextElementSibling;
  const floats = next?.matches('label, [class*=label i], [class*=placeholder i]') && !field.previousElementSibling;
  return next && floats && field.parentElement?.querySelectorAll('input, select').length === 1 ? textOf(next) : '';
}
