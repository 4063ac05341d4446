// What a screenshot shows, and what must be painted over in it. Faint and tiny text counts here: pixels can be read.
import type { Rect, ViewportReading } from '../contract/page.ts';
import { credentialOf, isInputButton, isNativeField, pageCredentials } from './fields.ts';
import { boxOf, isBlock, isRendered, overlaps, styleOf, viewport } from './layout.ts';
import { boxOfContent, rangeOver } from './legibility.ts';
import { stretchesOf } from './long-lists.ts';
import { printable } from './strings.ts';
import { attributeOf, firstChildElementOf, nextElementOf, shadowRootOf, tagOf, walk } from './tree.ts';

interface ViewportContent {
  /** Text nodes in the viewport, a list for each block. */
  runs: Text[][];
  /** Elements that draw text of their own: a value, a placeholder, a broken picture's description. */
  boxes: { element: Element; text: string }[];
  credentials: Element[];
}

function drawnTextOf(element: Element): string | undefined {
  if (element instanceof HTMLImageElement) return element.naturalWidth === 0 ? element.alt : '';
  if (element instanceof HTMLSelectElement) {
    const listed = element.multiple || element.size > 1;
    return [...(listed ? element.options : element.selectedOptions)].map(({ label }) => label).join('\n');
  }
  if (!isNativeField(element) && !isInputButton(element)) return undefined;
  return /^(checkbox|radio)$/.test(element.type) ? '' : element.value || (attributeOf(element, 'placeholder') ?? '');
}

const { getBoundingClientRect } = Element.prototype;

/** A quick way past a far item of a long list. It measures all of it, so nothing that floats out is missed. */
function isWhollyOutOfView(item: Element): boolean {
  const view = viewport();
  const waiting = [item];
  for (let element = waiting.pop(); element; element = waiting.pop()) {
    if (shadowRootOf(element) || element instanceof HTMLSlotElement) return false;
    if (overlaps(getBoundingClientRect.call(element), view, 1)) return false;
    for (let child = firstChildElementOf(element); child; child = nextElementOf(child)) waiting.push(child);
  }
  // Text can overflow its element's box.
  return !overlaps(boxOfContent(item), view, 1);
}

function viewportContent(): ViewportContent {
  // This reports credential fields' values to the secret filter, also those of fields that are passed over below.
  pageCredentials();
  const seen: ViewportContent = { runs: [[]], boxes: [], credentials: [] };
  const view = viewport();
  const shows = (element: Element): boolean => overlaps(boxOf(element), view, 1);
  const endRun = (): void => {
    if (seen.runs.at(-1)?.length) seen.runs.push([]);
  };
  walk(document.documentElement, {
    enter(element, parent) {
      if (!isRendered(element)) return false;
      if (parent && stretchesOf(parent) && isWhollyOutOfView(element)) {
        if (isBlock(element)) endRun();
        return false;
      }
      if (credentialOf(element)) {
        if (shows(element)) seen.credentials.push(element);
        return false;
      }
      const text = drawnTextOf(element);
      if (text && shows(element)) seen.boxes.push({ element, text });
      if (text !== undefined) return false;
      if (!isBlock(element) && tagOf(element) !== 'br') return true;
      endRun();
      return endRun;
    },
    text(node, parent) {
      const blank = !/\S/.test(node.data);
      if (blank ? seen.runs.at(-1)?.length : isDrawn(node, parent)) seen.runs.at(-1)?.push(node);
    },
  });
  return seen;
}

function isDrawn(node: Text, parent: Element): boolean {
  return overlaps(rangeOver(node).getBoundingClientRect(), viewport(), 1) && styleOf(parent).visibility === 'visible';
}

function textOf({ runs, boxes }: ViewportContent): string {
  const lines = runs.map((run) =>
    run
      .map(({ data }) => data)
      .join('')
      .replace(/\s+/g, ' '),
  );
  return printable(
    [...lines, ...boxes.map(({ text }) => text)]
      .map((line) => line.trim())
      .filter(Boolean)
      .join('\n'),
  );
}

/** Matches the text however it is cased, spaced or broken up. */
function patternOf(text: string): RegExp[] {
  const characters = [...printable(text).replace(/\s/g, '')].map(
    (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`,
  );
  return characters.length > 0
    ? [new RegExp(characters.join('[\\s\\p{C}\\p{Default_Ignorable_Code_Point}]*'), 'giu')]
    : [];
}

function rectsOfMatches(nodes: Text[], patterns: RegExp[]): DOMRect[] {
  const joined = nodes.map(({ data }) => data).join('');
  const spans = patterns.flatMap((pattern) => [...joined.matchAll(pattern)]);
  let offset = 0;
  return nodes.flatMap((node) => {
    const start = offset;
    offset += node.length;
    return spans.flatMap(({ index, 0: match }) => {
      const [from, to] = [Math.max(index, start), Math.min(index + match.length, offset)];
      return from < to ? [...rangeOver(node, from - start, to - start).getClientRects()] : [];
    });
  });
}

function masksOf({ runs, boxes, credentials }: ViewportContent, texts: string[]): Rect[] {
  const patterns = texts.flatMap(patternOf);
  const holders = boxes.filter(({ text }) => patterns.some((pattern) => text.search(pattern) >= 0));
  const rects = [
    ...[...credentials, ...holders.map(({ element }) => element)].map(boxOf),
    ...rectsOfMatches(runs.flat(), patterns),
  ];
  return rects.filter(({ width }) => width > 0).map(({ x, y, width, height }) => ({ x, y, width, height }));
}

export function inView(secrets: string[]): ViewportReading {
  const content = viewportContent();
  return { text: textOf(content), masks: masksOf(content, secrets) };
}
