// The page's visible text as compact Markdown.

import { unreadRestLine } from '../contract/page.ts';
import { roleKindOf, visibleElementOf } from './control-kinds.ts';
import { isFrame } from './control-scan.ts';
import { coveredTextTest } from './covered-text.ts';
import { isSelected } from './describe.ts';
import { editableTextOf } from './editable-text.ts';
import {
  credentialOf,
  isEditor,
  isInputButton,
  isNativeField,
  isToggle,
  pageCredentials,
  shownValueOf,
} from './fields.ts';
import { isLargePage, keptQuery } from './kept-queries.ts';
import { boxOf, displayOf, isBlock, isRendered, styleOf } from './layout.ts';
import { dropFromCache } from './layout-cache.ts';
import { isLegible } from './legibility.ts';
import { MarkdownWriter } from './markdown-writer.ts';
import { frameIdOf } from './refs.ts';
import { childrenAsSeen } from './seen-order.ts';
import { hasWords, oneLine, printable } from './strings.ts';
import { attributeOf, childrenOf, knownRoots, matches, nativeProperty, parentOf, roleOf, tagOf, walk } from './tree.ts';
import { isVisible } from './visibility.ts';
import { takesCode } from './widget-faces.ts';

const smallestPicture = 48;
const currency = /\p{Sc}|(?<!\p{L})(kr|zł|Kč|lei|Ft|[A-Z]{3})(?!\p{L})/u;
const cells = 'td, th, [role=cell], [role=gridcell], [role=columnheader], [role=rowheader]';
const tables = 'table, [role=table], [role=grid], [role=treegrid]';

/** What stands for an element that has no text nodes to show. */
function standInFor(element: Element): string | undefined {
  const credential = credentialOf(element);
  if (credential) return isVisible(element) ? `[${credential} withheld]` : '';
  if (isInputButton(element)) return isVisible(element) ? oneLine(element.value || element.alt) : '';
  if (isToggle(element)) return visibleElementOf(element) ? (isSelected(element) ? '[x]' : '[ ]') : '';
  if (isNativeField(element)) {
    const value = visibleElementOf(element) && oneLine(shownValueOf(element), Number.POSITIVE_INFINITY);
    return value ? `[${value}]` : '';
  }
  if (!(element instanceof HTMLImageElement) && roleOf(element) !== 'img') return undefined;
  const alt = oneLine(attributeOf(element, 'alt') ?? attributeOf(element, 'aria-label') ?? '', 120);
  if (!hasWords(alt) || /\.(png|jpe?g|gif|svg|webp)$/i.test(alt) || !isVisible(element)) return undefined;
  // A small picture is an ornament, unless it is a rating or all that a link or a cell has to say.
  const parent = parentOf(element);
  const isInformative =
    /\d/.test(alt) ||
    (parent && (roleKindOf(parent) || matches(parent, cells)) && !nativeProperty(parent, 'textContent').trim());
  return isInformative || boxOf(element).width >= smallestPicture ? `![${alt}]` : undefined;
}

function markerOf(element: Element, counts: Map<Element | undefined, number>): string | undefined {
  const role = roleOf(element);
  const level =
    role === 'heading' ? (attributeOf(element, 'aria-level') ?? '2') : /^h([1-6])$/.exec(tagOf(element))?.[1];
  if (level) return `${'#'.repeat(Math.min(6, Math.max(1, Number(level) || 2)))} `;
  if (tagOf(element) === 'blockquote') return '> ';
  if ((tagOf(element) !== 'li' && role !== 'listitem') || !isBlock(element)) return undefined;
  const list = parentOf(element);
  if (!(list instanceof HTMLOListElement)) return '- ';
  counts.set(list, (counts.get(list) ?? list.start - 1) + 1);
  return `${counts.get(list)}. `;
}

/** A row of data, as against a row of a table that lays the page out. */
function isDataRow(element: Element, continues: boolean): boolean {
  if (tagOf(element) !== 'tr' && roleOf(element) !== 'row') return false;
  if (matches(element, `:has(${tables}, h1, h2, iframe)`)) return false;
  return continues || childrenOf(element).filter((child) => child instanceof Element).length > 1;
}

/** Cents are often raised or boxed beside the whole amount, with a separator that is not drawn or not there. */
function isCents(element: Element, written: string): boolean {
  if (!/\d$/.test(written) || element instanceof HTMLFormElement || element.childElementCount > 0) return false;
  if (!/^\s*\d\d\s*$/.test(element.textContent) || /[.,]\d\d$/.test(written)) return false;
  if (/cent|fraction|decimal/i.test(attributeOf(element, 'class') ?? '')) return true;
  const parent = parentOf(element);
  return isRaised(element) && !!parent && currency.test(nativeProperty(parent, 'textContent'));
}

