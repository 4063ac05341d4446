import { plain } from './text.ts';

const fields =
  'input:not([type=hidden], [type=checkbox], [type=radio], [type=submit], [type=button]), select, textarea';
const nameAttributes = ['name', 'id', 'autocomplete', 'formcontrolname', 'ng-model', 'data-testid', 'data-name'];
const wordingAttributes = ['aria-label', 'placeholder', 'aria-placeholder', 'data-placeholder', 'title'];
/** Longer text is an explanation, which may mention anything. */
const longestLabel = 80;

/** What a field is called, each clue as plain text. */
export interface Clues {
  /** For the person: labels and placeholder, or else the text just before it. */
  wording: string[];
  /** For the page's code: name, id and the like. */
  names: string[];
}

export function cluesOf(field: Element): Clues {
  const attributes = (names: string[]) => names.map((name) => field.getAttribute(name) ?? '');
  const labels = labelsOf(field).map(textOf);
  const captions = labels.some(Boolean) || field.ariaLabel ? labels : [textBeside(field)];
  return { wording: tidy([...captions, ...attributes(wordingAttributes)]), names: tidy(attributes(nameAttributes)) };
}

function tidy(texts: string[]): string[] {
  return texts.map((text) => plain(text.slice(0, 2 * longestLabel))).filter(Boolean);
}

function labelsOf(field: Element): Element[] {
  const labels = 'labels' in field && field.labels instanceof NodeList ? [...field.labels] : [];
  return [...(field.ariaLabelledByElements ?? []), ...labels.filter((label) => label instanceof Element)];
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

const holdsField = (node: Node): boolean =>
  node instanceof Element && (node.matches(fields) || node.querySelector(fields) !== null);

/** The nearest short text before an element, with no other field in between. */
export function textBeside(element: Element): string {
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

/** The fields on either side of one, itself included, in document order. */
export function fieldsAround(field: Element, reach: number): Element[] {
  const walker = document.createTreeWalker(field.getRootNode(), NodeFilter.SHOW_ELEMENT);
  const walk = (step: () => Node | null): Element[] => {
    const found: Element[] = [];
    walker.currentNode = field;
    for (let steps = 0, node = step(); node && steps < 300 && found.length < reach; steps++, node = step()) {
      if (node instanceof Element && node.matches(fields)) found.push(node);
    }
    return found.filter((other) => other.closest('form') === field.closest('form'));
  };
  return [...walk(() => walker.previousNode()).reverse(), field, ...walk(() => walker.nextNode())];
}
