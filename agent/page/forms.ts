// What belongs together as a form, with or without a <form> element, and what submits it.

import { kindOf } from './control-kinds.ts';
import { scanControls } from './control-scan.ts';
import { dialogOf } from './dialogs.ts';
import { credentialsAmong, isField, isNativeField, isToggle, pageCredentials } from './fields.ts';
import { keptQuery } from './kept-queries.ts';
import { labelOf } from './labels.ts';
import { cached } from './layout-cache.ts';
import { lazyPattern, type Pattern } from './lazy.ts';
import { wordsOf } from './strings.ts';
import {
  attributeOf,
  childrenOf,
  holdsMoreThan,
  matches,
  nativeProperty,
  parentOf,
  selfAndAncestors,
  shadowRootOf,
} from './tree.ts';

type Submitter = HTMLButtonElement | HTMLInputElement;

/** In elements. Anything larger is a page, not a field's own block. */
const largestBlock = 1500;

const word = (alternatives: string): Pattern =>
  lazyPattern(() => new RegExp(`(?<!\\p{L})(?:${alternatives})(?!\\p{L})`, 'iu'));

/** Buttons that stand beside fields without sending them. The whole label counts: "Cancel plan" does send. */
const nonSubmitLabels = lazyPattern(
  () =>
    new RegExp(
      `^(?:${[
        'cancel|close|dismiss|(?:go )?back|clear|reset|help|not now|no,? thanks|skip(?: (?:this|for now).{0,20})?|(?:maybe|remind me) later|continue without .{0,20}|[×✕x?]',
        'abbrechen|schließen|zurück|annuler|fermer|retour|cancelar|cerrar|volver|fechar|voltar|annulla|chiudi|annuleren',
        'отмена|закрыть|назад|取消|关闭|キャンセル|閉じる|취소|닫기',
        '(?:show ?/ ?hide|show|hide|reveal|toggle|view|eye)(?: (?:the |your )?(?:password|code|pin|key|visibility))*|👁\\ufe0f?',
        '(?:passwort )?(?:anzeigen|verbergen)|(?:afficher|masquer|mostrar|ocultar|mostra|nascondi)(?: .{0,20})?',
        "forgot.{0,30}|what(?: is|'s) .{0,30}",
      ].join('|')})$`,
      'iu',
    ),
);
const submitWords = word(
  'send|submit|post|reply|comment|search|go|save|pay|buy|order|confirm|continue|next|verify|apply|add|ok|(?:sign|log) ?(?:in|on|up)|senden|envoyer|enviar|invia|отправить',
);
const searchWords = word(
  'search|searchbox|q|query|keywords?|suchen?|recherche|rechercher|buscar|busca|cerca|pesquisar?|zoeken|поиск|搜索|搜尋|検索|검색',
);

export function formOf(element: Element): HTMLFormElement | undefined {
  if (isNativeField(element) || element instanceof HTMLButtonElement || element instanceof HTMLInputElement) {
    if (element.form || element.hasAttribute('form')) return element.form ?? undefined;
  }
  return selfAndAncestors(element).find((ancestor) => ancestor instanceof HTMLFormElement);
}

export const isSubmitter = (element: Element): element is Submitter =>
  (element instanceof HTMLButtonElement || element instanceof HTMLInputElement) &&
  (element.type === 'submit' || element.type === 'image') &&
  element.form !== null;

export const elementsOf = cached((form: HTMLFormElement): Element[] => [...nativeProperty(form, 'elements')]);

export function destinationOf(element: Element, form: HTMLFormElement): { action: string; method: string } {
  const submitter = isSubmitter(element) ? element : undefined;
  return {
    action: submitter?.hasAttribute('formaction') ? submitter.formAction : nativeProperty(form, 'action'),
    method: submitter?.formMethod || nativeProperty(form, 'method'),
  };
}

/** The form's first submit button, even a hidden one. `elements` leaves image inputs out. */
export const defaultButtonOf = cached((form: HTMLFormElement): Element | undefined => {
  const root = Node.prototype.getRootNode.call(form);
  const candidates = keptQuery(root instanceof ShadowRoot ? root : document, 'button, input');
  return candidates.find((element) => isSubmitter(element) && element.form === form);
});

