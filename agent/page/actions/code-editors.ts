// A code editor or a terminal keeps its text to itself, and draws a part. It is asked for all, as a person would ask:
// by its keys, and by a copy event that carries its own data, so that the system's clipboard has no part in it.
import { editableTextOf } from '../editable-text.ts';
import { isEditor } from '../fields.ts';
import { linesOf } from '../text.ts';
import { focusedElement, matches } from '../tree.ts';
import { faceOf, isTerminal, takesCode } from '../widget-faces.ts';
import { nextFrame } from './document-state.ts';
import { withoutEvents } from './focus.ts';

const keyCodes = { a: 65, PageUp: 33, PageDown: 34, End: 35, Home: 36, ArrowLeft: 37, ArrowRight: 39 };
/** In characters, each of which takes a key. */
const longestWalk = 500;
const command = navigator.userAgent.includes('Mac OS') ? { metaKey: true } : { ctrlKey: true };

export const isCodeEditor = (element: Element): boolean =>
  takesCode(element) && (isEditor(element) || !!faceOf(element)) && !isTerminal(element);

/** Whether some of its text may not be in the page. An editable one leaves a gap for that, or a mark where it is folded. */
export const hidesText = (element: Element): boolean =>
  takesCode(element) &&
  (!!faceOf(element) ||
    (isEditor(element) && matches(element, ':has(> [style*=height]:empty, [contenteditable=false])')));

/** Tells whether the widget took the key. */
function offerKey(target: Element, key: keyof typeof keyCodes, modifiers: EventModifierInit = {}): boolean {
  const init = { key, code: key === 'a' ? 'KeyA' : key, keyCode: keyCodes[key], ...modifiers };
  const [isIgnored] = ['keydown', 'keyup'].map((type) =>
    target.dispatchEvent(new KeyboardEvent(type, { ...init, bubbles: true, cancelable: true, composed: true })),
  );
  return !isIgnored;
}

export async function selectAllCode(editor: Element): Promise<void> {
  if (!offerKey(editor, 'a', command) && isEditor(editor)) getSelection()?.selectAllChildren(editor);
  await nextFrame();
}

export function moveToEndOfCode(editor: Element): void {
  if (!offerKey(editor, 'End', command)) getSelection()?.modify('move', 'forward', 'documentboundary');
}

function copied(editor: Element): string | undefined {
  const clipboardData = new DataTransfer();
  editor.dispatchEvent(new ClipboardEvent('copy', { clipboardData, bubbles: true, cancelable: true, composed: true }));
  if (clipboardData.types.includes('text/plain')) return clipboardData.getData('text/plain').replaceAll('\r\n', '\n');
  return editor instanceof HTMLTextAreaElement
    ? editor.value.slice(editor.selectionStart, editor.selectionEnd)
    : undefined;
}

/** The lines that a widget's face shows, without their numbers. */
export const shownLinesOf = (face: Element): string[] =>
  linesOf(face).flatMap(({ text }) => (/^\d+$/.test(text) ? [] : text));

/** Selects from the caret to one end. With nothing in between, an editor may copy the caret's line. */
async function copiedUpTo(editor: Element, end: 'Home' | 'End'): Promise<string> {
  if (!offerKey(editor, end, { ...command, shiftKey: true })) return '';
  await nextFrame();
  return copied(editor) ?? '';
}

async function copiedWhole(editor: Element, leavesCaretAtEnd: (text: string) => boolean): Promise<string | undefined> {
  await selectAllCode(editor);
  const text = copied(editor);
  if (!offerKey(editor, leavesCaretAtEnd(text ?? '') ? 'ArrowRight' : 'ArrowLeft')) getSelection()?.collapseToEnd();
  return text;
}

/** Copies the text on each side of the caret. Near an end that is ambiguous, so it copies all and walks back from there. */
async function copiedAroundCaret(editor: Element): Promise<string | undefined> {
  const spansLines = (text: string): boolean => text.slice(0, -1).includes('\n');
  const before = await copiedUpTo(editor, 'Home');
  if (spansLines(before)) offerKey(editor, 'ArrowRight');
  const after = await copiedUpTo(editor, 'End');
  if (spansLines(before) && spansLines(after) && !after.startsWith(before)) {
    offerKey(editor, 'ArrowLeft');
    return before + after;
  }
  const isNearEnd = (whole: string): boolean =>
    before + after === whole ? after.length <= before.length : after !== whole || before === whole;
  const whole = await copiedWhole(editor, isNearEnd);
  if (before + after !== whole) return whole;
  const [way, key] = isNearEnd(whole) ? ([after, 'ArrowLeft'] as const) : ([before, 'ArrowRight'] as const);
  if (way.length <= longestWalk) for (const _ of new Intl.Segmenter().segment(way)) offerKey(editor, key);
  return whole;
}

/** Afterwards the focus is back where it was, and so is the caret of an editor that had it. */
async function codeIn(editor: HTMLElement): Promise<string> {
  const focused = focusedElement();
  // A field is not told, or it would save or close. Another editor is, since editors share one idea of the focus.
  const unheard = (types: string[]): string[] => (focused && takesCode(focused) ? [] : types);
  withoutEvents(unheard(['blur', 'focusout']), () => editor.focus({ preventScroll: true }));
  const text = await (focused === editor ? copiedAroundCaret(editor) : copiedWhole(editor, () => false));
  if (focused !== editor) editor.blur();
  if (focused instanceof HTMLElement)
    withoutEvents(unheard(['focus', 'focusin']), () => focused.focus({ preventScroll: true }));
  // With nothing to select, an editor copies the empty line.
  if (text !== undefined) return text === '\n' ? '' : text;
  const face = faceOf(editor);
  return face ? shownLinesOf(face).join('\n') : editableTextOf(editor).text;
}

/** Shift with Page Up goes back by a screen less a line, and at the top by what is left. */
async function scrollbackOf(terminal: Element, face: Element, endsAt: number): Promise<string> {
  const screen = (): string[] => linesOf(face).map(({ text }) => text);
  const screens = [screen()];
  while (performance.now() < endsAt) {
    offerKey(terminal, 'PageUp', { shiftKey: true });
    await nextFrame();
    if (screen().join() === screens[0]?.join()) await nextFrame();
    if (screen().join() === screens[0]?.join()) break;
    screens.unshift(screen());
  }
  for (let down = screens.length; down > 0; down--) offerKey(terminal, 'PageDown', { shiftKey: true });
  await nextFrame();
  const isCut = performance.now() >= endsAt;
  const lines = screens.flatMap((shown, at) => {
    const before = screens[at - 1] ?? [];
    const overlaps = shown
      .map((_, last) => last + 1)
      .filter((n) => before.slice(-n).join() === shown.slice(0, n).join());
    return shown.slice((at === 1 && !isCut ? overlaps.at(-1) : overlaps[0]) ?? 0);
  });
  return [...(isCut ? ['[Earlier lines were not read]'] : []), ...lines].join('\n');
}

/** All the text of a code editor or a terminal. */
export function wholeTextOf(widget: Element, endsAt: number): Promise<string> {
  const face = faceOf(widget);
  return face && isTerminal(widget) ? scrollbackOf(widget, face, endsAt) : codeIn(widget as HTMLElement);
}
