// The composed tree: the page as it is drawn, through shadow roots and slots.
import { type Remembered, remembered } from './glance.ts';

// Looking a name up on the window is slow, and these are needed for every node.
const { Element, HTMLFormElement, Text } = globalThis;
const closedRoots = new WeakMap<Element, ShadowRoot>();

/** A form's fields hide its own properties, in an isolated world too: `<input name="parentNode">`. */
export function native<Owner extends Node, Key extends keyof Owner>(node: Owner, key: Key): Owner[Key] {
  if (!(node instanceof HTMLFormElement)) return node[key];
  return Reflect.get(HTMLFormElement.prototype, key, node) as Owner[Key];
}

export const tagOf = remembered((element: Element): string => native(element, 'localName'));

export const roleOf = remembered(
  (element: Element): string => attributeOf(element, 'role')?.trim().split(' ')[0] ?? '',
);

export const attributeOf = (element: Element, name: string): string | null =>
  Element.prototype.getAttribute.call(element, name);

export const matches = (element: Element, selector: string): boolean =>
  Element.prototype.matches.call(element, selector);

export function addClosedRoot(root: ShadowRoot): void {
  closedRoots.set(root.host, root);
}

/** Open, or closed once it has been revealed. */
export function shadowRootOf(element: Element): ShadowRoot | undefined {
  return native(element, 'shadowRoot') ?? closedRoots.get(element);
}

export const parentOf = remembered((node: Node): Element | undefined => {
  const parent = native(node, 'parentNode');
  if (!(parent instanceof Element)) return parent instanceof ShadowRoot ? parent.host : undefined;
  const root = shadowRootOf(parent);
  return (root && slotOf(node, root)) ?? parent;
});

function slotOf(node: Node, root: ShadowRoot): Element | undefined {
  if (!(node instanceof Element || node instanceof Text)) return undefined;
  if (root.mode === 'open') return native(node, 'assignedSlot') ?? undefined;
  const name = node instanceof Element ? (attributeOf(node, 'slot') ?? '') : '';
  return [...root.querySelectorAll('slot')].find((slot) => slot.name === name);
}

export const childrenOf = remembered((element: Element): readonly Node[] => {
  const assigned = tagOf(element) === 'slot' && element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  if (assigned.length > 0) return assigned;
  const children: Node[] = [];
  const parent: Node = shadowRootOf(element) ?? element;
  for (let child = native(parent, 'firstChild'); child; child = native(child, 'nextSibling')) children.push(child);
  return children;
});

/** The element itself, then outwards. */
export function* lineageOf(element: Element | undefined): Generator<Element, undefined> {
  for (let at = element; at; at = parentOf(at)) yield at;
}

export const isWithin = (element: Element, container: Element): boolean =>
  lineageOf(element).some((ancestor) => ancestor === container);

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
  const derived: Remembered<Element, Value> = remembered((element) => {
    const unknown: Element[] = [];
    for (let at = parentOf(element); at && !derived.knows(at); at = parentOf(at)) unknown.push(at);
    for (const outermost of unknown.reverse()) derived(outermost);
    const parent = parentOf(element);
    return derive(element, parent ? derived(parent) : initial());
  });
  return derived;
}

export interface Visitor {
  /** False skips the element's content. A function is called once the content has been visited. */
  enter(element: Element): boolean | (() => void);
  text?(node: Text, parent: Element): void;
  done?(): boolean;
}

export function walk(root: Element, visitor: Visitor): void {
  const open: { element: Element; children: readonly Node[]; next: number; leave: true | (() => void) }[] = [];
  const enter = (element: Element): void => {
    const leave = visitor.enter(element);
    if (leave) open.push({ element, children: childrenOf(element), next: 0, leave });
  };
  enter(root);
  for (let top = open.at(-1); top && !visitor.done?.(); top = open.at(-1)) {
    const child = top.children[top.next++];
    if (child instanceof Text) visitor.text?.(child, top.element);
    else if (child instanceof Element) enter(child);
    else if (!child) {
      open.pop();
      if (top.leave !== true) top.leave();
    }
  }
}
