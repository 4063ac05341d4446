import type { SignInForm } from '../../contract/sign-in.ts';
import { holdElement } from '../actions/held.ts';
import { credentialOf, isField, isToggle, pageCredentials, pageFields } from '../fields.ts';
import { defaultButtonOf, destinationOf, enterButtonOf, formOf, implicitFormOf, isSearchControl } from '../forms.ts';
import { labelOf } from '../labels.ts';
import { visibleTextOf } from '../text.ts';
import { isWithin } from '../tree.ts';
import { isVisible, takesRoom } from '../visibility.ts';
import { mentions, valueIn } from './clues.ts';
import { contactKind } from './contact.ts';
import { isMasked } from './passwords.ts';
import { splitFieldOf } from './split-fields.ts';

interface Fields {
  user?: Element;
  password?: Element;
  code?: Element[];
}

const userWords = /user|login|account|identifi|benutzer|utilisateur|usu[aá]rio|utente|логин|用户|ユーザー|아이디/iu;
const signsIn =
  /(sign|log) ?(in|on)|anmelden|einloggen|connexion|connecter|iniciar|entrar|accedi|войти|登录|ログイン|로그인/iu;
const goesOn = /next|continue|weiter|suivant|siguiente|continua|avanti|далее|下一步|次へ|다음/iu;
const isNeutral = new RegExp(`^\\W*(?:${goesOn.source}|submit|enter|go|ok)?\\W*$`, 'iu');
const signsUp = /sign ?up|regist|create|join|subscribe|reset|inscri|créer|crear|criar|регистр|注册|登録|가입/iu;
const changes =
  /\b(new|recovery|backup|save|update|change|neue[rs]?|speichern|nouveau|nouvelle|enregistrer|nuev[oa]|guardar|salvar?)\b|ändern|сохранить|保存|저장/iu;

const longestText = 20_000;

export const isFillable = (field: Element): field is HTMLInputElement =>
  field instanceof HTMLInputElement && !field.readOnly && !field.matches(':disabled') && takesRoom(field);

export const declares = (field: Element, token: string): boolean => field.matches(`[autocomplete~=${token} i]`);

function buttonLabelOf(field: Element): string {
  const button = enterButtonOf(field);
  return button ? labelOf(button) : '';
}

const isSignUp = (label: string): boolean => signsUp.test(label) && !signsIn.test(label);

const namesUser = (field: Element): boolean =>
  declares(field, 'username') || contactKind(field) !== undefined || mentions(field, userWords);

const plainFields = (fields: Element[]): Element[] =>
  fields
    .filter(isFillable)
    .filter((field) => ['text', 'email', 'tel'].includes(field.type) && isVisible(field))
    .filter((field) => !credentialOf(field) && !isSearchControl(field));

const inSameForm = (field: Element, others: Element[]): Element[] =>
  others.filter((other) => formOf(other) === formOf(field));

const codeFields = (fields: Element[]): Element[] | undefined => {
  const first = fields.filter(isFillable).find((field) => credentialOf(field) === 'one-time code');
  return first && (splitFieldOf(first)?.fields ?? [first]);
};

export function isForNewPassword(field: Element): boolean {
  const label = buttonLabelOf(field);
  return isSignUp(label) || (declares(field, 'new-password') && !signsIn.test(label));
}

export function userFieldBefore(password: Element): Element | undefined {
  const fields = inSameForm(password, pageFields());
  const before = plainFields(fields.slice(0, fields.indexOf(password)));
  return before.findLast(namesUser) ?? (formOf(password) && before.at(-1));
}

/** A form with two passwords, or with a new one, sets a password and is no sign-in. One that is not masked could be shown to others. */
function passwordStep(): Fields | undefined {
  const passwords = pageCredentials().filter((field) => credentialOf(field) === 'password' && isVisible(field));
  const password = passwords
    .filter(isFillable)
    .find((field) => isMasked(field) && !isForNewPassword(field) && inSameForm(field, passwords).length === 1);
  if (!password) return undefined;
  return { user: userFieldBefore(password), password, code: codeFields(inSameForm(password, pageFields())) };
}

export function codeStep(): Fields | undefined {
  const code = codeFields(pageCredentials());
  return code && { code };
}

/** A lone e-mail field may as well be a newsletter's. */
export function userStep(): Fields | undefined {
  const fields = plainFields(pageFields());
  const user = fields.filter(namesUser).find((field) => {
    const label = buttonLabelOf(field);
    if (isSignUp(label) || inSameForm(field, fields).length > 1) return false;
    return declares(field, 'username') || signsIn.test(label) || goesOn.test(label);
  });
  return user && { user };
}

/** A password's page often shows, read-only, whose it is. */
const showsUser = (field: Element): boolean =>
  !isFillable(field) && (declares(field, 'username') || contactKind(field) === 'email');

function hasOtherText(block: Element, own: Element[]): boolean {
  const isInside = (field: Element) => formOf(field) === block || isWithin(field, block);
  return pageFields()
    .filter((field) => isField(field) && !isToggle(field) && !field.matches('select') && !own.includes(field))
    .filter((field) => isInside(field) && isVisible(field) && !isSearchControl(field) && !showsUser(field))
    .some((field) => !field.matches(':disabled, [readonly]') || valueIn(field));
}

/** Whether this field's form is complete and its button only signs in, unlike "Delete my account" under a password. */
export function onlySignsIn(field: Element): boolean {
  const label = buttonLabelOf(field);
  const form = signInForm();
  const isPlain = signsIn.test(label) || isNeutral.test(label);
  return isPlain && !!form && form.filled && !form.doesMore;
}

export function signInForm(): SignInForm | null {
  const { user, password, code = [] } = passwordStep() ?? codeStep() ?? userStep() ?? {};
  const fields = [user, password, ...code].filter((field) => field !== undefined);
  const last = fields.at(-1);
  if (!last) return null;
  const [form, button] = [formOf(last), enterButtonOf(last)];
  const needsClick = button && !(form && defaultButtonOf(form));
  const block = form ?? implicitFormOf(last)?.block;
  const label = buttonLabelOf(last);
  // "New recovery phone" would pass for the user name.
  const isChange = !signsIn.test(label) && (changes.test(label) || (!!user && mentions(user, changes)));
  return {
    origin,
    user: user && holdElement(user),
    password: password && holdElement(password),
    boxes: code.map((box) => holdElement(box)),
    filled: fields.every(valueIn),
    doesMore: isChange || (!!block && hasOtherText(block, fields)),
    text: block ? visibleTextOf(block, { limit: longestText }) : '',
    action: form && destinationOf(button ?? last, form).action,
    label,
    button: needsClick ? holdElement(button) : undefined,
  };
}
