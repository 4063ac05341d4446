// Plain visible text, for rows, surroundings and messages.
import { isCoveredWithin, wasAlwaysCovered } from './covered-text.ts';
import { isField, isNativeField, isWithheld } from './fields.ts';
import { displayOf, type Heights, isBlock, isRendered } from './layout.ts';
import { cached, withLayoutCache } from './layout-cache.ts';
import { isLegible } from './legibility.ts';
import { childrenNear } from './long-lists.ts';
import { childrenAsSeen } from './seen-order.ts';
import { hasWords, longestString, oneLine } from './strings.ts';
import { matches, nativeProperty, tagOf, walk } from './tree.ts';

export interface Line {
  text: string;
  /** The element that its first words are in. */
  element: Element;
}

export interface TextOptions {
  /** Reading stops after about this many characters. */
  limit?: number;
  skip?(element: Element): boolean;
  until?: Element;
  /** In a long list, items that lie above or below this area are passed over without a look at their styles. */
  near?: Heights;
  /** Leaves out text that something inside this element covers. */
  coversIn?: Element;
  /** Leaves out text that has never been seen uncovered. */
  seenOnly?: boolean;
  /** How much of a text node is read. */
  part?(node: Text): string;
}

/** How an element parts its text from the text around it. Nothing, if a walk for text should not go inside. */
const gapAround = cached((element: Element): 'none' | 'space' | 'line' | undefined => {
  if (!isRendered(element) || isNativeField(element) || isWithheld(element)) return undefined;
  const display = displayOf(element);
  if (display === 'table-cell' || display.startsWith('inline-')) return 'space';
  return isBlock(element) || tagOf(element) === 'br' ? 'line' : 'none';
});

/** A line for each block. A table's row is one line. */
export function linesOf(
  root: Element,
  { limit = Number.POSITIVE_INFINITY, skip, until, near, coversIn, seenOnly, part }: TextOptions = {},
): Line[] {
  const lines: Line[] = [];
  let line: Line | undefined;
  let spent = 0;
  const end = (): void => {
    line = undefined;
  };
  const space = (): void => {
    if (line) line.text += ' ';
  };
  return withLayoutCache(() => {
    walk(root, {
      childrenOf: near ? (parent) => childrenNear(parent, near) : childrenAsSeen,
      enter(element) {
        // Elements count a little too, so that a large tree without text is not read to its end.
        spent += element === until ? Number.POSITIVE_INFINITY : 0.5;
        const gap = gapAround(element);
        if (!gap) return false;
        const edge = gap === 'space' ? space : gap === 'line' ? end : undefined;
        edge?.();
        if (element === root || !skip?.(element)) return edge ?? true;
        space();
        return false;
      },
      text(node, element) {
        const data = part ? part(node) : node.data;
        if (!/\S/.test(data)) return space();
        if (!isLegible(node) || (coversIn && isCoveredWithin(coversIn, node))) return;
        if (seenOnly && wasAlwaysCovered(node)) return;
        if (!line) {
          line = { text: '', element };
          lines.push(line);
        }
        const text = data.replace(/\s+/g, ' ');
        line.text += text;
        spent += text.length;
      },
      done: () => spent >= limit * 2,
    });
    return lines.map(({ text, element }) => ({ text: oneLine(text, limit), element })).filter(({ text }) => text);
  });
}

/** What a person can read in the element, on one line. */
export function visibleTextOf(element: Element, { limit = longestString, ...options }: TextOptions = {}): string {
  const lines = linesOf(element, { limit, ...options });
  return oneLine(lines.map(({ text }) => text).join(' '), limit);
}

const operable = 'input:not([type=hidden]), select, textarea, button, [contenteditable], [role=combobox], [role=menu]';

/** A toolbar, or a gutter of line numbers, stands between an editor and its label. */
const isEditorFurniture = (element: Element): boolean =>
  matches(element, '[role=toolbar]') ||
  (matches(element, '[aria-hidden=true]:has(+ [contenteditable])') && !/\p{L}/u.test(element.textContent));

/** The nearest text on one side of the element, short of the next field or button. */
export function textBeside(element: Element, side: 'previousSibling' | 'nextSibling', seenOnly = false): string {
  let node = nativeProperty(element, side);
  for (let steps = 0; node && steps < 8; node = nativeProperty(node, side), steps++) {
    let text = '';
    if (node instanceof Text && isLegible(node) && !isWithheld(element) && !(seenOnly && wasAlwaysCovered(node)))
      text = oneLine(node.data);
    if (node instanceof Element && isRendered(node) && !isEditorFurniture(node)) {
      if (isField(node) || matches(node, `${operable}, :has(${operable})`)) return '';
      const lines = linesOf(node, { limit: longestString, seenOnly });
      text = lines.at(side === 'previousSibling' ? -1 : 0)?.text ?? '';
    }
    if (hasWords(text)) return text;
  }
  return '';
}
