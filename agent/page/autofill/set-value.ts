/** Writes to the field itself. Keys or a paste would go wherever the page had moved the focus by then. */
export function setValue(field: Element, value: string): void {
  Object.assign(field, { value });
  for (const type of ['input', 'keyup', 'change'])
    field.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
}
