// A document as it is now, for an export. What only this frame can recognise as private is left out here.
import { type CopiedElement, type CopiedPiece, keptOnCredentials, type PageCopy } from '../contract/copy.ts';
import { Refusal } from '../contract/failure.ts';
import { listedElement } from './actions/held.ts';
import { isFrame } from './control-scan.ts';
import { credentialOf, isToggle, isWithheld, pageFields } from './fields.ts';
import { dropKeptSearches } from './kept-queries.ts';
import { isBlock } from './layout.ts';
import { withLayoutCache } from './layout-cache.ts';
import { frameIdOf } from './refs.ts';
import { attributeOf, matches, nativeProperty, shadowRootOf, tagOf } from './tree.ts';
import { isVisible } from './visibility.ts';

const mostPieces = 300_000;
const leftOut = /^(script|noscript|template|noembed|noframes|object|embed|base|meta|set|animate)$/i;

const isUnseen = (element: Element): boolean =>
  element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement
    ? !isToggle(element) && !isVisible(element)
    : false;

/** Scripts add rules that the element's own text does not have. */
const rulesOf = (sheet: CSSStyleSheet | null): string =>
  sheet && !sheet.disabled ? [...sheet.cssRules].map(({ cssText }) => cssText).join('\n') : '';

const adoptedBy = (root: DocumentOrShadowRoot): CopiedPiece[] =>
  root.adoptedStyleSheets.flatMap((sheet) => [{ tag: 'style', attributes: [], css: rulesOf(sheet) }, null]);

function attributesOf(element: Element): CopiedElement['attributes'] {
  const all = new Map([...nativeProperty(element, 'attributes')].map(({ name, value }) => [name, value]));
  if (isWithheld(element) || isUnseen(element)) return [...all].filter(([name]) => keptOnCredentials.test(name));
  const flag = (name: string, on: boolean): unknown => (on ? all.set(name, '') : all.delete(name));
  if (isToggle(element)) flag('checked', element.checked);
  else if (element instanceof HTMLInputElement && element.value) all.set('value', element.value);
  if (element instanceof HTMLOptionElement) flag('selected', element.selected);
  if (element instanceof HTMLImageElement && element.currentSrc) all.set('src', element.currentSrc);
  return [...all];
}

function startOf(element: Element): CopiedElement {
  const isStyle = element instanceof HTMLStyleElement || element instanceof SVGStyleElement;
  return {
    tag: tagOf(element),
    attributes: attributesOf(element),
    ...(isBlock(element) && { block: true }),
    ...(isStyle && { css: rulesOf(element.sheet) }),
    ...(isFrame(element) && isVisible(element) && { frame: frameIdOf(element) }),
  };
}

function contentOf(element: Element): (Node | CopiedPiece)[] {
  if (isWithheld(element) || isUnseen(element) || isFrame(element) || tagOf(element) === 'style') return [];
  if (element instanceof HTMLTextAreaElement) return [element.value];
  const own = [...nativeProperty(element, 'childNodes'), ...(element === document.body ? adoptedBy(document) : [])];
  const shadow = shadowRootOf(element);
  if (!shadow) return own;
  const template: CopiedElement = { tag: 'template', attributes: [['shadowrootmode', 'open']] };
  return [template, ...shadow.childNodes, ...adoptedBy(shadow), null, ...own];
}

function piecesOf(root: Element): CopiedPiece[] {
  const pieces: CopiedPiece[] = [];
  const waiting: (Node | CopiedPiece)[] = [root];
  for (let next = waiting.pop(); next !== undefined; next = waiting.pop()) {
    if (pieces.length > mostPieces) throw new Refusal('bad_input', 'The page is too large. Export a part of it.');
    if (!(next instanceof Node)) pieces.push(next);
    else if (next instanceof Text) pieces.push(next.data);
    else if (next instanceof Element && !leftOut.test(tagOf(next))) {
      pieces.push(startOf(next));
      waiting.push(null);
      for (const inner of contentOf(next).reverse()) waiting.push(inner);
    }
  }
  return pieces;
}

function hiddenValues(): PageCopy['hidden'] {
  // A kept search misses a shadow root that was attached since, and the copy would have its secrets.
  dropKeptSearches();
  const fields = pageFields().filter((field) => credentialOf(field) || isUnseen(field));
  return [...fields, ...document.querySelectorAll('meta[name]')].map((element) => [
    matches(element, 'meta') || !credentialOf(element) ? (attributeOf(element, 'name') ?? '') : 'secret',
    // A password that the markup brought may differ from the one that the field holds now.
    isUnseen(element) && 'value' in element
      ? String(element.value)
      : (attributeOf(element, 'content') ?? attributeOf(element, 'value') ?? ''),
  ]);
}

/** Pages also leave a token for their scripts as the one word of an element that is never drawn. */
function hiddenWords(): PageCopy['hidden'] {
  return [...document.querySelectorAll('div, span, p, code, pre, output')]
    .filter((element) => element.childElementCount === 0 && /^\s*\S+\s*$/.test(element.textContent))
    .filter((element) => !element.checkVisibility({ visibilityProperty: true }))
    .map((element) => ['', element.textContent.trim()]);
}

function rootOf(part: number | string | undefined): Element {
  if (typeof part === 'number') return listedElement(part);
  const selector = part ?? ':root';
  const found = CSS.supports(`selector(${selector})`) && document.querySelector(selector);
  if (found && !leftOut.test(tagOf(found))) return found;
  throw new Refusal('bad_input', 'The selector matches nothing that can be exported. Try another, or a ref.');
}

export const copyDocument = (part?: number | string): PageCopy =>
  withLayoutCache(() => ({
    hidden: [...hiddenValues(), ...hiddenWords()],
    pieces: piecesOf(rootOf(part)),
    base: document.baseURI,
    quirks: document.compatMode === 'BackCompat',
  }));
