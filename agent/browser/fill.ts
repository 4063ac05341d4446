import { Refusal } from '../contract/failure.ts';
import { exactText, rangeOf, writeOver } from './edit.ts';
import { focus, focusMoved, replaceSelection, sendKey } from './keyboard.ts';
import {
  commit,
  mustBeEditable,
  type ResolvedControl,
  type ResolvedElement,
  retryIfUnseen,
  withInputGuard,
} from './resolved-element.ts';
import { slide } from './slider.ts';
import { typeKeys } from './typing.ts';

export interface FillOptions {
  isSecret?: boolean;
  replace?: string;
}

/** Fields with an input mask are short. Longer text is not worth typing key by key. */
const longestMasked = 40;

/** `replace` is the one piece of the present text to change. */
export async function fill(
  held: ResolvedControl,
  written: string,
  { isSecret = false, replace }: FillOptions = {},
): Promise<void> {
  mustBeEditable(held);
  const { kind, format } = held.control;
  const { entry, onlyFilters, maxLength = Number.POSITIVE_INFINITY } = await held.document.call('field', held.handle);
  if (entry === 'terminal') throw new Refusal('wrong_kind', 'A terminal has no text to replace. Use type.');
  if (entry === 'none' && kind !== 'slider')
    throw new Refusal('wrong_kind', `A ${kind} takes no text. Use click, select or check.`);
  if (replace !== undefined && (onlyFilters || kind === 'slider'))
    throw new Refusal('bad_input', `A ${kind} takes a whole value. Leave replace out.`);
  // In a one-line field, the browser takes a lone line break for Enter.
  const piece = written.replace(/\r\n?|\n/g, entry === 'line' ? ' ' : '\n');
  // A field may change its text when it gets the focus, which would shift the piece.
  if (replace !== undefined && (entry === 'lines' || entry === 'rich')) await focus(held, false);
  const present = replace === undefined ? '' : ((await exactText(held)) ?? '');
  const mask = (plain: string): string => held.action.connection.policy.mask?.(plain) ?? plain;
  const range = replace === undefined ? undefined : rangeOf(replace.replaceAll('\r\n', '\n'), present, mask);
  const text = range ? present.slice(0, range[0]) + piece + present.slice(range[1]) : piece;
  if (entry === 'set') return setValue(held, text.trim());
  if (entry === 'none') return slide(held, Number.parseFloat(text));
  if (text.length > maxLength) throw new Refusal('bad_input', `This field takes at most ${maxLength} characters.`);
  if (format === 'number' && !Number.isFinite(Number(text))) {
    throw new Refusal('bad_input', 'This field takes a number, such as 12 or 3.5.');
  }
  if (entry === 'keys') return fillByKeys(held, text);
  if (!isSecret && entry === 'code') await fillCode(held, text);
  else if (!isSecret && (entry === 'rich' || (entry === 'lines' && range)))
    await fillProse(held, entry, text, piece, range);
  else {
    const taken = (value: string | undefined): boolean => value === undefined || holdsText(value, text);
    const value = await (isSecret ? enterSecret(held, text) : enter(held, () => replaceSelection(held, text)));
    const masked = !isSecret && entry === 'line' && text.length <= longestMasked;
    if (!taken(value) && !(masked && taken(await enter(held, () => retype(held, text))))) throw notTaken();
  }
  // A small change, as of case or of a decimal point, is one that `holdsText` lets pass.
  if (range && entry !== 'code' && text !== present && (await exactText(held)) === present) throw notTaken();
  await finishEditing(held);
}

async function fillCode(held: ResolvedElement, text: string): Promise<void> {
  await writeOver(held, 'code', text);
  const kept = await exactText(held);
  if (kept !== undefined && kept.trimEnd() !== text.trimEnd()) throw notTaken();
}

/** Only the piece is written, so that the rest keeps its formatting. */
async function fillProse(
  held: ResolvedElement,
  entry: 'rich' | 'lines',
  text: string,
  piece: string,
  range?: [number, number],
): Promise<void> {
  await writeOver(held, entry, piece, range);
  const value = await valueIn(held);
  const linesOf = (all: string): string[] => all.split('\n').filter((line) => line.trim());
  const isTaken = (kept: string | undefined): boolean =>
    kept === undefined || (holdsText(kept, text) && linesOf(kept).length >= linesOf(text).length);
  if (isTaken(value)) return;
  // A block editor makes an editor of each paragraph.
  if (linesOf(text).length > 1) {
    const edited = (await held.document.call('editorTexts')).flatMap(linesOf).map(squeeze);
    if (linesOf(text).every((line) => edited.includes(squeeze(line)))) return;
  }
  // Some editors take a paste for Markdown.
  const typed = range || !text.includes('\n') ? value : await enter(held, () => replaceSelection(held, text));
  if (!isTaken(typed)) throw notTaken();
}

