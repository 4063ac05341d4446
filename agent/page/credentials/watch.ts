import type { CredentialKind } from '../../contract/controls.ts';
import { type CredentialReport, credentialBinding } from '../../contract/page.ts';
import { type fieldEvents, handlers, watchFields } from '../early-listeners.ts';
import { keptQuery } from '../kept-queries.ts';
import { withLayoutCache } from '../layout-cache.ts';
import { nativeProperty } from '../tree.ts';
import { valueIn } from './clues.ts';
import { credentialKind, markAsCredential } from './kind.ts';
import { splitFieldOf } from './split-fields.ts';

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
  const fields = withLayoutCache(() => splitFieldOf(element))?.fields ?? [element];
  const value = fields.map(valueIn).join('');
  if (value) binding(JSON.stringify({ field: idOf(fields[0] ?? element), kind, value } satisfies CredentialReport));
}

function reportIfCredential(element: unknown): void {
  if (!(element instanceof Element)) return;
  const kind = credentialKind(element);
  if (kind) reportCredential(element, kind);
}

function reportTarget(event: Event): void {
  reportIfCredential(event.composedPath()[0]);
}

function reportForm({ target }: Event): void {
  if (target instanceof HTMLFormElement)
    withLayoutCache(() => [...nativeProperty(target, 'elements')].forEach(reportIfCredential));
}

/** The click may be on a "show password" switch that is about to replace a field which the page filled in. */
function reportPasswords({ currentTarget }: Event): void {
  const root = currentTarget instanceof ShadowRoot ? currentTarget : document;
  for (const field of keptQuery(root, 'input[type=password]')) reportIfCredential(field);
}

const listeners: Record<(typeof fieldEvents)[number], (event: Event) => void> = {
  focusin: reportTarget,
  input: reportTarget,
  change: reportTarget,
  submit: reportForm,
  pointerdown: reportPasswords,
  click: reportPasswords,
};

/** Follows the credential fields under a root for as long as the root lives. Calling it again adds nothing. */
export function watchCredentials(root: Document | ShadowRoot): void {
  handlers.onFieldEvent = (event) => listeners[event.type as keyof typeof listeners](event);
  handlers.onPasswordShown = (field) => markAsCredential(field, 'password');
  watchFields(root);
}
