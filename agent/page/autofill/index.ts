// The page's side of the person's own autofill. It holds no saved password: the app hands one over on their click.
import type { FillableForm, PageAutofill, PageAutofillEvents, SentLogin } from '../../contract/autofill.ts';
import { valueIn } from '../credentials/clues.ts';
import { codeStep, onlySignsIn } from '../credentials/sign-in.ts';
import { credentialOf, pageFields } from '../fields.ts';
import { enterButtonOf, formOf } from '../forms.ts';
import { withLayoutCache } from '../layout-cache.ts';
import { asksForAddress, fillAddress, sentAddress } from './address.ts';
import { isCrowded, type LoginFields, loginFields } from './login-fields.ts';
import { setValue } from './set-value.ts';

const longestPassword = 1000;

/** The field that the person was last at. It outlasts the focus, which goes to Belay's own button. */
let lastField: Element | undefined;
/** Each password as it was entered. Some pages put a hash in its place as they send it. */
const entered = new WeakMap<Element, string>();
const searched = new WeakSet<Element>();
/** The form that was last written in. A page may take it away before it is known to have been sent. */
let written: LoginFields | undefined;
let wasSent = false;

const near = (): Element | undefined => (lastField?.isConnected ? lastField : undefined);
const fieldsNow = (): LoginFields | undefined => withLayoutCache(() => loginFields(near()));
const passwordsOf = ({ current, fresh }: LoginFields): HTMLInputElement[] => (current ? [current, ...fresh] : fresh);

function enter(field: Element, password: string): void {
  entered.set(field, password);
  wasSent = false;
  setValue(field, password);
}

function form(): FillableForm {
  const [field, fields] = [near(), fieldsNow()];
  const [fresh] = fields?.fresh ?? [];
  return {
    signIn: fields?.current ? 'password' : fields && !fresh ? 'user' : undefined,
    newPassword: fresh && (fresh.maxLength > 0 ? fresh.maxLength : longestPassword),
    address: !!field && field !== (fields?.current && fields.user) && withLayoutCache(() => asksForAddress(field)),
    asksForCode: withLayoutCache(() => !isCrowded() && codeStep() !== undefined),
    isEntered: !!fields && passwordsOf(fields).some((password) => entered.has(password) && password.value !== ''),
  };
}

function sent(): SentLogin | undefined {
  // A page that signs in without loading goes on to have its other buttons pressed.
  if (!written || (wasSent && !form().isEntered)) return undefined;
  wasSent = true;
  const { user, current, fresh } = written;
  const [old = '', next = ''] = [current, fresh[0]].map((field) => field && entered.get(field));
  // A password's own page often carries the user name in a hidden or read-only field.
  const named = user ?? withLayoutCache(pageFields).find((field) => field.matches('[autocomplete~=username i]'));
  const name = named ? valueIn(named).trim() : '';
  if (!old && !next && (passwordsOf(written).length > 0 || !name)) return undefined;
  return { user: name, password: next || old, oldPassword: next && old, isNew: next !== '' };
}

export const autofill: PageAutofill & PageAutofillEvents = {
  form,
  sent,
  sentAddress(by) {
    const field = near();
    return field && withLayoutCache(() => sentAddress(field, by));
  },
  focused(field) {
    lastField = field;
  },
  typed(field) {
    lastField = field;
    const isPassword = withLayoutCache(() => credentialOf(field)) === 'password';
    // The page is searched at the first key in a field, and not at each.
    const isKnown = written && (written.user === field || passwordsOf(written).some((other) => other === field));
    if (isPassword) entered.set(field, valueIn(field));
    if (isPassword || isKnown) wasSent = false;
    if (isKnown || (!isPassword && searched.has(field))) return;
    searched.add(field);
    const fields = fieldsNow();
    if (fields) [written, wasSent] = [fields, false];
  },
  fillLogin({ user, password }) {
    const fields = fieldsNow();
    if (!fields || (!fields.current && fields.fresh.length > 0)) return false;
    if (fields.user && user) setValue(fields.user, user);
    if (fields.current) enter(fields.current, password);
    written = fields;
    return true;
  },
  fillNewPassword(password) {
    const fields = fieldsNow();
    if (!fields?.fresh.length) return false;
    for (const field of fields.fresh) enter(field, password);
    written = fields;
    return true;
  },
  fillAddress(details) {
    const field = near();
    return !!field && withLayoutCache(() => fillAddress(field, details));
  },
  submit() {
    const field = written?.current ?? written?.user;
    if (!field?.isConnected || written?.fresh.length || !withLayoutCache(() => onlySignsIn(field))) return false;
    const [button, owner] = withLayoutCache(() => [enterButtonOf(field), formOf(field)]);
    if (button instanceof HTMLElement) button.click();
    else if (owner) HTMLFormElement.prototype.requestSubmit.call(owner);
    return !!(button ?? owner);
  },
};