/** For a box that hears only key events. */
async function fillByKeys(held: ResolvedElement, text: string): Promise<void> {
  if (text.includes('\n')) throw new Refusal('bad_input', 'This box takes only keys, and Enter may send it. Use type.');
  const present = (await valueIn(held)) ?? '';
  if (present.length + text.length > longestMasked) held.action.deadline.extendTo(held.action.step.loadMs);
  const value = await enter(held, async () => {
    for (const key of ['End', ...Array.from(present, () => 'Backspace')]) await sendKey(held, { key, modifiers: [] });
    await typeKeys(held, text);
  });
  if (value !== undefined && !holdsText(value, text)) throw notTaken();
}

/** Many pages store a value on `change`. What they send then belongs to this action, so it is watched and waited for. */
async function finishEditing(held: ResolvedElement): Promise<void> {
  try {
    await commit(held);
    await held.document.call('fireChange', held.handle);
  } catch (error) {
    // The text may have made the page move on.
    if (!(error instanceof Refusal) || error.code !== 'stale_ref') throw error;
  }
  await held.action.settle();
}

/** Takes the focus out of the field, which is when some pages store it. */
export async function leaveField(held: ResolvedElement): Promise<void> {
  await commit(held);
  await held.document.call('leaveField', held.handle);
  await held.action.settle();
}

/** The field is withheld from then on: keys could otherwise cut the value into pieces too short for the filter. */
export async function fillSecret(held: ResolvedControl, text: string): Promise<void> {
  try {
    await fill(held, text, { isSecret: true });
  } finally {
    if (held.action.committed) await held.document.call('withhold', held.handle).catch(() => {});
  }
}

/** Whether a field that shows `value` took `text`. A mask may change case and separators, but not an amount. */
export function holdsText(value: string, text: string): boolean {
  const [shown, meant] = [squeeze(value), squeeze(text)];
  if (shown === meant) return true;
  if (/^-?\d+(\.\d+)?$/.test(meant) && /^-?\p{Sc}?[\d,]+(\.\d+)?[\p{Sc}%]?$/u.test(shown)) {
    return Number(shown.replace(/[^\d.-]/g, '')) === Number(meant);
  }
  const [kept, wanted] = [withoutSeparators(shown), withoutSeparators(meant)];
  // Phone masks put the country code in front.
  const prefixed = wanted !== '' && kept.endsWith(wanted) && /^\+\d{1,3}$/.test(kept.slice(0, -wanted.length));
  return prefixed || (kept === wanted && (wanted !== '' || meant === ''));
}

const squeeze = (text: string): string =>
  text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s\p{Cf}]/gu, '');

const withoutSeparators = (text: string): string => text.replace(/[-_.,:/()\p{Sc}]/gu, '');

/** Sends `keys` over the field's selected text. Resolves with what it then holds, or nothing if the page moved on. */
export async function enter(
  held: ResolvedElement,
  keys: () => Promise<void>,
  commits = true,
): Promise<string | undefined> {
  const outcome = await retryIfUnseen(held, async () => {
    await focus(held, true);
    return withInputGuard(held, 'keys', () => {
      held.action.committed = commits;
      return keys();
    });
  });
  if (outcome !== 'whole') throw focusMoved();
  await held.action.settle();
  return valueIn(held);
}

/** Like `enter`, but once only and with no keys: those go to whichever frame has the focus when they arrive. */
export async function enterSecret(
  held: ResolvedElement,
  text: string,
  onSend?: () => void,
): Promise<string | undefined> {
  await focus(held, false);
  await commit(held);
  onSend?.();
  await held.document.call('insertSecret', held.handle, text);
  await held.action.settle();
  return valueIn(held);
}

/** Some masks listen for keys, and undo text that arrives in one piece. */
async function retype(held: ResolvedElement, text: string): Promise<void> {
  await replaceSelection(held, '');
  await typeKeys(held, text);
}

async function setValue(held: ResolvedControl, text: string): Promise<void> {
  await focus(held, false);
  await commit(held);
  const meant = await held.document.call('setValue', held.handle, text);
  await held.action.settle();
  const value = (await valueIn(held)) ?? meant;
  if (value === meant) return;
  throw held.control.kind === 'slider'
    ? new Refusal('no_effect', `The slider does not stop at ${meant}. It is now at ${value}.`)
    : notTaken();
}

async function valueIn({ document, handle }: ResolvedElement): Promise<string | undefined> {
  return document.alive ? (await document.call('field', handle)).value : undefined;
}

function notTaken(): Refusal {
  return new Refusal('no_effect', 'The field did not keep the text as given. Take a snapshot to see what it holds.');
}
