// What a field is for, and whether a control only starts a search. The request policy judges messages by these.
import type { ControlDetails } from '../contract/controls.ts';
import { cluesOf } from './credentials/clues.ts';
import { anyOf, normalizeClue } from './credentials/normalize.ts';
import * as words from './credentials/words.ts';
import { isField, isToggle } from './fields.ts';
import {
  elementsOf,
  enterButtonOf,
  formHasCredentials,
  formOf,
  isSearchField,
  isSearchForm,
  isSubmitter,
} from './forms.ts';
import { labelOf } from './labels.ts';
import { attributeOf, matches } from './tree.ts';

const searching = anyOf(
  '<search|such(e|en)>|recherch|<busca|pesquis|<cerca|zoek|szukaj|поиск|найти|検索|搜索|검색|<filt(er|r)',
);
/** "Save search" and "Search and replace" do more than search. */
const doesMore = anyOf(
  'save|creat|<add>|<new>|delet|remov|clear|replac|subscri|alert|speicher|lösch|enregistr|supprim|guardar|elimin',
);

export function purposeOf(field: Element): ControlDetails['purpose'] {
  if (isToggle(field) || field instanceof HTMLSelectElement) return undefined;
  const form = formOf(field);
  if (!(field instanceof HTMLInputElement)) return matches(field, '[role=searchbox]') ? 'search' : 'prose';
  if (isSearchField(field) || (form && isSearchForm(form))) return 'search';
  const { wording, names } = cluesOf(field);
  const clues = [normalizeClue(field.autocomplete), ...wording, ...names];
  if (clues.some((clue) => searching.test(clue) && !doesMore.test(clue))) return 'search';
  if (clues.some((clue) => words.address.test(clue))) return 'address';
  return clues.some((clue) => words.name.test(clue)) ? 'name' : undefined;
}

/** Whether pressing the button, or Enter in the field, does nothing but search. */
export function startsSearch(element: Element): boolean {
  const form = formOf(element);
  const button = isField(element) ? form && enterButtonOf(element) : element;
  if (button ? !isSearchButton(button) : purposeOf(element) !== 'search') return false;
  // Such a form often holds a list too, and every button of it also sends the rows that are ticked.
  return !form || !(formHasCredentials(form) || elementsOf(form).some(isTickedRow));
}

const isTickedRow = (field: Element): boolean =>
  matches(field, ':is(tr, [role=row]) [type=checkbox]:checked') && attributeOf(field, 'name') !== null;

function isSearchButton(button: Element): boolean {
  const label = normalizeClue(labelOf(button));
  if (doesMore.test(label)) return false;
  const names = normalizeClue(`${attributeOf(button, 'name') ?? ''} ${attributeOf(button, 'id') ?? ''}`);
  if ((searching.test(label) && label.split(' ').length <= 3) || searching.test(names)) return true;
  const form = isSubmitter(button) ? formOf(button) : undefined;
  return !!form && isSearchForm(form) && elementsOf(form).filter(isSubmitter).length <= 1;
}
