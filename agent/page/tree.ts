// The composed tree: the page as it is drawn, through shadow roots and slots.
import type { Point } from '../contract/page-actions.ts';
import { type CachedFunction, cached } from './layout-cache.ts';

const closedRoots = new WeakMap<Element, ShadowRoot>();

/** A form's fields hide its own properties, in an isolated world too: `<input name="parentNode">`. */
export function nativeProperty<Owner extends Node, Key extends keyof Owner>(node: Owner, key: Key): Owner[Key] {
  if (!(node instanceof HTMLFormElement)) return node[key];
  return Reflect.get(HTMLFormElement.prototype, key, node) as Owner[Key];
}

/** The same as `native` in a third of the time, for what is asked of every node. */
function getter<Owner, Key extends keyof Owner>(prototype: Owner, key: Key): (this: Owner) => Owner[Key] {
  return Object.getOwnPropertyDescriptor(prototype, key)?.get as () => Owner[Key];
}

const firstChild = getter(Node.prototype, 'firstChild');
const nextSibling = getter(Node.prototype, 'nextSibling');
const firstElementChild = getter(Element.prototype, 'firstElementChild');
const nextElementSibling = getter(Element.prototype, 'nextElementSibling');
const parentNode = getter(Node.prototype, 'parentNode');
const localName = getter(Element.prototype, 'localName');
const shadowRoot = getter(Element.prototype, 'shadowRoot');
const { getAttribute, matches: matchesSelector } = Element.prototype;

// Uncached, for loops that meet each element once.
export const isCustom = (element: Element): boolean => localName.call(element).includes('-');
export const firstChildElementOf = (element: Element): Element | null => firstElementChild.call(element);
export const nextElementOf = (element: Element): Element | null => nextElementSibling.call(element);

export const tagOf = cached((element: Element): string => localName.call(element));

export const roleOf = cached((element: Element): string => attributeOf(element, 'role')?.trim().split(' ')[0] ?? '');

export const attributeOf = (element: Element, name: string): string | null => getAttribute.call(element, name);

/** Numbers are left out, since a list's items often have their own: `post-123`. */
export const tagAndClassOf = (element: Element): string =>
  `${tagOf(element)} ${attributeOf(element, 'class')?.replace(/\d+/g, '') ?? ''}`;

export const matches = (element: Element, selector: string): boolean => matchesSelector.call(element, selector);

/** The matches in a document or a shadow root. The root of a detached element has none. */
export const allIn = <Found extends Element = Element>(root: Node, selector: string): Found[] =>
  root instanceof Document || root instanceof ShadowRoot ? [...root.querySelectorAll<Found>(selector)] : [];

/** Whether it has more than `count` elements in it, outside shadow roots. It looks no further than that. */
export const holdsMoreThan = (element: Element, count: number): boolean =>
  Element.prototype.getElementsByTagName.call(element, '*').item(count) !== null;

export function addClosedRoot(root: ShadowRoot): void {
  closedRoots.set(root.host, root);
  noteRoot(root);
}

const roots = new Set<WeakRef<ShadowRoot>>();
const isKnownRoot = new WeakSet<ShadowRoot>();

/** The document, and the shadow roots in it that a walk has met. Queries and observers do not reach into those. */
export function knownRoots(): (Document | ShadowRoot)[] {
  for (const root of roots) if (!root.deref()) roots.delete(root);
  return [document, ...[...roots].flatMap((root) => root.deref() ?? []).filter(({ isConnected }) => isConnected)];
}

function noteRoot(root: ShadowRoot): void {
  if (!isKnownRoot.has(root)) roots.add(new WeakRef(root));
  isKnownRoot.add(root);
}

/** Open, or closed once the browser layer has reported it. */
export function shadowRootOf(element: Element): ShadowRoot | undefined {
  return shadowRoot.call(element) ?? closedRoots.get(element);
}

export const parentOf = cached((node: Node): Element | undefined => {
  const parent = parentNode.call(node);
  if (!(parent instanceof Element)) return parent instanceof ShadowRoot ? parent.host : undefined;
  const root = shadowRootOf(parent);
  return (root && slotOf(node, root)) ?? parent;
});

function slotOf(node: Node, root: ShadowRoot): Element | undefined {
  if (!(node instanceof Element || node instanceof Text)) return undefined;
  if (root.mode === 'open') return nativeProperty(node, 'assignedSlot') ?? undefined;
  const name = node instanceof Element ? (attributeOf(node, 'slot') ?? '') : '';
  return [...root.querySelectorAll('slot')].find((slot) => slot.name === name);
}

