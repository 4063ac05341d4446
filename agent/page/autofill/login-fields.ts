import { mentions } from '../credentials/clues.ts';
import { anyOf } from '../credentials/normalize.ts';
import { declares, isFillable, isForNewPassword, userFieldBefore, userStep } from '../credentials/sign-in.ts';
import { credentialOf, pageFields } from '../fields.ts';
import { formOf, implicitFormOf } from '../forms.ts';
import { isVisible } from '../visibility.ts';

/** The fields of one form that signs in, signs up or changes a password. */
export interface LoginFields {
  user?: Element;
  current?: HTMLInputElement;
  /** A new password, and its repetition. */
  fresh: HTMLInputElement[];
}

const saysCurrent = anyOf(
  '<(old|current|existing|alte[sn]?|aktuelle[sn]?|ancien|actuel|actual|atual)>|текущ|стар|現在|当前',
);
const saysNew = anyOf('<(new|neue[sn]?|nouveau|nueva|nova)>|нов|新');

/** Judging each field of a large grid at every move of the focus would slow typing. */
export const mostFields = 300;
export const isCrowded = (): boolean => pageFields().length > mostFields;

export const blockOf = (field: Element): Element | undefined => formOf(field) ?? implicitFormOf(field)?.block;

function fieldsAround(passwords: HTMLInputElement[]): LoginFields | undefined {
  const [first, ...rest] = passwords;
  if (!first) return undefined;
  const isCurrent =
    declares(first, 'current-password') ||
    mentions(first, saysCurrent) ||
    (rest.length === 0 ? !isForNewPassword(first) && !mentions(first, saysNew) : rest.length > 1);
  const user = userFieldBefore(first);
  return isCurrent ? { user, current: first, fresh: rest } : { user, fresh: passwords };
}

/** Those of the form that `near` is in. If it has none, those of the page's first sign-in. Only what can be seen. */
export function loginFields(near: Element | undefined): LoginFields | undefined {
  const passwords = pageFields()
    .filter((field) => !isCrowded() || field.matches('[type=password i]'))
    .filter(isFillable)
    .filter((field) => credentialOf(field) === 'password' && isVisible(field));
  const forms = Map.groupBy(passwords, blockOf);
  const own = near && fieldsAround(forms.get(blockOf(near)) ?? []);
  if (own) return own;
  const all = [...forms.values()].map(fieldsAround);
  const user = all.length === 0 && !isCrowded() ? userStep()?.user : undefined;
  return all.find((fields) => fields?.current) ?? all[0] ?? (user && { user, fresh: [] });
}
