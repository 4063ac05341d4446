import { Refusal } from '../contract/failure.ts';
import type { PageActions } from '../contract/page-actions.ts';
import { enter, fill } from './fill.ts';
import { focus, replaceSelection } from './keyboard.ts';
import { tap } from './pointer.ts';
import { commit, mustBeEditable, mustBeEnabled, type ResolvedControl } from './resolved-element.ts';

type Option = ReturnType<PageActions['options']>['options'][number];

const mostListed = 40;

export async function check(held: ResolvedControl, checked: boolean): Promise<void> {
  const { action, document, handle, control } = held;
  const isChecked = await document.call('isChecked', handle);
  if (!['checkbox', 'radio', 'switch'].includes(control.kind) && isChecked === undefined) {
    throw new Refusal('wrong_kind', `A ${control.kind} cannot be checked. Use click.`);
  }
  if ((isChecked ?? false) === checked) return;
  mustBeEditable(held);
  if (control.kind === 'radio' && !checked) throw new Refusal('wrong_kind', 'To clear a radio button, check another.');
  const isWhole = await tap(held);
  await action.settle();
  const now = document.alive ? await document.call('isChecked', handle) : undefined;
  if (now === !checked || (now === undefined && !isWhole)) {
    throw new Refusal('no_effect', 'The control was clicked, but did not change. Take a snapshot to see why.');
  }
}

export async function select(
  held: ResolvedControl,
  wanted: string,
  approveOption: (label: string) => Promise<boolean>,
): Promise<void> {
  const { action, document, handle, control } = held;
  // A link or a plain button is never clicked in the hope that it opens a list.
  if (!['select', 'combobox'].includes(control.kind) && control.expanded === undefined && !control.options) {
    throw new Refusal('wrong_kind', `A ${control.kind} has no options. Click it, or take a snapshot.`);
  }
  mustBeEnabled(held);
  // Where several can be chosen, picking it again would take it out.
  if (await document.call('isShown', handle, wanted)) return;
  const { native, options } = await document.call('options', handle);
  const opensList = !native && !control.options;
  const option = choose(opensList ? await openAndList(held, options, wanted) : options, wanted, opensList);
  const wasAsked = await approveOption(option.label);
  if (option.fills !== undefined) return fill(held, option.fills);
  if (native) {
    await focus(held, false);
    await commit(held);
    await document.call('pick', handle, option.handle);
  } else {
    // The open list has changed what stands around the control, so only a yes that was given since can be checked again.
    await tap({ action, document, handle: option.handle }, wasAsked ? {} : { recheck: async () => {} });
  }
  await action.settle();
  if (document.alive && !(await document.call('isPicked', handle, option.handle))) {
    throw new Refusal('no_effect', 'The option was picked, but the control does not show it. Take a snapshot.');
  }
}

/** Opens a combobox. If it takes text and does not show the option yet, types the option to narrow its list. */
async function openAndList(held: ResolvedControl, shown: Option[], wanted: string): Promise<Option[]> {
  const { action, document, handle, control } = held;
  const list = async (): Promise<Option[]> => (await document.call('options', handle)).options;
  let options = shown;
  if (control.expanded === false || options.length === 0) {
    await tap(held, { commits: false });
    await action.settle();
    options = await list();
  } else await action.step.recheck();
  const { entry, value, onlyFilters } = await document.call('field', handle);
  if (options.some(({ label }) => label === wanted)) return options;
  if (entry !== 'line' || control.readonly) return scrollTo(held, options, wanted);
  if (matches(options, wanted).length > 0 && !onlyFilters) return options;
  await enter(held, () => replaceSelection(held, wanted.replace(/\s+/g, ' ')), false);
  const narrowed = await scrollTo(held, await list(), wanted);
  if (matches(narrowed, wanted).length > 0) return narrowed;
  await enter(held, () => replaceSelection(held, value), false);
  return options.length > 0 ? options : narrowed;
}

/** Goes through a list that draws only some of its options, and stops at the one that is meant. Failing that, gives all. */
async function scrollTo(held: ResolvedControl, shown: Option[], wanted: string): Promise<Option[]> {
  const { action, document, handle } = held;
  const isWanted = ({ label }: Option): boolean => label === wanted;
  if (!shown[0] || shown.some(isWanted) || !(await document.call('scrollOptions', shown[0].handle, 'start')))
    return shown;
  action.deadline.extendTo(action.step.loadMs);
  const all = new Map<string, Option>();
  let last: Option | undefined;
  do {
    const { options } = await document.call('options', handle);
    if (options.some(isWanted)) return options;
    for (const option of options) all.set(option.label, option);
    last = options.at(-1);
  } while (last && (await document.call('scrollOptions', last.handle, 'next')));
  const [meant] = matches([...all.values()], wanted);
  return meant && last ? scrollTo(held, [last], meant.label) : [...all.values()];
}

/**
 * Fills a field. Text in a dropdown's filter is no choice, so there the option with that text is picked.
 * Resolves with `filtered` if there was none, and the text only narrows the list.
 */
export async function fillOrPick(
  held: ResolvedControl,
  text: string,
  approveOption: (label: string) => Promise<boolean>,
): Promise<'filled' | 'filtered'> {
  const { document, handle, control } = held;
  const { entry, onlyFilters } = await document.call('field', handle);
  const isDropdown = ['select', 'combobox'].includes(control.kind) && entry === 'none' && !control.readonly;
  if (!isDropdown && !onlyFilters) return fill(held, text).then(() => 'filled');
  if (!isDropdown && !(await document.call('isShown', handle, text))) {
    await enter(held, () => replaceSelection(held, text.replace(/\s+/g, ' ')));
    const { options } = await document.call('options', handle);
    if (!options.some(({ label }) => label.toLowerCase() === text.trim().toLowerCase())) return 'filtered';
  }
  await select(held, text, approveOption);
  return 'filled';
}

/** The list is not closed after a miss, since Escape may also close the dialog around it. */
function choose(options: Option[], wanted: string, openedList: boolean): Option {
  const advice = openedList ? ' The list may still be open: select an option, or press Escape.' : '';
  const found = matches(options, wanted);
  const option = found.find(({ disabled }) => !disabled) ?? found[0];
  if (option?.disabled)
    throw new Refusal('disabled', `The option ${JSON.stringify(option.label)} is disabled.${advice}`);
  if (option) return option;
  if (options.length === 0) throw new Refusal('no_option', 'No options appeared. Take a snapshot to see what did.');
  const labels = options.slice(0, mostListed).map(({ label }) => JSON.stringify(label));
  const rest = options.length > mostListed ? `, and ${options.length - mostListed} more` : '';
  throw new Refusal(
    'no_option',
    `No single option matches, so none was picked. The options are ${labels.join(', ')}${rest}.${advice}`,
  );
}

/** The options with that label; failing that, the only one that holds it as whole words. */
function matches(options: Option[], wanted: string): Option[] {
  const words = (text: string): string =>
    ` ${text
      .normalize('NFKC')
      .toLowerCase()
      .replace(/[\s,()]+/g, ' ')
      .trim()} `;
  const exact = options.filter(({ label }) => label === wanted);
  const alike = options.filter(({ label }) => words(label) === words(wanted));
  const holding = options.filter(({ label }) => words(label).includes(words(wanted)));
  return [exact, alike].find((found) => found.length > 0) ?? (holding.length === 1 ? holding : []);
}
