import { clip, quote } from '../base/text.ts';
import { hostOf } from '../gate/sites.ts';
import type { PlannedStep } from '../store/routine-state.ts';

function rowOf({ control, pick, rowHolds }: PlannedStep): string {
  const holding = rowHolds && control?.row ? ` with ${rowHolds.map((value) => quote(value)).join(' and ')}` : '';
  if (pick) return ` in the ${pick} row${holding}`;
  if (holding) return ` in the row${holding}`;
  return control?.row ? ` in the row ${quote(control.row, 60)}` : '';
}

/** A step in plain words. `mask` is the filter, which must see an address before it is cut short. */
export function wordStep(step: PlannedStep, mask: (text: string) => string): string {
  const { name, input, control, onto, urls } = step;
  const it = `${quote(control?.label ?? '', 60)}${rowOf(step)}`;
  const said = (key: string): string => quote(String(input[key]));
  const words: Record<string, () => string> = {
    navigate: () =>
      `Open ${clip(mask(String(input.url)).replace(/^https?:\/\/|\/$/g, ''), 100).replace(/%7B(\S+?)%7D/g, '{$1}')}`,
    search: () => `Search the web for ${said('query')}`,
    back: () => 'Go back',
    scroll: () => `Scroll (${input.direction})`,
    tabs: () => `Go to the tab with ${hostOf(urls[0] ?? '')}`,
    stop: () => 'Wait for you, if the page asks for a sign-in, a card or a code',
    click: () => `${input.count === 2 ? 'Double-click' : input.button === 'right' ? 'Right-click' : 'Click'} ${it}`,
    type: () => `Type ${said('text')} in ${it}, key by key`,
    leave_field: () => `Leave ${it}`,
    hover: () => `Point at ${it}`,
    press: () => `Press ${input.key} in ${it}`,
    drag: () => `Drag ${it} to ${quote(onto?.label ?? '', 60)}`,
    dialog: () => `${input.accept ? 'Accept' : 'Dismiss'} the page's box`,
    fill: () =>
      input.replace ? `Change ${said('replace')} to ${said('text')} in ${it}` : `Type ${said('text')} into ${it}`,
    select: () => `Choose ${said('option')} in ${it}`,
    check: () => `${input.checked ? 'Tick' : 'Untick'} ${it}`,
    paste_table: () => `Paste a table into ${it}`,
  };
  return words[name]?.() ?? `Use ${name}`;
}
