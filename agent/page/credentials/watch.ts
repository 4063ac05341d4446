import type { CredentialKind } from '../../contract/controls.ts';
import { type CredentialReport, credentialBinding } from '../../contract/page.ts';
import { glance } from '../glance.ts';
import { native } from '../tree.ts';
import { boxesOf } from './boxes.ts';
import { valueIn } from './clues.ts';
import { credentialKind, remember } from './kind.ts';

const ids = new WeakMap<Element, string>();

/** Random, so that fields of different frames and documents never share one. */
function idOf(field: Element): string {
  const id = ids.get(field) ?? crypto.getRandomValues(new Uint32Array(2)).join('-');
  ids.set(field, id);
  return id;
}

/** Tells the filter a credential field's present value. A row of boxes is reported as one value. */
export function reportCredential(element: Element, kind: CredentialKind): void {
  const binding: unknown = Reflect.get(globalThis, credentialBinding);
  if (typeof binding !== 'function') return;
  const fields = glance(() => boxesOf(element))?.fields ?? [element];
  const value = fields.map(valueIn).join('');
  if (value) binding(JSON.stringify({ field: idOf(fields[0] ?? element), kind, value } satisfies CredentialReport));
}

function meet(element: unknown): void {
  if (!(element instanceof Element)) return;
  const kind = credentialKind(element);
  if (kind) reportCredential(element, kind);
}

function meetTarget(event: Event): void {
  meet(event.composedPath()[0]);
}

function meetForm({ target }: Event): void {
  if (target instanceof HTMLFormElement) glance(() => [...native(target, 'elements')].forEach(meet));
}

/** The click may be on a "show password" switch that is about to replace a field which the page filled in. */
function meetPasswords({ currentTarget }: Event): void {
  const root = currentTarget instanceof ShadowRoot ? currentTarget : document;
  for (const field of root.querySelectorAll('input[type=password]')) meet(field);
}

const listeners = {
  focusin: meetTarget,
  input: meetTarget,
  change: meetTarget,
  submit: meetForm,
  pointerdown: meetPasswords,
  click: meetPasswords,
};

let typeChanges: MutationObserver | undefined;

function rememberRevealed(records: MutationRecord[]): void {
  for (const { target, oldValue } of records) {
    if (target instanceof HTMLInputElement && oldValue?.toLowerCase() === 'password') remember(target, 'password');
  }
}

/**
 * Follows the credential fields under a root for as long as the root lives. It walks nothing and watches one
 * attribute, so a page loads no slower. Calling it again adds nothing: the listeners are the same functions.
 */
export function watchCredentials(root: Document | ShadowRoot): void {
  // The window hears an event first, before the page's own listeners can stop it.
  const target: EventTarget = root instanceof Document ? (root.defaultView ?? root) : root;
  for (const [type, listener] of Object.entries(listeners)) target.addEventListener(type, listener, true);
  typeChanges ??= new MutationObserver(rememberRevealed);
  typeChanges.observe(root, { subtree: true, attributeFilter: ['type'], attributeOldValue: true });
}
