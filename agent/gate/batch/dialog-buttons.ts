// Which button of a page's dialog says yes, and which says no. These only pick a button: the gate judges its press.
import { lettersOf } from '../../base/text.ts';
import type { Control } from '../../contract/controls.ts';
import { reachOf, reachOfLabel } from '../reach.ts';

const yes =
  /^(yes|ok|okay|confirm|continue|proceed|ja|oui|s[ií]|sim|да|bestätigen|confirmer|confirmar|conferma|はい|确定|确认)(?!\p{L})/iu;
const no =
  /^(cancel|close|dismiss|abbrechen|annuler|cancelar|annulla|отмена|キャンセル|取消|×|(no|nein|non|não|нет|keep|don['’]t|do not)(?!\p{L}).*)$/iu;

export const saysNo = ({ label }: Control): boolean => no.test(label.trim());

/** The one button that says yes, or says again what has been `pressed`. */
export function confirmingButton<Button extends Control>(controls: Button[], pressed: Control[]): Button | undefined {
  const reaches = pressed.flatMap((control) => reachOf(control) ?? []);
  const repeats = (label: string): boolean =>
    pressed.some((one) => lettersOf(one.label) && lettersOf(label).includes(lettersOf(one.label))) ||
    reaches.some((reach) => reach === reachOfLabel(label));
  const [button, other] = controls
    .filter((control) => ['button', 'link'].includes(control.kind) && !control.disabled && !saysNo(control))
    .filter(({ label }) => yes.test(label) || repeats(label));
  return other ? undefined : button;
}
