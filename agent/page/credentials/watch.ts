import type { CredentialKind } from '../../contract/controls.ts';
import { type CredentialReport, credentialBinding } from '../../contract/page.ts';
import { credentialKind } from './kind.ts';

const ids = new WeakMap<Element, string>();

export function reportCredential(element: Element, kind: CredentialKind): void {
  const binding: unknown = Reflect.get(globalThis, credentialBinding);
  const value = 'value' in element ? String(element.value) : element.textContent;
  if (typeof binding !== 'function' || !value) return;
  const field = ids.get(element) ?? crypto.getRandomValues(new Uint32Array(2)).join('-');
  ids.set(element, field);
  binding(JSON.stringify({ field, kind, value } satisfies CredentialReport));
}

function onInput(event: Event): void {
  const [target] = event.composedPath();
  if (!(target instanceof Element)) return;
  const kind = credentialKind(target);
  if (kind) reportCredential(target, kind);
}

export function watchCredentials(root: Document | ShadowRoot): void {
  root.addEventListener('input', onInput, true);
}
