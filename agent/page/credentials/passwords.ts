import { keptQuery } from '../kept-queries.ts';
import { cached } from '../layout-cache.ts';
import { valueIn } from './clues.ts';

const mostRemembered = 32;
/** Password fields with the parent that each had, kept after they leave the page. */
const earlier = new Map<Element, Node | null>();

export function isMasked(field: Element): boolean {
  if (field instanceof HTMLInputElement && field.type === 'password') return true;
  const style = getComputedStyle(field);
  const security = style.getPropertyValue('-webkit-text-security');
  return (security !== '' && security !== 'none') || /password|text-?security|dotsfont/i.test(style.fontFamily);
}

export function rememberPassword(field: Element): void {
  earlier.set(field, field.parentNode ?? earlier.get(field) ?? null);
  const [oldest] = earlier.keys();
  if (oldest && earlier.size > mostRemembered) earlier.delete(oldest);
}

const lastPasswordsByValue = cached(
  (root: Node) => new Map(keptQuery(root, 'input[type=password]').map((field) => [valueIn(field), field])),
);

/** A text field that mirrors a password can come first, and be judged before the password's field has been seen. */
function precedesItsPassword(field: HTMLInputElement): boolean {
  const password = field.value ? lastPasswordsByValue(field.getRootNode()).get(field.value) : undefined;
  return password !== undefined && (field.compareDocumentPosition(password) & Node.DOCUMENT_POSITION_FOLLOWING) !== 0;
}

/** Some "show password" switches put a new element in the password's place, or a copy beside it. */
export function standsInForPassword(field: Element): boolean {
  if (!(field instanceof HTMLInputElement) || field.type !== 'text') return false;
  if (precedesItsPassword(field)) return true;
  return earlier.entries().some(([password, parent]) => {
    if (field.value && field.value === valueIn(password)) return true;
    const sameName = field.name === (password.getAttribute('name') ?? '') && field.id === password.id;
    return !password.isConnected && sameName && (field.parentNode === parent || field.name + field.id !== '');
  });
}