export const childrenOf = cached((element: Element): readonly Node[] => {
  const assigned = tagOf(element) === 'slot' && element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  if (assigned.length > 0) return assigned;
  const children: Node[] = [];
  const root = shadowRootOf(element);
  if (root) noteRoot(root);
  const parent: Node = root ?? element;
  for (let child = firstChild.call(parent); child; child = nextSibling.call(child)) children.push(child);
  return children;
});

/** The same without text, which is most of a page's nodes. */
export function childElementsOf(element: Element): readonly Element[] {
  if (tagOf(element) === 'slot' || shadowRootOf(element))
    return childrenOf(element).filter((child) => child instanceof Element);
  const children: Element[] = [];
  for (let child = firstElementChild.call(element); child; child = nextElementSibling.call(child)) children.push(child);
  return children;
}

/** The element itself, then outwards. */
export function selfAndAncestors(element: Element | undefined, most = Number.POSITIVE_INFINITY): Element[] {
  const lineage: Element[] = [];
  for (let at = element; at && lineage.length < most; at = parentOf(at)) lineage.push(at);
  return lineage;
}

export function isWithin(element: Element, container: Element): boolean {
  let at: Element | undefined = element;
  while (at && at !== container) at = parentOf(at);
  return at !== undefined;
}

/** Elements that an attribute such as `aria-labelledby` names by id. */
export function referencesOf(element: Element, attribute: string): Element[] {
  const ids = attributeOf(element, attribute);
  if (!ids) return [];
  const root = Node.prototype.getRootNode.call(element);
  const scope = root instanceof ShadowRoot ? root : document;
  return ids.split(/\s+/).flatMap((id) => scope.getElementById(id) ?? []);
}

/** A value that each element derives from its parent's. Not recursive: pages nest deeper than the stack. */
export function inherited<Value>(
  initial: () => Value,
  derive: (element: Element, outer: Value) => Value,
): (element: Element) => Value {
  const derived: CachedFunction<Element, Value> = cached((element) => {
    const parent = parentOf(element);
    if (!parent) return derive(element, initial());
    if (!derived.has(parent)) {
      const unknown = [parent];
      for (let at = parentOf(parent); at && !derived.has(at); at = parentOf(at)) unknown.push(at);
      while (unknown.length > 1) derived(unknown.pop() ?? parent);
    }
    return derive(element, derived(parent));
  });
  return derived;
}

export interface Visitor {
  /** For another order than the markup's. */
  childrenOf?(element: Element): readonly Node[];
  /** False skips the element's content. A function is called once the content has been visited. */
  enter(element: Element, parent?: Element): boolean | (() => void);
  text?(node: Text, parent: Element): void;
  /** For each text, and each element whose content was visited, once the walk is past it. */
  passed?(node: Node): void;
  done?(): boolean;
}

interface OpenElement {
  element: Element;
  children: readonly Node[];
  next: number;
  leave: true | (() => void);
  outer: OpenElement | undefined;
}

export function walk(root: Element, { childrenOf: inOrder = childrenOf, enter, text, passed, done }: Visitor): void {
  let top = opened(root, undefined);
  function opened(element: Element, outer: OpenElement | undefined): OpenElement | undefined {
    const leave = enter(element, outer?.element);
    return leave ? { element, children: inOrder(element), next: 0, leave, outer } : outer;
  }
  while (top && !done?.()) {
    const child = top.next < top.children.length ? top.children[top.next++] : undefined;
    if (!child) {
      if (top.leave !== true) top.leave();
      passed?.(top.element);
      top = top.outer;
    } else if (child instanceof Element) top = opened(child, top);
    else if (child instanceof Text) {
      text?.(child, top.element);
      passed?.(child);
    }
  }
}

export function elementAt({ x, y }: Point): Element | undefined {
  return descend((root) => root.elementFromPoint(x, y));
}

export function focusedElement(): Element | undefined {
  return descend((root) => root.activeElement);
}

export function findAll(root: Element, selector: string): Element[] {
  const found: Element[] = [];
  walk(root, {
    enter(element) {
      if (matches(element, selector)) found.push(element);
      return true;
    },
  });
  return found;
}

function descend(choose: (root: DocumentOrShadowRoot) => Element | null): Element | undefined {
  let found = choose(document) ?? undefined;
  while (found) {
    const shadow = shadowRootOf(found);
    const inner = shadow && choose(shadow);
    if (!inner || inner.getRootNode() !== shadow) break;
    found = inner;
  }
  return found;
}
