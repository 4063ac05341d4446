import { Refusal } from '../../contract/failure.ts';
import type { ElementHandle, FieldState } from '../../contract/page-actions.ts';
import { editableTextOf } from '../editable-text.ts';
import { isField } from '../fields.ts';
import { focusedElement, matches, roleOf } from '../tree.ts';
import { isFilter, isTerminal } from '../widget-faces.ts';
import { isCodeEditor } from './code-editors.ts';
import { keyTargetOf, withoutEvents } from './focus.ts';
import { heldElement, requireUnchanged } from './held.ts';

const typed = ['text', 'search', 'email', 'url', 'tel', 'number', 'password'];
const formats: Record<string, string> = {
  date: 'a date as YYYY-MM-DD',
  time: 'a time as HH:MM',
  'datetime-local': 'a date and time as YYYY-MM-DDTHH:MM',
  month: 'a month as YYYY-MM',
  week: 'a week as YYYY-Www',
  color: 'a colour as #rrggbb',
  range: 'a number',
};

export function field(handle: ElementHandle): FieldState {
  const held = heldElement(handle);
  const element = held && keyTargetOf(held);
  if (!element) return { entry: 'none', value: '' };
  if (isTerminal(element)) return { entry: 'terminal', value: '' };
  if (isCodeEditor(element)) return { entry: 'code', value: '' };
  if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) {
    const maxLength = element.maxLength < 0 || element.type === 'number' ? undefined : element.maxLength;
    const onlyFilters =
      isFilter(element) || (element !== held && roleOf(held) === 'combobox' && !element.name && !element.value);
    const takesNoText = onlyFilters && matches(element, '[readonly], [aria-readonly=true]');
    return { entry: takesNoText ? 'none' : entryOf(element.type), value: element.value, maxLength, onlyFilters };
  }
  // biome-ignore lint/performance/useDomNodeTextContent: an editor's line breaks are elements
  if (element instanceof HTMLElement && element.isContentEditable) return { entry: 'rich', value: element.innerText };
  if (isField(element)) return { entry: 'keys', value: editableTextOf(element).text };
  const range: FieldState['range'] = [Number(element.ariaValueMin ?? 0), Number(element.ariaValueMax ?? 100)];
  return { entry: 'none', value: element.ariaValueNow ?? '', range: element.ariaValueMax === null ? undefined : range };
}

function entryOf(type: string): FieldState['entry'] {
  if (type === 'textarea') return 'lines';
  if (typed.includes(type)) return 'line';
  return type in formats ? 'set' : 'none';
}

/** The keys for these inputs differ by locale, and their pickers lie outside the page. */
export function setValue(handle: ElementHandle, text: string): string {
  const input = requireUnchanged(handle);
  if (!(input instanceof HTMLInputElement)) throw new Refusal('wrong_kind', 'This control has no value to set.');
  const trial = input.cloneNode() as HTMLInputElement;
  trial.value = text;
  if (!keeps(trial, text)) {
    const limits = `from ${input.min || 0} to ${input.max || 100} in steps of ${input.step || 1}`;
    throw new Refusal(
      'bad_input',
      `This field takes ${formats[input.type]}${input.type === 'range' ? ` ${limits}` : ''}.`,
    );
  }
  input.value = trial.value;
  announceChange(input);
  return trial.value;
}

function keeps(trial: HTMLInputElement, text: string): boolean {
  if (trial.type === 'range') return text !== '' && trial.valueAsNumber === Number(text);
  if (trial.type === 'color') return trial.value === text.toLowerCase();
  return trial.value !== '' || text === '';
}

export function announceChange(element: Element): void {
  element.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  element.dispatchEvent(new Event('change', { bubbles: true }));
}

/**
 * The browser fires `change` once, as a field loses the focus. So the focus leaves and comes back, and the page is not
 * told of that: a list of suggestions would close.
 */
export function fireChange(handle: ElementHandle): void {
  const held = heldElement(handle);
  const element = held && keyTargetOf(held);
  if (!(element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement)) return;
  if (focusedElement() !== element) return;
  withoutEvents(['blur', 'focusout'], () => element.blur());
  // The page's handler may have sent the focus on to the next field.
  if ((focusedElement() ?? document.body) !== document.body) return;
  withoutEvents(['focus', 'focusin'], () => element.focus({ preventScroll: true }));
}

export function leaveField(handle: ElementHandle): void {
  const element = keyTargetOf(requireUnchanged(handle));
  if (element instanceof HTMLElement) element.blur();
}

export function paste(handle: ElementHandle, data: Record<string, string>): boolean {
  const clipboardData = new DataTransfer();
  for (const [type, content] of Object.entries(data)) clipboardData.setData(type, content);
  const event = new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true, composed: true });
  return !keyTargetOf(requireUnchanged(handle)).dispatchEvent(event);
}
