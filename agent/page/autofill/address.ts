import { lettersOf } from '../../base/text.ts';
import type { OwnDetails } from '../../contract/autofill.ts';
import type { PostalAddress } from '../../contract/postal-addresses.ts';
import { cluesOf, mentions, valueIn } from '../credentials/clues.ts';
import { contactKind } from '../credentials/contact.ts';
import { anyOf } from '../credentials/normalize.ts';
import { credentialOf, pageFields } from '../fields.ts';
import { defaultButtonOf, formOf, implicitFormOf, isSearchControl } from '../forms.ts';
import type { Pattern } from '../lazy.ts';
import { isVisible } from '../visibility.ts';
import { blockOf, mostFields } from './login-fields.ts';
import { setValue } from './set-value.ts';

type Part = Exclude<keyof OwnDetails, 'extras'> | 'given' | 'family' | 'other';

/** Each part's `autocomplete` tokens, and the words for a field that has none. The first that fits wins. */
const parts: [Part, string[], Pattern?][] = [
  [
    'other',
    ['username', 'organization', 'address-line2', 'address-line3', 'address-level1', 'cc-name'],
    anyOf(
      '<user|company|firma|<card|(line|address|street) [23]>|apartment|suite|<state>|province|county|<web|country code',
    ),
  ],
  ['email', ['email']],
  ['phone', ['tel', 'tel-national']],
  ['postcode', ['postal-code'], anyOf('post(al)? code|postal>|<zip|<plz>|postleit|<cep>|<cap>|индекс|郵便番号|邮编')],
  ['town', ['address-level2'], anyOf('<(city|town|ort|stadt|ville|ciudad|cidade|città|plaats)>|locality|город|城市')],
  ['country', ['country', 'country-name'], anyOf('<(country|land|pays|país|paese)>|страна|国')],
  [
    'street',
    ['street-address', 'address-line1'],
    anyOf('street|<ad+res+e?>|straße|strasse|<rue>|dirección|endereço|indirizzo|адрес|住所|地址'),
  ],
  ['given', ['given-name'], anyOf('(first|given|fore) name|<fname>|vorname|prénom|voornaam')],
  [
    'family',
    ['family-name'],
    anyOf('(last|family|sur) name|<lname>|nachname|nom de famille|apellido|cognome|achternaam|фамилия'),
  ],
  ['name', ['name'], anyOf('<(full )?name>|<nome?>|nombre|<naam>|氏名|姓名')],
];

function partOf(field: Element): Part | undefined {
  const declared = parts.find(([, tokens]) => tokens.some((token) => field.matches(`[autocomplete~=${token} i]`)));
  return declared?.[0] ?? contactKind(field) ?? parts.find(([, , words]) => words && mentions(field, words))?.[0];
}

const takesText = (field: Element): boolean =>
  field.matches('select, textarea, input:is(:not([type]), [type=text], [type=email], [type=tel], [type=number])') &&
  !field.matches(':disabled, [readonly]');

/** A field that cannot be seen is left out: it would take a detail that the person does not know they gave. */
function fieldsWith(near: Element): Element[] {
  const block = blockOf(near);
  return pageFields()
    .filter((field) => takesText(field) && (block ? block.contains(field) || formOf(field) === block : true))
    .slice(0, mostFields)
    .filter((field) => isVisible(field) && !credentialOf(field) && !isSearchControl(field));
}

/** Whether this is a field of a form that asks for at least two of the person's details. */
export function asksForAddress(near: Element): boolean {
  const isOwn = (part: Part | undefined): boolean => part !== undefined && part !== 'other';
  return takesText(near) && isOwn(partOf(near)) && new Set(fieldsWith(near).map(partOf).filter(isOwn)).size >= 2;
}

/** A form with a submit button is sent only by its submit event. Any other has just a button or a key. */
function sends(by: Element, near: Element): boolean {
  const owner = formOf(near);
  if (by === owner) return true;
  if (owner && defaultButtonOf(owner)) return false;
  return by === near ? !near.matches('textarea') : !!implicitFormOf(near)?.buttons.includes(by);
}

function shownIn(field: Element): string {
  const text = field instanceof HTMLSelectElement ? field.value && field.selectedOptions[0]?.label : valueIn(field);
  return (text ?? '').trim().replaceAll('\n', ', ');
}

/** What the form of `near` holds, if `by` sends it. Where it asks for two addresses, the first. */
export function sentAddress(near: Element, by: Element): PostalAddress | undefined {
  if (!sends(by, near)) return undefined;
  const fields = Map.groupBy(fieldsWith(near), partOf);
  const streets = fields.get('street') ?? [];
  const read = (part: Part): string => {
    const texts = fields.get(part)?.map(shownIn) ?? [];
    return (texts.length === streets.length ? texts[streets.findIndex(shownIn)] : texts.find(Boolean)) ?? '';
  };
  const [first, family] = [read('given') || read('name'), read('family')];
  const street = read('street');
  if (!street) return undefined;
  return {
    name: first.endsWith(` ${family}`) ? first : `${first} ${family}`.trim(),
    email: read('email'),
    phone: read('phone'),
    street,
    postcode: read('postcode'),
    town: read('town'),
    country: read('country'),
  };
}

function optionFor(select: HTMLSelectElement, wanted: string): string | undefined {
  const regions = new Intl.DisplayNames([navigator.language, 'en'], { type: 'region' });
  const namesOf = ({ label, value }: HTMLOptionElement): string[] =>
    /^[a-z]{2}$/i.test(value) ? [label, value, regions.of(value.toUpperCase()) ?? ''] : [label, value];
  return [...select.options].find((option) => namesOf(option).map(lettersOf).includes(lettersOf(wanted)))?.value;
}

/** In a form with several addresses, the fields of those that have a street already, other than the one of `near`. */
function ofOtherAddresses(fields: Element[], near: Element): Element[] {
  const byPart = Map.groupBy(fields, partOf);
  const streets = byPart.get('street') ?? [];
  const repeated = [...byPart.values()].filter(({ length }) => length > 1 && length === streets.length);
  return streets.flatMap((street, place) => {
    const address = repeated.flatMap((same) => same[place] ?? []);
    return shownIn(street) && !address.includes(near) ? address : [];
  });
}

/** Text that is there already stays, except in the field that the person is at. */
export function fillAddress(near: Element, { extras, ...details }: OwnDetails): boolean {
  const names = details.name.split(/\s+/);
  const family = names.length > 1 ? (names.pop() ?? '') : '';
  const values: Record<Part, string> = { ...details, given: names.join(' '), family, other: '' };
  const fields = fieldsWith(near);
  const kept = ofOtherAddresses(fields, near);
  const filled = fields.flatMap((field) => {
    if (kept.includes(field)) return [];
    const labels = cluesOf(field).wording.map(lettersOf);
    const extra = extras.find(({ label }) => labels.includes(lettersOf(label)));
    const wanted = extra?.value ?? values[partOf(field) ?? 'other'];
    const isList = field instanceof HTMLSelectElement;
    const value = wanted && isList ? optionFor(field, wanted) : wanted;
    return value && (isList || field === near || !valueIn(field)) ? { field, value } : [];
  });
  for (const { field, value } of filled) setValue(field, value);
  return filled.length > 0;
}
