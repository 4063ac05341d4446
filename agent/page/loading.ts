// Signs that what is in view is still on its way.

import type { LoadingSign } from '../contract/page.ts';
import { keptQuery } from './kept-queries.ts';
import { boxOf, isInViewport, styleOf } from './layout.ts';
import { colourOf } from './legibility.ts';
import { visibleTextOf } from './text.ts';
import { attributeOf, knownRoots, matches, parentOf, selfAndAncestors, tagOf } from './tree.ts';
import { drawnPartOf, isVisible } from './visibility.ts';

const mostSigns = 10;
const mostAnimations = 300;
/** In milliseconds. What turns or pulses more slowly is decoration. */
const slowestLap = 3000;
const largestSpinner = 160;

function isInView(element: Element): boolean {
  const drawn = drawnPartOf(element);
  return !!drawn && isInViewport(drawn);
}

function isEndless({ playState, effect }: Animation): boolean {
  const { iterations, duration } = effect?.getComputedTiming() ?? {};
  return playState === 'running' && iterations === Number.POSITIVE_INFINITY && Number(duration) <= slowestLap;
}

function isGreyBlock(element: Element): boolean {
  const { backgroundColor, backgroundImage } = styleOf(element);
  const painted = [backgroundColor, ...(backgroundImage.match(/(?:rgba?|okl\w+|color)\([^)]*\)/g) ?? [])]
    .map(colourOf)
    .filter((colour) => colour[3] > 0);
  const isGrey = ([red, green, blue]: number[]): boolean =>
    Math.max(red ?? 0, green ?? 0, blue ?? 0) - Math.min(red ?? 0, green ?? 0, blue ?? 0) < 40;
  return boxOf(element).width >= 32 && boxOf(element).height >= 6 && painted.length > 0 && painted.every(isGrey);
}

function kindOfAnimated(effect: KeyframeEffect, target: Element, fellows: number): LoadingSign['kind'] | undefined {
  if (!isInView(target)) return undefined;
  const { width, height } = boxOf(target);
  const turns = effect
    .getKeyframes()
    .some(({ transform, rotate }) =>
      /rotateZ?\(-?(3[56]\d|720|1turn)|^-?(3[56]\d|1turn)/.test(`${rotate ?? transform}`),
    );
  // A button may draw its spinner beside its own text.
  if (turns && effect.pseudoElement) return 'spinner';
  if (visibleTextOf(target)) return undefined;
  const isSmall = Math.max(width, height) <= largestSpinner;
  if (turns) return isSmall ? 'spinner' : undefined;
  if (matches(target, 'img[src], video, canvas, :has(img[src], video, canvas)')) return undefined;
  const blocks = [target, ...Element.prototype.querySelectorAll.call(target, '*').values().take(10)];
  // A shimmer may be a layer of its own, over the block.
  if (blocks.some((block) => isGreyBlock(block) && isVisible(block))) return 'skeleton';
  const isDot = Math.max(width, height) <= 24 && fellows >= 3 && fellows <= 12;
  return isDot && boxOf(parentOf(target) ?? target).height <= largestSpinner ? 'spinner' : undefined;
}

function signsIn(root: Document | ShadowRoot): [Element, LoadingSign['kind'] | undefined][] {
  const effects = root
    .getAnimations()
    .slice(0, mostAnimations)
    .filter(isEndless)
    .flatMap(({ effect }) =>
      effect instanceof KeyframeEffect && effect.target ? { effect, target: effect.target } : [],
    );
  const byParent = Map.groupBy(effects, ({ target }) => parentOf(target));
  const moving = new Set(effects.flatMap(({ target }) => selfAndAncestors(target, 4)));
  // A bar with a value, or one that stands still, may only show how much of something there is.
  const isWaiting = (element: Element): boolean =>
    matches(element, '[aria-busy=true], progress:indeterminate') ||
    (matches(element, '[role=progressbar]:not([aria-valuenow])') && moving.has(element));
  return [
    ...keptQuery(root, '[aria-busy=true], [role=progressbar], progress')
      .filter((element) => isWaiting(element) && isInView(element))
      .map((element): [Element, LoadingSign['kind']] => [
        element,
        matches(element, '[aria-busy=true]') ? 'busy part' : 'progress indicator',
      ]),
    ...effects.map(({ effect, target }): [Element, LoadingSign['kind'] | undefined] => [
      target,
      kindOfAnimated(effect, target, byParent.get(parentOf(target))?.length ?? 0),
    ]),
  ];
}

export function loadingSigns(): LoadingSign[] {
  const signs = new Map<string, LoadingSign>();
  for (const [element, kind] of knownRoots().flatMap(signsIn)) {
    const lineage = selfAndAncestors(element, 3).map((at) => `${tagOf(at)}#${attributeOf(at, 'id') ?? ''}`);
    const key = `${kind} ${lineage} ${attributeOf(element, 'class') ?? ''}`.slice(0, 300);
    if (kind && signs.size < mostSigns) signs.set(key, { kind, key });
  }
  return [...signs.values()];
}