const isRaised = (element: Element): boolean => /super|top/.test(styleOf(element).verticalAlign);

/** Words that touch in the source may be drawn apart. */
function standsApart(element: Element): boolean {
  if (displayOf(element).startsWith('inline-')) return true;
  const { marginLeft, marginRight } = styleOf(element);
  return Number.parseFloat(marginLeft) >= 3 || Number.parseFloat(marginRight) >= 3;
}

/** Markdown that was gathered beforehand, for elements that draw only a part of their content. One reading uses it. */
let gathered = new Map<Element, string>();

export function showInstead(texts: Map<Element, string>): void {
  gathered = texts;
}

/** Text that keeps its lines and indents. */
function verbatimTextOf(element: Element): string | undefined {
  const isCode = isEditor(element) && takesCode(element);
  if ((!isCode && !(element instanceof HTMLTextAreaElement)) || credentialOf(element) || !isVisible(element))
    return undefined;
  const text = printable(
    element instanceof HTMLTextAreaElement ? element.value : editableTextOf(element).text,
  ).trimEnd();
  return text.includes('\n') ? `\`\`\`\n${text}\n\`\`\`` : undefined;
}

/** Without its frames. */
export const markdownOf = (root: Element): string =>
  readAsMarkdown(root)
    .filter((piece) => typeof piece === 'string')
    .join('\n');

interface ReadingOptions {
  skipped?: Set<Element>;
  /** After this many characters, the rest of a large page is left unread. */
  enough?: number;
}

export function readAsMarkdown(
  root: Element = document.documentElement,
  { skipped, enough }: ReadingOptions = {},
): (string | { frame: number })[] {
  const whole = gathered;
  gathered = new Map();
  const writer = new MarkdownWriter();
  const counts = new Map<Element | undefined, number>();
  const isCovered = coveredTextTest(root);
  const hasEnough = (): boolean => !!enough && writer.length > enough && isLargePage();

  function enterBox(element: Element): (() => void) | undefined {
    if (isDataRow(element, writer.inTable)) return writer.row();
    if (writer.inRow && matches(element, cells)) {
      return writer.cell(Number(attributeOf(element, 'colspan')), Number(attributeOf(element, 'rowspan')));
    }
    if (/^(table|grid|treegrid)$/.test(roleOf(element) || tagOf(element))) return writer.table();
    if (tagOf(element) === 'pre') return writer.preformatted();
    const marker = markerOf(element, counts);
    if (marker) return writer.block(marker);
    if (isCents(element, writer.tail)) return void writer.attach('.');
    if (tagOf(element) === 'sup' && /\d$/.test(writer.tail) && /^[-−]?\d+$/.test(element.textContent)) {
      return void writer.attach('^');
    }
    if (tagOf(element) === 'br') return writer.block();
    if (!isBlock(element)) return standsApart(element) ? writer.spaced() : undefined;
    const parent = parentOf(element);
    const sideBySide = parent && displayOf(parent).endsWith('flex') && styleOf(parent).flexDirection === 'row';
    return sideBySide && boxOf(element).height < 60 ? writer.spaced() : writer.block();
  }

  walk(root, {
    childrenOf: childrenAsSeen,
    enter(element) {
      if (hasEnough() || (!isRendered(element) && !isToggle(element)) || skipped?.has(element)) return false;
      if (isFrame(element)) {
        if (isVisible(element)) writer.frame(frameIdOf(element));
        return false;
      }
      const ready = whole.get(element) ?? verbatimTextOf(element);
      if (ready !== undefined) {
        writer.lines(ready);
        return false;
      }
      const standIn = standInFor(element);
      if (standIn) writer.placeholder(standIn);
      if (standIn !== undefined) return false;
      const leave = enterBox(element);
      if (!styleOf(element).textDecorationLine.includes('line-through')) return leave ?? true;
      const unstrike = writer.struck();
      return () => {
        unstrike();
        leave?.();
      };
    },
    text(node) {
      if (hasEnough()) return;
      if (!/\S/.test(node.data) || (isLegible(node) && !isCovered(node))) writer.write(printable(node.data));
    },
    passed: dropFromCache,
  });
  const pieces = writer.finish();
  if (!hasEnough()) return pieces;
  // This reports the values of unread credential fields to the secret filter, since the text may repeat them.
  pageCredentials();
  const frames = knownRoots()
    .flatMap((root) => keptQuery(root, 'iframe, frame'))
    .filter(isVisible);
  const met = new Set(pieces.map((piece) => typeof piece !== 'string' && piece.frame));
  const unmet = frames.map(frameIdOf).filter((frame) => !met.has(frame));
  return [...pieces, unreadRestLine, ...unmet.map((frame) => ({ frame }))];
}