function mightSend(element: Element): boolean {
  const kind = kindOf(element);
  const scripted = kind === 'link' && /^(#?$|javascript:)/i.test(attributeOf(element, 'href') ?? '');
  if ((kind !== 'button' && !scripted) || matches(element, 'summary, [type=reset], [aria-pressed]')) return false;
  return !nonSubmitLabels.test(labelOf(element));
}

/** In the composed tree: `compareDocumentPosition` gives no order across shadow roots. */
function follows(element: Element, field: Element): boolean {
  const [own, other] = [selfAndAncestors(element).reverse(), selfAndAncestors(field).reverse()];
  const fork = own.findIndex((ancestor, depth) => ancestor !== other[depth]);
  const [parent, branch, otherBranch] = [own[fork - 1], own[fork], other[fork]];
  if (!parent || !branch || !otherBranch) return true;
  return childrenOf(parent).indexOf(branch) > childrenOf(parent).indexOf(otherBranch);
}

/** A component with another field and a button of its own is a form in all but name. */
function standsAlone(block: Element, field: Element): boolean {
  if (!shadowRootOf(block)) return false;
  const controls = scanControls(block).found.map(({ element }) => element);
  return controls.some(mightSend) && controls.some((control) => control !== field && isField(control));
}

/** The smallest block around a field that has a button to send it, and such buttons there. */
export const implicitFormOf = cached((field: Element): { block: Element; buttons: Element[] } | undefined => {
  let nearest: { block: Element; buttons: Element[] } | undefined;
  for (const block of selfAndAncestors(parentOf(field), 12)) {
    if (holdsMoreThan(block, largestBlock)) break;
    const buttons = scanControls(block)
      .found.map(({ element }) => element)
      .filter(mightSend);
    const found = {
      block,
      buttons: buttons.filter((button) => follows(button, field) || submitWords.test(labelOf(button))),
    };
    // An icon beside the field may be anything, so a button further out that says what it does is preferred.
    if (found.buttons.some((button) => submitWords.test(labelOf(button)))) {
      return { block, buttons: [...new Set([...(nearest?.buttons ?? []), ...found.buttons])] };
    }
    if (found.buttons.length > 0) nearest ??= found;
    if (standsAlone(block, field)) break;
    if (block === dialogOf(field) || matches(block, 'form, main, section, article, aside, header, footer')) {
      if (nearest || !matches(block, 'section')) break;
    }
  }
  return nearest;
});

/** The button that Enter in this field triggers. */
export function enterButtonOf(field: Element): Element | undefined {
  const form = formOf(field);
  const byDefault = form && defaultButtonOf(form);
  if (byDefault) return byDefault;
  const buttons = implicitFormOf(field)?.buttons.filter((button) => formOf(button) === form) ?? [];
  return buttons.find((button) => submitWords.test(labelOf(button))) ?? buttons[0];
}

export const formHasCredentials = cached(
  (form: HTMLFormElement): boolean =>
    credentialsAmong(elementsOf(form)).length > 0 || pageCredentials().some((field) => formOf(field) === form),
);

const credentialButtons = cached<void, Set<Element>>(
  () => new Set(pageCredentials().flatMap((field) => implicitFormOf(field)?.buttons ?? [])),
);

export function submitsCredentials(element: Element): boolean {
  // A real submit button sends the whole form, whatever it is called and wherever it stands.
  if (isSubmitter(element) && element.form && formHasCredentials(element.form)) return true;
  return credentialButtons().has(element);
}

export function isSearchField(field: Element): boolean {
  if (matches(field, '[type=search], [role=searchbox]')) return true;
  const names = ['name', 'id', 'placeholder', 'aria-label'].map((name) => attributeOf(field, name) ?? '');
  return searchWords.test(wordsOf(names.join(' ')).join(' '));
}

/** One text box that is meant for searching, or a declared search that only asks. Never with credentials. */
export const isSearchForm = cached((form: HTMLFormElement): boolean => {
  const isBox = (field: Element): boolean =>
    isField(field) && !isToggle(field) && !matches(field, 'select, [type=hidden]');
  const boxes = [...elementsOf(form).values().filter(isBox).take(2)];
  const declared = selfAndAncestors(form).some((ancestor) => matches(ancestor, 'search, [role=search]'));
  const asks =
    boxes.length === 1 ? declared || boxes.every(isSearchField) : declared && nativeProperty(form, 'method') === 'get';
  return asks && !formHasCredentials(form);
});

export function isSearchControl(element: Element): boolean {
  if (!isSubmitter(element) && (!isField(element) || isToggle(element))) return false;
  const form = formOf(element);
  return form ? isSearchForm(form) : isSearchField(element);
}
