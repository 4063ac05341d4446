import type { CredentialKind } from '../contract/controls.ts';
import { takeChangedFields } from './changed-fields.ts';
import { takesTypedValue } from './credentials/clues.ts';
import { credentialKind, isKnownCredential } from './credentials/kind.ts';
import { reportCredential, watchCredentials } from './credentials/watch.ts';
import { isLargePage, keptQuery } from './kept-queries.ts';
import { labelsPointingAt } from './label-index.ts';
import { cached } from './layout-cache.ts';
import { shadowRootsIn } from './shadow-hosts.ts';
import {
  attributeOf,
  findAll,
  holdsMoreThan,
  inherited,
  isWithin,
  knownRoots,
  matches,
  nativeProperty,
  roleOf,
  tagOf,
} from './tree.ts';
import { takesRoom } from './visibility.ts';

export type NativeField = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

const fieldTags = new Set(['input', 'select', 'textarea']);
const buttonTypes = new Set(['button', 'submit', 'reset', 'image']);

export const isInputButton = (element: Element): element is HTMLInputElement & { type: 'button' } =>
  element instanceof HTMLInputElement && buttonTypes.has(element.type);

export const isToggle = (element: Element): element is HTMLInputElement & { type: 'checkbox' | 'radio' } =>
  element instanceof HTMLInputElement && (element.type === 'checkbox' || element.type === 'radio');

export const isNativeField = (element: Element): element is NativeField =>
  fieldTags.has(tagOf(element)) && element instanceof HTMLElement && !isInputButton(element);

/** The outermost element of a rich editor. */
export function isEditor(element: Element): boolean {
  if (tagOf(element) !== 'body' && attributeOf(element, 'contenteditable') === null) return false;
  const parent = tagOf(element) === 'body' ? null : nativeProperty(element, 'parentElement');
  return element instanceof HTMLElement && nativeProperty(element, 'isContentEditable') && !parent?.isContentEditable;
}

export const isField = cached(
  (element: Element): boolean =>
    isNativeField(element) || isEditor(element) || /^(text|search)box$/.test(roleOf(element)),
);

/** As a side effect, reports the field's value to the secret filter. */
export const credentialOf = cached((element: Element): CredentialKind | undefined => {
  const kind = isField(element) ? credentialKind(element) : undefined;
  if (kind) reportCredential(element, kind);
  return kind;
});

/** A credential field, or a part of one: an option of a select, a paragraph of an editor. */
export const isWithheld = inherited(
  () => false,
  (element, outer) => outer || credentialOf(element) !== undefined,
);

const fieldSelector =
  'input, select, textarea, [contenteditable], [role$=box], [role$=radio], [role=switch], [role=slider], [role=spinbutton]';

/** The document, and every shadow root in it that is open or that the browser layer has reported. */
const pageRoots = cached<void, Set<Document | ShadowRoot>>(() => {
  const roots = new Set<Document | ShadowRoot>([document]);
  for (const root of roots) {
    if (root !== document) watchCredentials(root);
    for (const inner of shadowRootsIn(root)) roots.add(inner);
    // A root that a script has given to an ordinary element is no change of markup, so a kept search misses it.
    if (root === document) for (const met of knownRoots()) roots.add(met);
  }
  return roots;
});

/** Everything in the frame that may hold a value, seen or not. It measures nothing, so it is quick on any page. */
export const pageFields = cached<void, Element[]>(() =>
  [...pageRoots()].flatMap((root) => keptQuery(root, fieldSelector)),
);

/** Those of them that are in `container`. */
export const fieldsIn = (container: Element): Element[] =>
  isLargePage() && !holdsMoreThan(container, 1500)
    ? findAll(container, fieldSelector)
    : pageFields().filter((field) => isWithin(field, container));

/** Up to this many fields are all classified at every call. */
const mostClassified = 500;
/** For each input of a longer list: its value when it was last found to be ordinary. */
const ordinaryWith = new WeakMap<Element, string>();

const forgetChangedFields = cached<void, void>(() => {
  for (const field of takeChangedFields(pageRoots())) ordinaryWith.delete(field);
});

/** In a very long list, an input is classified again only once its value or the markup around it has changed. */
export function credentialsAmong(fields: Element[]): Element[] {
  if (fields.length <= mostClassified) return fields.filter(credentialOf);
  forgetChangedFields();
  return fields.filter((field) => {
    if (isKnownCredential(field)) return !!credentialOf(field);
    if (!takesTypedValue(field)) return false;
    if (!(field instanceof HTMLInputElement)) return !!credentialOf(field);
    if (ordinaryWith.get(field) === field.value) return false;
    if (credentialOf(field)) return true;
    ordinaryWith.set(field, field.value);
    return false;
  });
}

/** The credential fields that take up room. A transparent one often lies over a row of drawn boxes. */
export const pageCredentials = cached<void, Element[]>(() =>
  credentialsAmong(pageFields()).filter((field) => takesRoom(field)),
);

export const credentialKindsOf = (fields: Element[]): CredentialKind[] => [
  ...new Set(fields.flatMap((field) => credentialOf(field) ?? [])),
];

/** What a native field shows. Never a credential. */
export function shownValueOf(field: NativeField): string {
  if (credentialOf(field)) return '';
  if (field instanceof HTMLSelectElement) return [...field.selectedOptions].map(({ label }) => label).join(', ');
  if (field instanceof HTMLInputElement && field.files) return [...field.files].map(({ name }) => name).join(', ');
  return isToggle(field) ? '' : field.value;
}

/** https://html.spec.whatwg.org/#category-label. A hyphen makes a custom element. */
const labelable = /^(button|input|meter|output|progress|select|textarea)$|-/;

const labelsAround = inherited<HTMLLabelElement[]>(
  () => [],
  (element, outer) => (tagOf(element) === 'label' && element instanceof HTMLLabelElement ? [...outer, element] : outer),
);

/** Each field's own `labels` would search the whole document anew. */
export function labelsOf(element: Element): HTMLLabelElement[] {
  if (!labelable.test(tagOf(element))) return [];
  return [...new Set([...labelsAround(element), ...labelsPointingAt(element)])]
    .filter((label) => label.control === element)
    .sort((one, other) => (one.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1));
}

/** A field that takes an API key or a token. One that only shows a key takes nothing. */
export const isKeyField = (element: Element): boolean =>
  isNativeField(element) && credentialOf(element) === 'API key' && !matches(element, '[readonly]');

/** The options of a field's `datalist`. */
export const suggestionsOf = (element: Element | undefined): HTMLOptionElement[] =>
  element instanceof HTMLInputElement ? [...(element.list?.options ?? [])].filter(({ value }) => value) : [];
